//! A target, as a machine that takes faults.

use super::hart::{Hart, Rest, Stop};
use crate::ending::{End, Ending, Verdict};
use crate::processor::{Damage, Processor, Residue, Tainted};
use crate::steering::Baseline;
use crate::step::{Step, unless_empty};
use crate::tap::Tap;

impl Processor for Hart {
    type Stop = Stop;
    type ShortCuts = ();
    type Rest = Rest;

    const HANG: Stop = Stop::Hang;

    fn time(&self) -> u64 {
        self.time
    }

    fn pc(&self) -> u32 {
        self.pc
    }

    fn set_pc(&mut self, pc: u32) {
        self.pc = pc;
    }

    fn physical_pc(&self) -> u32 {
        self.pc
    }

    fn phase(&self) -> u8 {
        0
    }

    fn register(&self, number: u8) -> Tainted {
        (self.x[usize::from(number)], self.taint[usize::from(number)].into())
    }

    fn set_register(&mut self, number: u8, (value, taint): Tainted) {
        (self.x[usize::from(number)], self.taint[usize::from(number)]) = (value, taint != 0);
    }

    fn stored(&self, address: u32) -> Option<Tainted> {
        self.memory.writable(address)
    }

    fn rest(&self) -> Rest {
        self.rest.clone()
    }

    fn has_rest(&self, rest: &Rest) -> bool {
        self.rest == *rest
    }

    fn residue(&self) -> Residue {
        self.residue
    }

    fn damage(&mut self, damage: Damage) {
        if let Damage::Flip { address, bit } = damage {
            self.memory.change(address, |word, _| *word ^= 1 << bit);
        }
        self.damages.push(damage);
        self.forget_code();
    }

    fn restore(&mut self, other: &Self) {
        let (least, greatest) = self.writable_code;
        if least <= greatest || !self.damages.is_empty() || !other.damages.is_empty() {
            self.forget_code();
        }
        (self.pc, self.time, self.x, self.taint) = (other.pc, other.time, other.x, other.taint);
        self.memory.restore(&other.memory);
        self.rest.clone_from(&other.rest);
        self.damages.clone_from(&other.damages);
        self.residue = other.residue;
    }

    fn compare_with(&mut self, baseline: &Baseline) {
        let usual = self.usual_events.insert(Default::default());
        for (pc, event) in baseline.events() {
            *usual.entry(pc).or_default() |= 1 << event as u8;
        }
        self.forget_code();
    }

    fn step(&mut self, tap: &mut impl Tap) -> Result<(), Stop> {
        self.fetch_and_run(tap)
    }

    fn describe(&self, step: &mut Step, [_, loaded]: [&[u32]; 2]) {
        let in_memory = loaded.iter().copied().filter(|&word| self.memory.read(word).is_some());
        (step.data_words, step.is_stored) = (unless_empty(in_memory), true);
    }

    fn run_to(&mut self, time: u64) -> Result<(), Stop> {
        self.run_quickly(time)
    }

    /// Only acceptance outranks a trap, whatever its handler goes on to do.
    fn ending(&self, stop: Stop) -> Ending {
        let end = match (stop, self.rest.trap) {
            (Stop::Reached(Verdict::Accepted), _) => End::Reached(Verdict::Accepted),
            (_, Some(trap)) => End::Crash(trap.title()),
            (Stop::Reached(verdict), None) => End::Reached(verdict),
            (_, None) => End::Hang,
        };
        Ending { end, seen: self.rest.seen.clone() }
    }

    fn finish(&mut self, (): &(), limit: u64) -> Ending {
        let stop = self.run_to(limit).err().unwrap_or(Stop::Hang);
        self.ending(stop)
    }
}
