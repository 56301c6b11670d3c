//! The two halves of flash.

use std::fmt;

use rom_sys::bindings::{kFlashBase, kSlotSizeBytes};

pub const ERASED: u8 = 0xff;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
pub enum Slot {
    A,
    B,
}

impl Slot {
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    #[doc(hidden)]
    pub fn address(self) -> u32 {
        kFlashBase + self.offset()
    }

    pub(crate) fn offset(self) -> u32 {
        self as u32 * kSlotSizeBytes
    }

    /// The slot that starts at exactly this address.
    pub(crate) fn at(address: u32) -> Option<Self> {
        Self::BOTH.into_iter().find(|slot| slot.address() == address)
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl From<rom_sys::Slot> for Slot {
    fn from(slot: rom_sys::Slot) -> Self {
        match slot {
            rom_sys::Slot::A => Self::A,
            rom_sys::Slot::B => Self::B,
        }
    }
}
