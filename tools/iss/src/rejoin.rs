//! Ends a faulted run as soon as it is back on the run with no fault.

use crate::machine::{Machine, Stop};
use crate::recording::Recording;

impl Machine<'_> {
    /// The checkpoints that it tries grow further apart, for most runs rejoin soon or never.
    pub fn run_until_it_rejoins(&mut self, recording: &Recording, limit: u64) -> Result<(), Stop> {
        let Recording { checkpoints, spacing, usage, .. } = recording;
        let (mut next, mut stride) = (self.core.steps.div_ceil(*spacing) as usize, 1);
        while let Some(checkpoint) = checkpoints.get(next) {
            self.run_to(checkpoint.core.steps)?;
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
}
