//! A short cut for a faulted run that is at a checkpoint, and differs from the run with no fault only
//! in registers and stored words. Until one of those is read, the two runs do the same.

use std::collections::BTreeMap;

use super::machine::Machine;
use super::recording::{Checkpoint, Recording};

/// The steps at which something is used, in order, and whether each only overwrites it.
#[derive(Default)]
pub(super) struct Uses(Vec<(u64, bool)>);

impl Uses {
    pub fn add(&mut self, step: usize, overwrites: bool) {
        self.0.push((step as u64, overwrites));
    }

    fn next(&self, from: u64) -> Option<(u64, bool)> {
        self.0.get(self.0.partition_point(|&(step, _)| step < from)).copied()
    }

    fn next_read(&self, from: u64) -> u64 {
        self.next(from).filter(|&(_, overwrites)| !overwrites).map_or(u64::MAX, |(step, _)| step)
    }

    fn is_unused(&self, from: u64, to: u64) -> bool {
        self.next(from).is_none_or(|(step, _)| step >= to)
    }

    pub fn last(&self) -> Option<u64> {
        self.0.last().map(|&(step, _)| step)
    }
}

/// Of the run with no fault.
#[derive(Default)]
pub(super) struct Usage {
    pub registers: [Uses; 32],
    pub sram: BTreeMap<u32, Uses>,
    pub rom: BTreeMap<u32, Uses>,
    /// The steps that the oracle must see.
    pub watched: Uses,
}

impl Machine<'_> {
    /// From checkpoint `number` to the last one that it can reach, whose number it returns.
    pub fn leap(&mut self, recording: &Recording, number: usize) -> usize {
        let Recording { checkpoints, spacing, usage, .. } = recording;
        let (here, now) = (&checkpoints[number], self.core.steps);
        let flipped = self.rom.flipped().and_then(|word| usage.rom.get(&word));
        let mut limit = flipped
            .into_iter()
            .chain([&usage.watched])
            .map(|it| it.next_read(now))
            .min()
            .unwrap_or(now);
        let is_worthwhile = |limit: u64| limit - now >= 4 * spacing;
        if !is_worthwhile(limit) || !here.is_alike(self) {
            return number;
        }

        let word = |address| self.chip.sram_word(address).expect("it is in SRAM");
        let registers = (0..32).filter(|&n| self.core.x[n] != here.core.x[n]);
        let words =
            usage.sram.iter().zip(&here.sram).filter(|&((&at, _), &value)| word(at).get() != value);
        for uses in registers.map(|n| &usage.registers[n]).chain(words.map(|((_, uses), _)| uses)) {
            limit = limit.min(uses.next_read(now));
            if !is_worthwhile(limit) {
                return number;
            }
        }

        let reach = checkpoints.len().min((limit / spacing) as usize + 1);
        let last = checkpoints[..reach].iter().rposition(|it| it.is_clean).unwrap_or(number);
        let there: &Checkpoint = &checkpoints[last];
        let then = there.core.steps;
        for (((&address, uses), &before), &after) in
            usage.sram.iter().zip(&here.sram).zip(&there.sram)
        {
            if word(address).get() == before || !uses.is_unused(now, then) {
                word(address).set(after);
            }
        }
        let ours = std::mem::replace(&mut self.core, there.core.clone());
        for (n, uses) in usage.registers.iter().enumerate() {
            if ours.x[n] != here.core.x[n] && uses.is_unused(now, then) {
                self.core.x[n] = ours.x[n];
            }
        }
        self.chip.skip_to(&there.devices, there.fetched_words - here.fetched_words);
        last
    }
}
