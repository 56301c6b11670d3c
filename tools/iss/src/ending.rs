//! What both engines report of a run, for the oracle to judge.

use std::ops::Range;

use serde::{Deserialize, Serialize};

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
    /// The core began an instruction from flash, at this physical address, and not a second stage's.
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
    /// Only a target ends in these two.
    Reached(Verdict),
    Crash(&'static str),
}

/// What an address of a target means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Accepted,
    Refused,
    Caught,
}

/// How an image was started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    /// Physical, as the range is.
    pub address: u32,
    pub mapping: Mapping,
    /// What [`Seen::exposed`] was.
    pub exposed: Option<Range<u32>>,
}

/// What is gathered on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    /// The least range of flash that holds all that the gate has opened on or granted, since the
    /// second stage started and but for that stage's own code.
    pub exposed: Option<Range<u32>>,
    pub second_stage: Option<Start>,
    /// A bit for each of the program's named checks that was given a pair that does not match.
    pub failed_checks: u64,
    /// The first event that counts, unless a later one reached the program counter or `sp`.
    pub steered: Option<Steering>,
    current_check: u8,
}

impl Seen {
    fn is_second_stage(&self, range: &Range<u32>) -> bool {
        let code = self.second_stage.as_ref().and_then(|start| start.exposed.as_ref());
        code.is_some_and(|code| code.start <= range.start && range.end <= code.end)
    }

    pub fn expose(&mut self, range: Range<u32>) {
        if !self.is_second_stage(&range) {
            let before = self.exposed.take().unwrap_or(range.clone());
            self.exposed = Some(before.start.min(range.start)..before.end.max(range.end));
        }
    }

    /// The core begins an instruction from this address in flash. The run goes on only in a second
    /// stage, which must have started at one of `entries`.
    pub fn goes_on_at(
        &mut self,
        address: u32,
        entries: &[u32],
        mapping: impl FnOnce() -> Mapping,
    ) -> bool {
        if self.second_stage.is_none() && entries.contains(&address) {
            let exposed = self.exposed.take();
            self.second_stage = Some(Start { address, mapping: mapping(), exposed });
        }
        self.is_second_stage(&(address..address.saturating_add(2)))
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
        if let (None, Some(start)) = (&seen.second_stage, &self.seen.second_stage) {
            start.exposed.clone().into_iter().for_each(|range| seen.expose(range));
            seen.second_stage = Some(Start { exposed: seen.exposed.take(), ..start.clone() });
        }
        if let Some(range) = &self.seen.exposed {
            seen.expose(range.clone());
        }
        if let Some(steering) = self.seen.steered {
            seen.steer(steering);
        }
        Self { end: self.end.clone(), seen }
    }
}
