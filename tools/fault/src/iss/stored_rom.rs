//! One machine's own copy of the ROM, in which a stored bit may have flipped.

use rom_sys::bindings::kRomBase;

use super::decode::{Decoded, decode};
use super::quick::Quick;
use crate::program::Program;

pub(super) struct StoredRom<'a> {
    program: &'a Program,
    pub words: Vec<u32>,
    /// These two have one for each halfword but the last, where an instruction may not fit.
    decoded: Vec<Decoded>,
    pub quick: Vec<Quick>,
    flipped: Option<u32>,
}

impl<'a> StoredRom<'a> {
    pub fn new(program: &'a Program) -> Self {
        let words = program.words().to_vec();
        let (decoded, quick) =
            (0..2 * words.len() - 1).map(|at| decode_at(program, &words, at)).unzip();
        Self { program, words, decoded, quick, flipped: None }
    }

    #[inline]
    pub fn word(&self, address: u32) -> Option<u32> {
        self.words.get(address.wrapping_sub(kRomBase) as usize / 4).copied()
    }

    #[inline]
    pub fn decoded(&self, pc: u32) -> Option<Decoded> {
        self.decoded.get(pc.wrapping_sub(kRomBase) as usize / 2).copied()
    }

    /// The address of the word that is wrong.
    pub fn flipped(&self) -> Option<u32> {
        self.flipped
    }

    pub fn flip(&mut self, address: u32, bit: u32) {
        self.flipped = Some(address);
        self.store(address, 1 << bit);
    }

    pub fn mend(&mut self) {
        if let Some(address) = self.flipped.take() {
            self.store(address, 0);
        }
    }

    fn store(&mut self, address: u32, flips: u32) {
        let index = (address - kRomBase) as usize / 4;
        self.words[index] = self.program.words()[index] ^ flips;
        for at in (2 * index).saturating_sub(1)..self.quick.len().min(2 * index + 2) {
            (self.decoded[at], self.quick[at]) = decode_at(self.program, &self.words, at);
        }
    }
}

fn decode_at(program: &Program, words: &[u32], at: usize) -> (Decoded, Quick) {
    let halfword = |at: usize| words[at / 2] >> (16 * (at % 2)) & 0xffff;
    let decoded = decode(halfword(at) | halfword(at + 1) << 16);
    (decoded, Quick::new(&decoded, program.mark(kRomBase + 2 * at as u32).is_some()))
}
