//! The instructions of a run with no fault, and the faults that each one offers.

use crate::fault::{CHECKED_WORD_BITS, Change, Effect, Model, Wire};

/// Is told the time and the address of each instruction.
pub(crate) type Tracer<'a> = &'a mut dyn FnMut((u64, u32));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Load,
    Store,
}

pub(crate) struct Step {
    pub pc: u32,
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

/// 32 flips, all zeros and all ones.
const REGISTER_CHANGES: u64 = 34;

/// Of an address and its data.
fn bits_of_a_transfer(model: Model) -> u64 {
    (Wire::DataAddress.bits(model).len() + Wire::Data.bits(model).len()) as u64
}

fn bits_of_a_stored_word(on_rtl: bool) -> u64 {
    if on_rtl { CHECKED_WORD_BITS.into() } else { 32 }
}

impl Step {
    pub fn next_pc(&self) -> u32 {
        self.pc + u32::from(self.bytes)
    }

    /// A fault in a register does nothing until the register is next read. So one fault here
    /// stands for the same one at any time since the last read or write.
    fn registers_read(&self) -> impl Iterator<Item = u8> {
        let sources = self.sources;
        (0..3)
            .filter(move |&n| sources[n] != 0 && !sources[..n].contains(&sources[n]))
            .map(move |n| sources[n])
    }

    /// The core's own transfers. On the iss, a fault in fetched data would only repeat an
    /// `instruction` fault.
    fn wires(&self, on_rtl: bool) -> impl Iterator<Item = Wire> {
        let starts_midway = !self.pc.is_multiple_of(4);
        let fetches = [!(starts_midway && self.follows_on), starts_midway && self.bytes == 4];
        let wires = [
            (fetches[0], Wire::FetchAddress(0)),
            (fetches[1], Wire::FetchAddress(1)),
            (fetches[0] && on_rtl, Wire::FetchData(0)),
            (fetches[1] && on_rtl, Wire::FetchData(1)),
            (self.access.is_some(), Wire::DataAddress),
            (self.access.is_some(), Wire::Data),
        ];
        wires.into_iter().filter_map(|(used, wire)| used.then_some(wire))
    }

    /// Each word of SRAM or ROM that it reads, once, starting with those that hold the instruction.
    pub fn stored_words(&self) -> impl Iterator<Item = u32> {
        let own = (self.pc & !3)..self.next_pc();
        let data = self.data_words.iter().copied();
        own.clone().step_by(4).chain(data.filter(move |word| !own.contains(word)))
    }

    pub fn fault_count(&self, model: Model, on_rtl: bool) -> u64 {
        match model {
            Model::Skip => 1,
            Model::Instruction => 8 * u64::from(self.bytes),
            Model::Register => REGISTER_CHANGES * self.registers_read().count() as u64,
            Model::Bus | Model::Wire => {
                let own: usize = self.wires(on_rtl).map(|wire| wire.bits(model).len()).sum();
                let others = self.engine_fetches + self.image_accesses;
                own as u64 + bits_of_a_transfer(model) * u64::from(others)
            }
            Model::Memory => bits_of_a_stored_word(on_rtl) * self.stored_words().count() as u64,
            Model::Engine => 0,
        }
    }

    /// `index` is below `fault_count`.
    pub fn effect(&self, model: Model, on_rtl: bool, index: u64) -> Effect {
        let effect = match model {
            Model::Skip => Some(Effect::Skip),
            Model::Instruction => Some(Effect::Instruction { bit: index as u32 }),
            Model::Register => {
                let change = match index % REGISTER_CHANGES {
                    32 => Change::Zeros,
                    33 => Change::Ones,
                    bit => Change::Flip(bit as u32),
                };
                let number = self.registers_read().nth((index / REGISTER_CHANGES) as usize);
                number.map(|number| Effect::Register { number, change })
            }
            Model::Bus => {
                self.line(model, on_rtl, index).map(|(wire, bit)| Effect::Bus { wire, bit })
            }
            Model::Wire => {
                self.line(model, on_rtl, index).map(|(wire, bit)| Effect::Wire { wire, bit })
            }
            Model::Memory => {
                let bits = bits_of_a_stored_word(on_rtl);
                let address = self.stored_words().nth((index / bits) as usize);
                address.map(|address| Effect::Memory { address, bit: (index % bits) as u32 })
            }
            Model::Engine => None,
        };
        effect.expect("the index is below the count")
    }

    /// The hash engine's transfers come first, then the image controller's, then the core's.
    fn line(&self, model: Model, on_rtl: bool, index: u64) -> Option<(Wire, u32)> {
        let bits = bits_of_a_transfer(model);
        let lines = |wire: Wire| wire.bits(model).map(move |bit| (wire, bit));
        let (fetch, others) = ((index / bits) as u32, self.engine_fetches + self.image_accesses);
        let wires = match fetch.checked_sub(self.engine_fetches) {
            None => [Wire::EngineAddress(fetch), Wire::EngineData(fetch)],
            Some(access) if fetch < others => [Wire::ImageAddress(access), Wire::ImageData(access)],
            Some(_) => {
                let own = index - bits * u64::from(others);
                return self.wires(on_rtl).flat_map(lines).nth(own as usize);
            }
        };
        wires.into_iter().flat_map(lines).nth((index % bits) as usize)
    }
}

/// For each step, whether one of the functions that start at `entries` is running or has a callee
/// that is.
pub(crate) fn during(steps: &[Step], entries: &[u32]) -> Vec<bool> {
    let mut returns_to = None;
    let inside = |step: &Step| {
        returns_to = returns_to.filter(|&address| address != step.pc);
        returns_to = returns_to.or(entries.contains(&step.pc).then_some(step.return_address));
        returns_to.is_some()
    };
    steps.iter().map(inside).collect()
}
