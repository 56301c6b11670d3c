//! A short cut for a faulted run that is at a checkpoint, and differs from the run with no fault only
//! in registers and stored words. Until one of those is read, the two runs do the same.

use crate::machine::Machine;
use crate::recording::{Checkpoint, Recording};

impl Machine<'_> {
    /// From checkpoint `number` to the last one that it can reach, whose number it returns.
    pub fn leap(&mut self, recording: &Recording, number: usize) -> usize {
        let Recording { checkpoints, spacing, usage, .. } = recording;
        let (here, now) = (&checkpoints[number], checkpoints[number].core.steps);
        let mut limit = usage.next_harm(self.code.damages(), now).min(usage.watched.next_read(now));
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
        self.core.steps = ours.steps + (then - now);
        for (n, uses) in usage.registers.iter().enumerate() {
            if ours.x[n] != here.core.x[n] && uses.is_unused(now, then) {
                self.core.x[n] = ours.x[n];
            }
        }
        self.chip.skip_to(&there.devices, there.fetched_words - here.fetched_words);
        last
    }
}
