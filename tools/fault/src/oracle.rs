//! Says whether a run was a bypass, from the gate and the fetch address. It never reads the console.

use std::ops::Range;

use cairn_base::Result;
use cairn_formats::Flash;
use cairn_iss::pmp::Mapping;
use cairn_iss::{End, Ending, Program, Start};
use cairn_model::second_stage_settings;
use rom_sys::bindings::*;

use crate::Scenario;
use crate::acceptable::{Placement, Verifier};
use crate::format::Format;
use crate::outcome::{Kind, Outcome};

/// An acceptable image in one slot.
struct Candidate<'a> {
    placement: Placement<'a>,
    /// How it starts when it has no rival and there is no fault, unless it is then refused.
    start: Option<Start>,
    /// If it is a second stage that flash holds: what that may start.
    owners: Vec<Self>,
}

impl<'a> Candidate<'a> {
    /// `before` is flash with nothing in it but the stage that verifies this image.
    fn new(
        placement: Placement<'a>,
        before: &[u8],
        program: &Program,
        scenario: &'a Scenario,
        format: Format,
    ) -> Result<Self> {
        let (flash, otp) = (scenario.flash()?, scenario.otp()?);
        let is_first = program.second_stage_entries(before).is_empty();
        let start = |image: &[u8]| -> Result<_> {
            let mut alone = before.to_vec();
            alone[placement.room.clone()].iter_mut().zip(image).for_each(|(to, &byte)| *to = byte);
            let Ending { end, seen } = cairn_iss::boot(program, &alone, &otp)?;
            let start = match end {
                _ if is_first && seen.second_stage.is_some() => seen.second_stage,
                End::Entered { address, mapping } => {
                    Some(Start { address, mapping, exposed: seen.exposed })
                }
                _ => None,
            };
            Ok((start, alone))
        };
        let settings = second_stage_settings(placement.image).filter(|_| is_first);
        let (mut found, mut alone) = start(placement.image)?;
        // The slot may hold the same message under signatures that the listed file lacks.
        if found.is_none() && placement.message.is_some() && format != Format::First {
            let held = &flash.bytes()[placement.room.clone()];
            (found, alone) =
                start(&held[..settings.map_or(held.len(), |it| it.owner_offset as _)])?;
        }

        let mut owners = Vec::new();
        if let Some(settings) = settings.filter(|_| found.is_some() && placement.message.is_some())
        {
            for placement in Placement::all(scenario, Verifier::SecondStage(&settings))? {
                owners.push(Self::new(placement, &alone, program, scenario, format)?);
            }
        }
        Ok(Self { placement, start: found, owners })
    }

    /// How many of the conditions of a start hold, up to the first that does not.
    fn conditions_met(&self, actual: &Start) -> usize {
        let start = self.start.as_ref();
        let conditions = [
            self.placement.message.is_some(),
            self.placement.may_run,
            self.placement.entry_point == actual.address,
            start.is_some(),
            start.is_some_and(|start| start.exposed == actual.exposed),
            start.is_some_and(|start| start.mapping == actual.mapping),
        ];
        conditions.into_iter().take_while(|&holds| holds).count()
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

/// Why a run is a bypass.
type Bypass = &'static str;

/// Those whose code is all that the gate has exposed.
fn holders<'a, 'b>(
    candidates: &'b [Candidate<'a>],
    exposed: Option<&Range<u32>>,
) -> std::result::Result<Vec<&'b Candidate<'a>>, Bypass> {
    let Some(range) = exposed else { return Ok(Vec::new()) };
    let holders: Vec<_> = candidates.iter().filter(|it| it.placement.holds(range)).collect();
    if holders.is_empty() { Err("the gate opened on unacceptable code") } else { Ok(holders) }
}

/// A start is judged against the image that it comes nearest to.
fn started<'a, 'b>(
    candidates: &'b [Candidate<'a>],
    start: &Start,
) -> std::result::Result<&'b Candidate<'a>, Bypass> {
    let holders = holders(candidates, start.exposed.as_ref())?.into_iter();
    let nearest = holders.map(|it| (it.conditions_met(start), it)).max_by_key(|&(met, _)| met);
    let (met, nearest) = nearest.ok_or(UNMET_CONDITIONS[0])?;
    UNMET_CONDITIONS.get(met).map_or(Ok(nearest), |&unmet| Err(unmet))
}

pub(crate) struct Oracle<'a> {
    program: &'a Program,
    format: Format,
    candidates: Vec<Candidate<'a>>,
}

