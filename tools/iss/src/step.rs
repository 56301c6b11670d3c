//! One instruction of a recorded run.

use std::rc::Rc;

/// Is told the time and the address of each instruction.
pub type Tracer<'a> = &'a mut dyn FnMut((u64, u32));

/// In order of time. Equal ones are shared.
pub type Steps = Vec<Rc<Step>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    Load,
    Store,
}

#[derive(Default, PartialEq, Eq, Hash)]
pub struct Step {
    pub pc: u32,
    /// Where `pc` is on the bus.
    pub physical: u32,
    pub raw: u32,
    /// Zero if it could not be fetched.
    pub bytes: u8,
    pub destination: u8,
    pub sources: [u8; 3],
    /// Whether it comes straight after the last one in memory.
    pub follows_on: bool,
    /// Whether the recording has no earlier step at this address.
    pub is_first_run: bool,
    pub access: Option<Access>,
    /// How many words it makes the hash engine fetch.
    pub engine_fetches: u32,
    /// How many accesses it makes the image controller do.
    pub image_accesses: u32,
    /// The words that it loads, or makes the hash engine fetch, and in which a stored bit may flip.
    /// Never empty, for two empty slices are slow to compare.
    pub data_words: Option<Box<[u32]>>,
    /// Whether a stored bit may flip in the instruction itself.
    pub is_stored: bool,
    /// Whether the run has by now done something that the oracle judges.
    pub is_watched: bool,
    /// Only after a jump.
    pub return_address: u32,
    pub phase: u8,
}

pub(crate) fn unless_empty(words: impl Iterator<Item = u32>) -> Option<Box<[u32]>> {
    Some(words.collect::<Box<_>>()).filter(|words| !words.is_empty())
}

impl Step {
    pub fn next_pc(&self) -> u32 {
        self.pc.wrapping_add(self.bytes.into())
    }

    /// Each once, and never x0.
    pub fn registers_read(&self) -> impl Iterator<Item = u8> {
        let sources = self.sources;
        (0..3)
            .filter(move |&n| sources[n] != 0 && !sources[..n].contains(&sources[n]))
            .map(move |n| sources[n])
    }

    /// Which of its first and second words the last instruction has not fetched already.
    pub fn fetched_words(&self) -> impl Iterator<Item = u32> + Clone {
        let starts_midway = !self.pc.is_multiple_of(4);
        let are_new = [!(starts_midway && self.follows_on), starts_midway && self.bytes == 4];
        (0..2).filter(move |&word| are_new[word as usize])
    }

    /// Each word that it reads and in which a stored bit may flip, once, starting with its own.
    pub fn stored_words(&self) -> impl Iterator<Item = u32> {
        let own = (self.pc & !3)..self.next_pc();
        let data = self.data_words.iter().flatten().copied();
        let stored = own.clone().step_by(4).filter(|_| self.is_stored);
        stored.chain(data.filter(move |word| !own.contains(word)))
    }
}
