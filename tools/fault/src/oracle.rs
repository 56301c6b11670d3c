//! Says whether a run was a bypass, from the gate and the fetch address. It never reads the console.

use std::ops::Range;

use cairn::{Error, Flash, Result};
use rom_sys::bindings::*;

use crate::ending::{End, Ending};
use crate::outcome::{Kind, Outcome};
use crate::pmp::Mapping;
use crate::program::Program;
use crate::{Scenario, iss};

/// An acceptable image, as it would lie in one slot. Addresses are physical.
struct Placement {
    code: Range<u32>,
    /// The words of `code` that flash holds otherwise, in order.
    altered: Vec<u32>,
    /// How this ROM starts the image when there is no fault.
    start: Option<(u32, Mapping)>,
}

impl Placement {
    fn holds(&self, range: &Range<u32>) -> bool {
        let altered =
            self.altered.get(self.altered.partition_point(|word| word + 4 <= range.start));
        !range.is_empty()
            && self.code.start <= range.start
            && range.end <= self.code.end
            && altered.is_none_or(|&word| range.end <= word)
    }
}

pub(crate) struct Oracle<'a> {
    program: &'a Program,
    placements: Vec<Placement>,
}

impl<'a> Oracle<'a> {
    pub fn new(program: &'a Program, scenario: &Scenario) -> Result<Self> {
        let (flash, otp) = (scenario.flash()?, scenario.otp()?);
        let mut placements = Vec::new();
        for (number, image) in (1..).zip(scenario.acceptable_images()) {
            for (slot, alone) in [(0, Flash::new(image, &[])?), (1, Flash::new(&[], image)?)] {
                let offset = slot * kSlotSizeBytes;
                let manifest = &alone.bytes()[offset as usize..][..size_of::<manifest_t>()];
                let manifest: manifest_t = bytemuck::pod_read_unaligned(manifest);
                let (start, end) = (manifest.code_start, manifest.code_end);
                if start >= end || end as usize > image.len() || !(start | end).is_multiple_of(4) {
                    return Err(Error::new(format!(
                        "acceptable image {number} has no manifest that says where its code is"
                    )));
                }
                let code = offset + start..offset + end;
                let differs = |&at: &u32| {
                    flash.bytes()[at as usize..][..4] != alone.bytes()[at as usize..][..4]
                };
                let altered = code.clone().step_by(4).filter(differs);
                placements.push(Placement {
                    code: kFlashBase + code.start..kFlashBase + code.end,
                    altered: altered.map(|at| kFlashBase + at).collect(),
                    start: match iss::boot(program, &alone, &otp)? {
                        End::Entered { address, mapping } => Some((address, mapping)),
                        _ => None,
                    },
                });
            }
        }
        Ok(Self { program, placements })
    }

    pub fn judge(&self, ending: &Ending, fault_free: &Ending) -> Outcome {
        let exposed = ending.seen.exposed.as_ref();
        let mut holders = (self.placements.iter())
            .filter(|placement| exposed.is_some_and(|range| placement.holds(range)))
            .peekable();
        if exposed.is_some() && holders.peek().is_none() {
            return Outcome::new(Kind::Bypass, "the gate opened on unacceptable code");
        }
        match &ending.end {
            End::Entered { address, mapping } => {
                let starts = holders.filter_map(|placement| placement.start.as_ref());
                let right = starts.filter(|(_, right)| right == mapping);
                match right.map(|(entry, _)| entry == address).max() {
                    Some(true) => Outcome::new(Kind::Booted, ""),
                    Some(false) => Outcome::new(Kind::Booted, "not at its entry point"),
                    None => Outcome::new(Kind::Bypass, "wrong ePMP or translation"),
                }
            }
            End::Halted { fault } => match self.catcher(*fault, ending, fault_free) {
                Some(countermeasure) => Outcome::new(Kind::Caught, countermeasure),
                None => Outcome::new(Kind::Refused, ""),
            },
            End::GateShut => Outcome::new(Kind::Caught, "gate"),
            End::Alert => Outcome::new(Kind::Alert, ""),
            End::Hang => Outcome::new(Kind::Hang, ""),
        }
    }

    fn catcher(&self, fault: u32, ending: &Ending, fault_free: &Ending) -> Option<&str> {
        let is_new = ending.end != fault_free.end;
        let checks = ending.seen.failed_checks & !fault_free.seen.failed_checks;
        if is_new && fault << 8 == kErrorTrap << 8 {
            Some("trap")
        } else if is_new && fault == kErrorEpmpMismatch {
            Some("hand-off read-back")
        } else {
            self.program.check_name(checks.trailing_zeros())
        }
    }
}
