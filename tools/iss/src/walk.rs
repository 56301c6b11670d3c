//! A recorded run, gone through again as far as each fault.

use std::rc::Rc;

use crate::processor::Processor;
use crate::step::{Access, Steps};

/// Faults come in order, so it seldom goes back to its start.
pub(crate) struct Walk<P> {
    pub start: P,
    pub machine: P,
    /// From the time of `start`.
    pub steps: Rc<Steps>,
}

impl<P: Processor> Walk<P> {
    pub fn restart(&mut self) {
        self.machine.restore(&self.start);
    }

    /// The machine just before the instruction of that time.
    pub fn at(&mut self, time: u64) -> &P {
        if self.machine.time() > time {
            self.restart();
        }
        // The last load and the last fetch take the full path, which keeps their words for a replay.
        let (origin, now) = (self.start.time(), self.machine.time());
        let is_load = |&at: &u64| self.steps[(at - origin) as usize].access == Some(Access::Load);
        let last_load = (now..time).rev().find(is_load);
        for at in last_load.into_iter().chain(time.checked_sub(1)) {
            if at >= self.machine.time() {
                let result = self.machine.run_to(at).and_then(|()| self.machine.step(&mut ()));
                assert!(result.is_ok(), "the run repeats itself");
            }
        }
        &self.machine
    }
}