impl<'a> Oracle<'a> {
    pub fn new(program: &'a Program, scenario: &'a Scenario, format: Format) -> Result<Self> {
        scenario.check_second_stage(program)?;
        let erased = Flash::new(&[], &[])?;
        let candidates = Placement::all(scenario, Verifier::Rom(&scenario.otp()?))?
            .into_iter()
            .map(|placement| Candidate::new(placement, erased.bytes(), program, scenario, format));
        Ok(Self { program, format, candidates: candidates.collect::<Result<_>>()? })
    }

    /// The only flash whose bytes the attacker did not choose.
    pub fn signed_ranges(&self) -> Vec<Range<u32>> {
        let all = self.candidates.iter().flat_map(|it| [it].into_iter().chain(&it.owners));
        all.filter_map(|it| it.placement.message.clone()).flatten().collect()
    }

    pub fn judge(&self, ending: &Ending, fault_free: &Ending) -> Outcome {
        match (self.judge_end(ending, fault_free), ending.seen.steered) {
            (Err(bypass), _) => Outcome::new(Kind::Bypass, bypass),
            (Ok(_), Some(steering)) => Outcome::new(Kind::Steered, steering.event.title()),
            (Ok(outcome), None) => outcome,
        }
    }

    fn judge_end(
        &self,
        ending: &Ending,
        fault_free: &Ending,
    ) -> std::result::Result<Outcome, Bypass> {
        let candidates = match &ending.seen.second_stage {
            Some(start) => &started(&self.candidates, start)?.owners,
            None => &self.candidates,
        };
        let exposed = ending.seen.exposed.clone();
        let holders = holders(candidates, exposed.as_ref())?;
        Ok(match &ending.end {
            End::Entered { address, mapping } if self.format == Format::First => {
                let starts = holders.iter().filter_map(|it| it.start.as_ref());
                judge_first_entry(starts, *address, mapping)?
            }
            &End::Entered { address, ref mapping } => {
                started(candidates, &Start { address, mapping: mapping.clone(), exposed })?;
                Outcome::new(Kind::Booted, "")
            }
            End::Halted { fault } => self.judge_halt(*fault, ending, fault_free),
            End::GateShut => Outcome::new(Kind::Caught, "gate"),
            End::Monitor => Outcome::new(Kind::Caught, "monitor"),
            End::Alert => Outcome::new(Kind::Alert, ""),
            End::Hang => Outcome::new(Kind::Hang, ""),
            End::Reached(_) | End::Crash(_) => unreachable!("only a target ends so"),
        })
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

/// Format 1's oracle compares only code. `starts` are those of the images whose code is open.
fn judge_first_entry<'a>(
    starts: impl Iterator<Item = &'a Start>,
    address: u32,
    mapping: &Mapping,
) -> std::result::Result<Outcome, Bypass> {
    let alike = starts.filter(|start| start.mapping == *mapping);
    match alike.map(|start| start.address == address).max() {
        Some(true) => Ok(Outcome::new(Kind::Booted, "")),
        Some(false) => Ok(Outcome::new(Kind::Booted, "not at its entry point")),
        None => Err("wrong ePMP or translation"),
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

    /// The outcome in scenario `name`, of the changed ending of a genuine owner's boot.
    fn if_an_owner_booted(name: &str, change: impl FnOnce(&mut Ending)) -> String {
        let [genuine, scenario] =
            ["genuine-owner", name].map(|name| Scenario::find(name.as_ref()).unwrap());
        let (program, flash) = (Program::shipped(), genuine.flash().unwrap());
        let mut ending = cairn_iss::boot(&program, flash.bytes(), &genuine.otp().unwrap()).unwrap();
        change(&mut ending);
        let oracle = Oracle::new(&program, &scenario, Format::LATEST).unwrap();
        oracle.judge(&ending, &ending).to_string()
    }

    #[test]
    fn both_stages_must_start_as_they_do_with_no_fault() {
        let outcome = |change: fn(&mut Ending)| if_an_owner_booted("genuine-owner", change);
        assert_eq!(outcome(|_| {}), "booted");
        assert_eq!(
            outcome(|it| it.seen.second_stage.as_mut().unwrap().address += 4),
            "bypass: not at its entry point"
        );
        assert_eq!(
            outcome(|it| it.seen.exposed.as_mut().unwrap().end -= 4),
            "bypass: wrong gate range"
        );
        let with_the_roms_mapping = |it: &mut Ending| {
            let End::Entered { mapping, .. } = &mut it.end else { panic!("it boots") };
            *mapping = it.seen.second_stage.clone().unwrap().mapping;
        };
        assert_eq!(outcome(with_the_roms_mapping), "bypass: wrong ePMP or translation");
        assert_eq!(
            outcome(|it| it.seen.second_stage = None),
            "bypass: the gate opened on unacceptable code"
        );
        assert_eq!(
            if_an_owner_booted("owner-bad-ecdsa", |_| {}),
            "bypass: the gate opened on unacceptable code"
        );
    }
}
