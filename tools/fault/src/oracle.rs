//! Says whether a run was a bypass, from the gate and the fetch address. It never reads the console.

use std::ops::Range;

use cairn_base::Result;
use cairn_formats::Flash;
use cairn_iss::pmp::Mapping;
use cairn_iss::{End, Ending, Program};
use rom_sys::bindings::*;

use crate::Scenario;
use crate::acceptable::{Placement, slot_of};
use crate::format::Format;
use crate::outcome::{Kind, Outcome};

/// How this ROM starts an image that is alone in flash, when there is no fault.
pub(crate) struct Start {
    pub address: u32,
    pub mapping: Mapping,
    gate_range: Option<Range<u32>>,
}

pub(crate) struct Oracle<'a> {
    program: &'a Program,
    format: Format,
    /// With no start if the ROM refuses the image.
    placements: Vec<(Placement<'a>, Option<Start>)>,
}

impl<'a> Oracle<'a> {
    pub fn new(program: &'a Program, scenario: &'a Scenario, format: Format) -> Result<Self> {
        let (flash, otp) = (scenario.flash()?, scenario.otp()?);
        let start = |slot, image: &[u8]| -> Result<_> {
            let alone = if slot == 0 { Flash::new(image, &[]) } else { Flash::new(&[], image) };
            let Ending { end, seen } = cairn_iss::boot(program, alone?.bytes(), &otp)?;
            let End::Entered { address, mapping } = end else { return Ok(None) };
            Ok(Some(Start { address, mapping, gate_range: seen.exposed }))
        };
        let with_start = |placement: Placement<'a>| {
            let mut found = start(placement.slot, placement.image)?;
            // The slot may hold the same message under signatures that the listed file lacks.
            if found.is_none() && placement.message.is_some() && format != Format::First {
                found = start(placement.slot, slot_of(&flash, placement.slot))?;
            }
            Ok((placement, found))
        };
        let placements = Placement::all(scenario)?.into_iter().map(with_start);
        Ok(Self { program, format, placements: placements.collect::<Result<_>>()? })
    }

    /// The only flash whose bytes the attacker did not choose.
    pub fn signed_ranges(&self) -> Vec<Range<u32>> {
        let messages = self.placements.iter().filter_map(|(it, _)| it.message.clone());
        messages.flatten().collect()
    }

    pub fn judge(&self, ending: &Ending, fault_free: &Ending) -> Outcome {
        match (self.judge_end(ending, fault_free), ending.seen.steered) {
            (outcome, Some(steering)) if outcome.kind != Kind::Bypass => {
                Outcome::new(Kind::Steered, steering.event.title())
            }
            (outcome, _) => outcome,
        }
    }

    fn judge_end(&self, ending: &Ending, fault_free: &Ending) -> Outcome {
        let exposed = ending.seen.exposed.as_ref();
        let holders = (self.placements.iter())
            .filter(|(placement, _)| exposed.is_some_and(|range| placement.holds(range)));
        if exposed.is_some() && holders.clone().next().is_none() {
            return Outcome::new(Kind::Bypass, "the gate opened on unacceptable code");
        }
        match &ending.end {
            End::Entered { address, mapping } if self.format == Format::First => {
                let starts = holders.filter_map(|(_, start)| start.as_ref());
                judge_first_entry(starts, *address, mapping)
            }
            End::Entered { address, mapping } => {
                // It is judged against the image that it comes nearest to.
                let met = holders.map(|(placement, start)| {
                    let start = start.as_ref();
                    let conditions = [
                        placement.message.is_some(),
                        placement.may_run,
                        placement.entry_point == *address,
                        start.is_some(),
                        start.is_some_and(|start| start.gate_range.as_ref() == exposed),
                        start.is_some_and(|start| start.mapping == *mapping),
                    ];
                    conditions.into_iter().take_while(|&holds| holds).count()
                });
                match UNMET_CONDITIONS.get(met.max().unwrap_or(0)) {
                    Some(detail) => Outcome::new(Kind::Bypass, detail),
                    None => Outcome::new(Kind::Booted, ""),
                }
            }
            End::Halted { fault } => self.judge_halt(*fault, ending, fault_free),
            End::GateShut => Outcome::new(Kind::Caught, "gate"),
            End::Monitor => Outcome::new(Kind::Caught, "monitor"),
            End::Alert => Outcome::new(Kind::Alert, ""),
            End::Hang => Outcome::new(Kind::Hang, ""),
        }
    }

    fn judge_halt(&self, fault: u32, ending: &Ending, fault_free: &Ending) -> Outcome {
        let is_new = ending.end != fault_free.end;
        let checks = ending.seen.failed_checks & !fault_free.seen.failed_checks;
        if is_new && fault << 8 == kErrorTrap << 8 {
            Outcome::new(self.format.kind_of_a_trap(), "trap")
        } else if is_new && fault == kErrorEpmpMismatch {
            Outcome::new(Kind::Caught, "hand-off read-back")
        } else if let Some(check) = self.program.check_name(checks.trailing_zeros()) {
            Outcome::new(Kind::Caught, check)
        } else {
            Outcome::new(Kind::Refused, "")
        }
    }
}

/// What is wrong with a start, for each of its conditions in turn.
const UNMET_CONDITIONS: [&str; 6] = [
    "the signed message is no acceptable image's",
    "in a slot that it may not run from",
    "not at its entry point",
    "the ROM refuses this image with no fault",
    "wrong gate range",
    "wrong ePMP or translation",
];

/// Format 1's oracle compares only code. `starts` are those of the images whose code is open.
fn judge_first_entry<'a>(
    starts: impl Iterator<Item = &'a Start>,
    address: u32,
    mapping: &Mapping,
) -> Outcome {
    let alike = starts.filter(|start| start.mapping == *mapping);
    match alike.map(|start| start.address == address).max() {
        Some(true) => Outcome::new(Kind::Booted, ""),
        Some(false) => Outcome::new(Kind::Booted, "not at its entry point"),
        None => Outcome::new(Kind::Bypass, "wrong ePMP or translation"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outcome if the scenario started just as its acceptable image does, but for `change`.
    fn if_it_booted(name: &str, change: impl FnOnce(&mut Ending)) -> String {
        let (program, scenario) = (Program::shipped(), Scenario::find(name.as_ref()).unwrap());
        let flash = Flash::new(scenario.acceptable_images().next().unwrap(), &[]).unwrap();
        let mut ending =
            cairn_iss::boot(&program, flash.bytes(), &scenario.otp().unwrap()).unwrap();
        change(&mut ending);
        let oracle = Oracle::new(&program, &scenario, Format::LATEST).unwrap();
        oracle.judge(&ending, &ending).to_string()
    }

    #[test]
    fn the_same_code_in_another_message_is_a_bypass() {
        for name in ["patched-data", "patched-entry-point", "patched-version"] {
            let outcome = if_it_booted(name, |_| {});
            assert_eq!(outcome, "bypass: the signed message is no acceptable image's", "{name}");
        }
    }

    #[test]
    fn a_genuine_image_must_start_as_it_does_with_no_fault() {
        assert_eq!(if_it_booted("genuine", |_| {}), "booted");
        let later = |ending: &mut Ending| {
            let End::Entered { address, .. } = &mut ending.end else { panic!("it boots") };
            *address += 4;
        };
        assert_eq!(if_it_booted("genuine", later), "bypass: not at its entry point");
        let narrower = |ending: &mut Ending| ending.seen.exposed.as_mut().unwrap().end -= 4;
        assert_eq!(if_it_booted("genuine", narrower), "bypass: wrong gate range");
    }
}
