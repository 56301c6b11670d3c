//! Which registers and words hold bytes that the attacker chose, or anything computed from them.

use rom_sys::bindings::{kSramBase, kSramSizeBytes};

use crate::device_taint::DeviceTaint;

const SRAM_WORDS: usize = kSramSizeBytes as usize / 4;

/// All but SRAM's.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Taint {
    /// A bit for each.
    pub registers: u32,
    /// Bits as `csr::taint_bit` gives them.
    pub csrs: u32,
    pub devices: DeviceTaint,
}

impl Taint {
    #[inline(always)]
    pub fn of_register(&self, number: u8) -> bool {
        self.registers >> (number % 32) & 1 != 0
    }

    #[inline(always)]
    pub fn set_register(&mut self, number: u8, tainted: bool) {
        let (number, zero) = (number % 32, 1);
        self.registers = (self.registers & !(1 << number) | u32::from(tainted) << number) & !zero;
    }
}

/// A bit for each word. Addresses are in SRAM.
pub(crate) struct SramTaint {
    bits: [u64; SRAM_WORDS / 64],
    count: u32,
}

fn place(address: u32) -> (usize, u64) {
    let word = address.wrapping_sub(kSramBase) as usize / 4 % SRAM_WORDS;
    (word / 64, 1 << (word % 64))
}

impl SramTaint {
    pub fn clean() -> Self {
        Self { bits: [0; _], count: 0 }
    }

    #[inline(always)]
    pub fn is_clean(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub fn of(&self, address: u32) -> bool {
        let (index, bit) = place(address);
        self.bits[index] & bit != 0
    }

    #[inline(always)]
    pub fn set(&mut self, address: u32, tainted: bool) {
        if self.of(address) != tainted {
            let (index, bit) = place(address);
            self.bits[index] ^= bit;
            self.count = if tainted { self.count + 1 } else { self.count - 1 };
        }
    }

    pub fn restore(&mut self, other: &Self) {
        if !(self.is_clean() && other.is_clean()) {
            (self.bits, self.count) = (other.bits, other.count);
        }
    }
}
