//! A stretch of code, decoded once.

use std::cell::OnceCell;

use crate::block::{Block, MAX_BLOCK_BYTES, block_at};
use crate::decode::decode;
use crate::instruction::Decoded;
use crate::processor::{Damage, edited};
use crate::program::Program;

pub(crate) struct Code {
    base: u32,
    pub words: Vec<u32>,
    /// These two have one for each halfword but the last, where an instruction may not fit.
    decoded: Vec<Decoded>,
    blocks: Vec<OnceCell<Block>>,
}

fn raw_at(words: &[u32], at: usize) -> u32 {
    let half = |at: usize| words[at / 2] >> (16 * (at % 2)) & 0xffff;
    half(at) | half(at + 1) << 16
}

impl Code {
    pub fn new(base: u32, words: Vec<u32>) -> Self {
        let halfwords = 0..(2 * words.len()).saturating_sub(1);
        let decoded: Vec<_> = halfwords.map(|at| decode(raw_at(&words, at))).collect();
        Self { base, words, blocks: decoded.iter().map(|_| OnceCell::new()).collect(), decoded }
    }

    #[inline(always)]
    fn index(&self, address: u32) -> usize {
        address.wrapping_sub(self.base) as usize / 2
    }

    #[inline]
    pub fn word(&self, address: u32) -> Option<u32> {
        self.words.get(self.index(address) / 2).copied()
    }

    #[inline]
    pub fn decoded(&self, pc: u32) -> Option<Decoded> {
        self.decoded.get(self.index(pc)).copied()
    }

    #[inline(always)]
    pub fn block(&self, pc: u32, program: &Program) -> Option<&Block> {
        let plain_at = |pc| self.decoded(pc).filter(|_| program.mark(pc).is_none());
        Some(self.blocks.get(self.index(pc))?.get_or_init(|| block_at(pc, plain_at)))
    }

    pub fn flip(&mut self, address: u32, bit: u32) {
        let index = self.index(address) / 2;
        self.words[index] ^= 1 << bit;
    }

    /// The instructions that have a part in this word, if it is one of its own.
    pub fn decode_again(&mut self, word: u32, damages: &[Damage]) {
        let first = self.index(word);
        if first >= self.decoded.len() {
            return;
        }
        let end = self.decoded.len().min(first + 2);
        for at in first.saturating_sub(1)..end {
            let pc = self.base + 2 * at as u32;
            self.decoded[at] = decode(edited(damages, pc, raw_at(&self.words, at)));
        }
        self.blocks[first.saturating_sub(MAX_BLOCK_BYTES as usize / 2)..end]
            .fill_with(OnceCell::new);
    }
}
