//! The engine's commands, as hw/sign/sign.rdl has them.

use std::mem::offset_of;

use rom_sys::bindings::{self as rom, sign_t};
use slh_dsa::ParameterSet;

use crate::engine::{Engine, Hang};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    NoKey,
    Ready,
    Fors,
    Hypertree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub phase: Phase,
    pub error: bool,
    pub fault: bool,
    pub output_words: u32,
}

/// The engine has only the standard sets.
pub fn set_number(set: ParameterSet) -> Option<u32> {
    ParameterSet::STANDARD.iter().position(|&it| it == set).map(|it| it as u32)
}

impl Engine {
    pub fn write(&mut self, offset: usize, value: u32) -> Result<(), Hang> {
        self.access(offset, Some(value)).map(drop)
    }

    pub fn read(&mut self, offset: usize) -> Result<u32, Hang> {
        self.access(offset, None).map(Option::unwrap_or_default)
    }

    pub fn status(&mut self) -> Result<Status, Hang> {
        let word = self.read(offset_of!(sign_t, STATUS))?;
        let field = |mask: u32| (word & mask) >> mask.trailing_zeros();
        let phases = [Phase::NoKey, Phase::Ready, Phase::Fors, Phase::Hypertree];
        Ok(Status {
            phase: phases[field(rom::SIGN__STATUS__PHASE_bm) as usize],
            error: field(rom::SIGN__STATUS__ERROR_bm) != 0,
            fault: field(rom::SIGN__STATUS__FAULT_bm) != 0,
            output_words: field(rom::SIGN__STATUS__NODES_bm)
                * field(rom::SIGN__STATUS__NODE_WORDS_bm),
        })
    }

    /// What the last command has released, and the status after it was read.
    pub fn output(&mut self) -> Result<(Vec<u8>, Status), Hang> {
        let mut bytes = Vec::new();
        for _ in 0..self.status()?.output_words {
            bytes.extend(self.read(offset_of!(sign_t, OUTPUT))?.to_le_bytes());
        }
        Ok((bytes, self.status()?))
    }

    /// `key` is a private key, or its seeds alone. It may sign deterministically.
    pub fn write_key(&mut self, set: ParameterSet, key: &[u8]) -> Result<(), Hang> {
        let number = set_number(set).expect("a standard set");
        self.write(offset_of!(sign_t, WRITE_KEY), number | rom::SIGN__WRITE_KEY__DETERMINISTIC_bm)?;
        let mut padded = [0; 128];
        for (place, node) in padded.chunks_mut(32).zip(key.chunks(set.node_bytes())) {
            place[..node.len()].copy_from_slice(node);
        }
        self.write_words(padded.as_chunks().0)
    }

    fn write_words(&mut self, words: &[[u8; 4]]) -> Result<(), Hang> {
        let data = offset_of!(sign_t, DATA);
        words.iter().try_for_each(|&word| self.write(data, u32::from_le_bytes(word)))
    }

    /// One copy of M'.
    pub fn write_message(&mut self, message: &[u8]) -> Result<(), Hang> {
        let (words, tail) = message.as_chunks();
        self.write_words(words)?;
        let mut end = [0, 0, 0, tail.len() as u8];
        end[..tail.len()].copy_from_slice(tail);
        self.write(offset_of!(sign_t, END), u32::from_le_bytes(end))
    }

    /// `flags` are those of BEGIN.
    pub fn begin(&mut self, message: &[u8], flags: u32) -> Result<(), Hang> {
        self.write(offset_of!(sign_t, BEGIN), flags)?;
        let copies = if flags & rom::SIGN__BEGIN__ONCE_bm != 0 { 2 } else { 4 };
        (0..copies).try_for_each(|_| self.write_message(message))
    }

    /// Asks for the part that this phase needs.
    pub fn go_on(&mut self, phase: Phase) -> Result<(), Hang> {
        match phase {
            Phase::Fors => self.write(offset_of!(sign_t, FORS_TREE), 0),
            _ => self.write(offset_of!(sign_t, SUBTREE), 0),
        }
    }
}
