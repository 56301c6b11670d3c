//! Ends a faulted run as soon as it is back on the run with no fault.

use crate::machine::{Machine, Stop};
use crate::recording::Recording;

impl Machine<'_> {
    /// The checkpoints that it tries grow further apart, for most runs rejoin soon or never.
    pub fn run_until_it_rejoins(&mut self, recording: &Recording, limit: u64) -> Result<(), Stop> {
        let Recording { checkpoints, spacing, usage, .. } = recording;
        // The time of the run with no fault, less this one's.
        let mut lead = 0;
        let first_after = |time: u64| time.div_ceil(*spacing) as usize;
        let (mut next, mut stride) = (first_after(self.core.steps), 1);
        while let Some(checkpoint) = checkpoints.get(next) {
            self.run_to(checkpoint.core.steps.wrapping_sub(lead))?;
            if checkpoint.core.pc != self.core.pc {
                let Some(time) = self.run_to_next_phase(recording, limit)? else { break };
                (lead, next, stride) = (time.wrapping_sub(self.core.steps), first_after(time), 1);
                continue;
            }
            if checkpoint.matches(self)
                && usage.next_harm(self.code.damages(), checkpoint.core.steps) == u64::MAX
            {
                return Ok(());
            }
            (next, stride) = match self.leap(recording, next) {
                same if same == next => (next + stride, (2 * stride).min(32)),
                later => (later + 1, 1),
            };
        }
        self.run_to(limit)?;
        Err(Stop::Hang)
    }

    /// A fault may have made the run longer or shorter, and no more. Gives the time at which the run
    /// with no fault begins the same phase at the same place, if the rest of it would fit the limit.
    fn run_to_next_phase(
        &mut self,
        recording: &Recording,
        limit: u64,
    ) -> Result<Option<u64>, Stop> {
        let length = recording.checkpoints.len() as u64 * recording.spacing;
        loop {
            let phase = self.chip.devices().phase();
            self.run_until(limit - length, |it| it.chip.devices().phase() != phase)?;
            let (now, place) = (self.core.steps, (self.chip.devices().phase(), self.core.pc));
            if now >= limit - length {
                return Ok(None);
            }
            let alike = recording.phase_starts.iter().filter(|(start, _)| *start == place);
            if let Some(time) = alike.map(|&(_, time)| time).min_by_key(|time| time.abs_diff(now)) {
                return Ok(Some(time));
            }
        }
    }
}
