//! One instruction of a run with no fault.

use crate::regions::is_flash;

/// Is told the time and the address of each instruction.
pub type Tracer<'a> = &'a mut dyn FnMut((u64, u32));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Load,
    Store,
}

pub struct Step {
    pub pc: u32,
    /// Where `pc` is on the bus.
    pub physical: u32,
    pub raw: u32,
    pub bytes: u8,
    pub destination: u8,
    pub sources: [u8; 3],
    /// Whether it comes straight after the last one in memory.
    pub follows_on: bool,
    pub access: Option<Access>,
    /// How many words it makes the hash engine fetch.
    pub engine_fetches: u32,
    /// How many accesses it makes the image controller do.
    pub image_accesses: u32,
    /// The words of SRAM and ROM that it loads, or makes the hash engine fetch.
    pub data_words: Box<[u32]>,
    /// Whether the run has by now done something that the oracle judges.
    pub is_watched: bool,
    pub return_address: u32,
    pub phase: u8,
}

impl Step {
    pub fn next_pc(&self) -> u32 {
        self.pc + u32::from(self.bytes)
    }

    /// Each word of SRAM or ROM that it reads, once, starting with those that hold the instruction.
    pub fn stored_words(&self) -> impl Iterator<Item = u32> {
        let own = (self.pc & !3)..self.next_pc();
        let data = self.data_words.iter().copied();
        let stored = own.clone().step_by(4).filter(|_| !is_flash(self.physical));
        stored.chain(data.filter(move |word| !own.contains(word)))
    }
}
