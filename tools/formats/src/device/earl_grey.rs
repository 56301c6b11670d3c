//! The items of OTP that an Earl Grey's ROM reads and Cairn's does not, at the addresses of 1.0.0.

use bytemuck::{Pod, Zeroable};
use rom_sys::bindings::kHardenedTrue;
use sha2::{Digest, Sha256};

pub(super) const ROM_EXEC_EN: u32 = 0x104;
pub(super) const IMMUTABLE_SECTION: u32 = 0x150;

pub(super) struct Items {
    /// `None` if no file gives it. The ROM halts if it is zero.
    pub rom_exec_en: Option<u32>,
    pub immutable_section: ImmutableSection,
}

/// A part of the first stage that OTP pins by its hash.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ImmutableSection {
    pub enable: u32,
    /// From the start of the slot.
    pub start: u32,
    pub length: u32,
    pub reversed_hash: [u8; 32],
}

impl ImmutableSection {
    pub fn is_on(&self) -> bool {
        self.enable == kHardenedTrue
    }

    pub fn hash(&self) -> [u8; 32] {
        let mut hash = self.reversed_hash;
        hash.reverse();
        hash
    }

    /// What the ROM compares with [`Self::hash`]. `None` if the section is not inside `slot`.
    pub fn hash_in(&self, slot: &[u8]) -> Option<[u8; 32]> {
        let section = slot.get(self.start as usize..)?.get(..self.length as usize)?;
        let bounds = [self.start, self.length].map(u32::to_le_bytes);
        Some(
            Sha256::new()
                .chain_update(bounds.as_flattened())
                .chain_update(section)
                .finalize()
                .into(),
        )
    }
}
