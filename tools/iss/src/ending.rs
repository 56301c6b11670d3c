//! What both engines report of a run, for the oracle to judge.

use std::ops::Range;

use crate::pmp::Mapping;
use crate::program::Mark;
use crate::steering::Steering;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub end: End,
    pub seen: Seen,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// The core began an instruction from flash, at this physical address.
    Entered {
        address: u32,
        mapping: Mapping,
    },
    Halted {
        fault: u32,
    },
    /// The gate shut while the ROM was running. Only reset opens it again, so the run ends here.
    GateShut,
    /// The monitor raised its alert.
    Monitor,
    Alert,
    Hang,
}

/// What is gathered on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    /// The least range of flash that holds all that the gate has opened on or granted.
    pub exposed: Option<Range<u32>>,
    /// A bit for each of the program's named checks that was given a pair that does not match.
    pub failed_checks: u64,
    /// The first event that counts, unless a later one reached the program counter or `sp`.
    pub steered: Option<Steering>,
    current_check: u8,
}

impl Seen {
    pub fn expose(&mut self, range: Range<u32>) {
        let before = self.exposed.take().unwrap_or(range.clone());
        self.exposed = Some(before.start.min(range.start)..before.end.max(range.end));
    }

    pub fn steer(&mut self, steering: Steering) {
        let is_graver =
            |first: Steering| steering.event.always_counts() && !first.event.always_counts();
        if self.steered.is_none_or(is_graver) {
            self.steered = Some(steering);
        }
    }

    /// The core is at a marked instruction, with these second and third arguments.
    pub fn pass(&mut self, mark: Mark, recovered: u32, expected: u32) {
        match mark {
            Mark::Check(number) => self.current_check = number,
            Mark::Pair => {
                self.failed_checks |= u64::from(recovered != expected) << self.current_check
            }
        }
    }
}

impl Ending {
    /// The ending of a run that has seen `seen`, and from now on is the same as this one.
    pub fn rejoined(&self, mut seen: Seen) -> Self {
        if let Some(range) = &self.seen.exposed {
            seen.expose(range.clone());
        }
        if let Some(steering) = self.seen.steered {
            seen.steer(steering);
        }
        Self { end: self.end.clone(), seen }
    }
}
