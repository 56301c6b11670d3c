//! One machine's own copy of the ROM, in which a stored bit may have flipped.

use std::cell::OnceCell;

use crate::block::{Block, MAX_BLOCK_BYTES, block_at};
use crate::decode::decode;
use crate::instruction::Decoded;
use crate::program::{Program, halfword_index};

pub(crate) struct StoredRom<'a> {
    program: &'a Program,
    pub words: Vec<u32>,
    /// These two have one for each halfword but the last, where an instruction may not fit.
    decoded: Vec<Decoded>,
    blocks: Vec<OnceCell<Block>>,
    flipped: Option<u32>,
}

fn decode_at(words: &[u32], at: usize) -> Decoded {
    let half = |at: usize| words[at / 2] >> (16 * (at % 2)) & 0xffff;
    decode(half(at) | half(at + 1) << 16)
}

impl<'a> StoredRom<'a> {
    pub fn new(program: &'a Program) -> Self {
        let words = program.words().to_vec();
        let decoded: Vec<_> = (0..2 * words.len() - 1).map(|at| decode_at(&words, at)).collect();
        Self {
            program,
            words,
            blocks: decoded.iter().map(|_| OnceCell::new()).collect(),
            decoded,
            flipped: None,
        }
    }

    #[inline]
    pub fn word(&self, address: u32) -> Option<u32> {
        self.words.get(halfword_index(address) / 2).copied()
    }

    #[inline]
    pub fn decoded(&self, pc: u32) -> Option<Decoded> {
        self.decoded.get(halfword_index(pc)).copied()
    }

    #[inline(always)]
    pub fn block(&self, pc: u32) -> Option<&Block> {
        let plain_at = |pc| self.decoded(pc).filter(|_| self.program.mark(pc).is_none());
        Some(self.blocks.get(halfword_index(pc))?.get_or_init(|| block_at(pc, plain_at)))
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
        let first = halfword_index(address);
        let end = self.decoded.len().min(first + 2);
        self.words[first / 2] = self.program.words()[first / 2] ^ flips;
        for at in first.saturating_sub(1)..end {
            self.decoded[at] = decode_at(&self.words, at);
        }
        self.blocks[first.saturating_sub(MAX_BLOCK_BYTES as usize / 2)..end]
            .fill_with(OnceCell::new);
    }
}
