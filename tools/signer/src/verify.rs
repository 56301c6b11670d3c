//! Whether a device boots what is in its flash. The ROM's own code decides.

use crate::{Device, Flash, Slot, Verdict};

/// Runs the ROM over a model of the chip.
pub fn verify(flash: &Flash, device: &Device) -> Verdict {
    match rom_sys::boot(flash.bytes(), device.otp()).verdict {
        Ok(entry) => Verdict::booted(entry.slot),
        Err(fault) => Verdict::refused(fault),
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
