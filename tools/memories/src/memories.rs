//! What the memories hold at reset.

use cairn_base::{Error, ErrorKind, Result};
use rom_sys::Otp;
use rom_sys::bindings::{
    kFlashBase, kFlashSizeBytes, kOtpBase, kOtpSizeBytes, kRomBase, kSramBase,
};

use crate::Rom;

/// Any bench's `contents_i` may point to one of these.
pub struct Memories<'a> {
    rom: &'a Rom,
    flash: &'a [u8],
    otp: &'a [u8],
}

impl<'a> Memories<'a> {
    /// Past the given bytes, flash is erased and OTP is blank.
    pub fn new(rom: &'a Rom, flash: &'a [u8], otp: &'a [u8]) -> Result<Self> {
        for (name, bytes, size) in [("flash", flash, kFlashSizeBytes), ("OTP", otp, kOtpSizeBytes)]
        {
            if bytes.len() > size as usize {
                return Err(Error::of(
                    ErrorKind::Format,
                    format!("{} bytes do not fit {name} of {size}", bytes.len()),
                ));
            }
        }
        Ok(Self { rom, flash, otp })
    }

    pub fn rom(&self) -> &'a Rom {
        self.rom
    }

    /// As it was given, so perhaps not the whole of it.
    pub fn flash(&self) -> &'a [u8] {
        self.flash
    }

    pub fn otp(&self) -> Otp {
        std::array::from_fn(|index| self.otp.get(index).copied().unwrap_or(0))
    }

    pub fn uses_layer2(&self) -> bool {
        self.rom.uses_layer2()
    }

    pub fn word(&self, address: u32) -> u32 {
        let (bytes, offset, blank) = match address {
            ..kSramBase => (self.rom.bytes(), address - kRomBase, 0),
            // Real SRAM does not start as zeros, so no program should pass because it does here.
            kSramBase..kFlashBase => return address.wrapping_mul(0x9e37_79b1) | 1,
            kFlashBase..kOtpBase => (self.flash, address - kFlashBase, 0xff),
            kOtpBase.. => (self.otp, address - kOtpBase, 0),
        };
        let byte = |index| bytes.get(offset as usize + index).copied().unwrap_or(blank);
        u32::from_le_bytes(std::array::from_fn(byte))
    }
}
