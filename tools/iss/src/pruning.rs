//! Spares most pairs of skips their run.
//!
//! Each skip is first run alone, and its *footprint* is kept: the state that this run reads before it
//! writes it. If an earlier fault has left all of that as it is with no fault, the pair ends as that
//! skip alone does. What the run with no fault reads would not do, for a skip may revive a dead value.

use cairn_model::Flips;
use foldhash::{HashMap, HashSet};

use crate::decode::decode;
use crate::ending::Ending;
use crate::fault::Effect;
use crate::injector::inject;
use crate::instruction::Op;
use crate::processor::{Processor, Tainted};
use crate::tap::Tap;

/// The oracle looks at two arguments, whether or not the code then does.
const WATCHED_REGISTERS: u32 = 1 << 11 | 1 << 12;

/// Finds what a run reads before it writes it.
#[derive(Default)]
struct Inputs {
    registers: u32,
    known_registers: u32,
    /// Of the last instruction, unless it has trapped.
    destination: u8,
    words: Vec<u32>,
    known_words: HashSet<u32>,
    last_fetch: Option<u32>,
}

impl Tap for Inputs {
    fn fetch_address(&mut self, address: u32) -> u32 {
        if self.last_fetch.replace(address) != Some(address) {
            self.data_address(address, false);
        }
        address
    }

    fn instruction(&mut self, raw: u32) -> u32 {
        let decoded = decode(raw);
        let sources = match decoded.op {
            // A target may have instructions that the decoder does not know.
            Op::Illegal => u32::MAX,
            _ => decoded.sources.iter().fold(0, |set, number| set | 1 << number),
        };
        self.known_registers |= 1 << std::mem::replace(&mut self.destination, decoded.rd);
        self.registers |= sources & !self.known_registers;
        raw
    }

    fn trap(&mut self) {
        self.destination = 0;
    }

    fn data_address(&mut self, address: u32, overwrites: bool) -> u32 {
        if self.known_words.insert(address) && !overwrites {
            self.words.push(address);
        }
        address
    }

    fn engine_fetch(&mut self, address: u32) -> Flips {
        self.image_access(address)
    }

    fn image_access(&mut self, address: u32) -> Flips {
        self.data_address(address, false);
        Flips::default()
    }
}

struct Footprint<P: Processor> {
    registers: Vec<(u8, Tainted)>,
    words: Vec<(u32, Tainted)>,
    rest: P::Rest,
    ending: Ending,
}

impl<P: Processor> Footprint<P> {
    fn fits(&self, machine: &P) -> bool {
        self.registers.iter().all(|&(number, value)| machine.register(number) == value)
            && machine.has_rest(&self.rest)
            && self.words.iter().all(|&(address, value)| machine.stored(address) == Some(value))
    }
}

/// By the address of the skipped instruction, in order of time.
pub(crate) struct Footprints<P: Processor>(HashMap<u32, Vec<(u64, Footprint<P>)>>);

impl<P: Processor> Default for Footprints<P> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<P: Processor> Footprints<P> {
    /// Of the skip of the instruction that `before` is at. `machine` is used up.
    pub fn add(&mut self, before: &P, machine: &mut P, limit: u64) {
        machine.restore(before);
        let mut inputs = Inputs { registers: WATCHED_REGISTERS, ..Inputs::default() };
        for address in [before.physical_pc() & !3, before.physical_pc().wrapping_add(2) & !3] {
            inputs.fetch_address(address);
        }
        let mut result = inject(machine, &Effect::Skip(1), &mut |_| {});
        while result.is_ok() && machine.time() < limit {
            result = machine.step(&mut inputs);
        }
        let registers = (1..32).filter(|number| inputs.registers >> number & 1 != 0);
        let words = inputs.words.into_iter();
        let footprint = Footprint {
            registers: registers.map(|number| (number, before.register(number))).collect(),
            words: words.filter_map(|address| Some((address, before.stored(address)?))).collect(),
            rest: before.rest(),
            ending: machine.ending(result.err().unwrap_or(P::HANG)),
        };
        self.0.entry(before.pc()).or_default().push((before.time(), footprint));
    }

    /// How a skip of the machine's next instruction ends, if that is known. An earlier fault may
    /// have moved it in time, so every run of that instruction is tried, the likeliest first.
    pub fn ending(&self, machine: &P, delay: &mut i64) -> Option<&Ending> {
        let (runs, now) = (self.0.get(&machine.pc())?, machine.time() as i64);
        let (earlier, later) =
            runs.split_at(runs.partition_point(|run| (run.0 as i64) < now - *delay));
        let (time, footprint) = later.iter().chain(earlier).find(|(_, it)| it.fits(machine))?;
        *delay = now - *time as i64;
        Some(&footprint.ending)
    }
}
