//! One machine's own copy of the ROM, in which a stored bit may have flipped.

use rom_sys::bindings::kRomBase;

use crate::code::Code;
use crate::program::Program;

pub(crate) struct StoredRom {
    pub code: Code,
    /// The word's address, and the bit.
    flipped: Option<(u32, u32)>,
}

impl StoredRom {
    pub fn new(program: &Program) -> Self {
        Self { code: Code::new(kRomBase, program.words().to_vec()), flipped: None }
    }

    #[inline]
    pub fn word(&self, address: u32) -> Option<u32> {
        self.code.word(address)
    }

    /// The address of the word that is wrong.
    pub fn flipped(&self) -> Option<u32> {
        self.flipped.map(|(address, _)| address)
    }

    pub fn flip(&mut self, address: u32, bit: u32) {
        self.flipped = Some((address, bit));
        self.code.flip(address, bit);
    }

    pub fn mend(&mut self) {
        if let Some((address, bit)) = self.flipped.take() {
            self.code.flip(address, bit);
        }
    }
}
