//! What lies at a physical address.

use std::ops::Range;

use rom_sys::bindings::*;

/// From the first device to the end of the last.
pub(crate) const DEVICES: Range<u32> = kUartBase..kBignumBase + size_of::<bignum_t>() as u32;

pub(crate) fn is_device(physical: u32) -> bool {
    physical >= kUartBase
}

pub(crate) fn is_sram(physical: u32) -> bool {
    physical.wrapping_sub(kSramBase) < kSramSizeBytes
}

pub(crate) fn is_flash(physical: u32) -> bool {
    physical.wrapping_sub(kFlashBase) < kFlashSizeBytes
}
