//! A campaign's whole definition, as `campaign.json` keeps it.

use std::ops::Range;

use cairn_base::{Error, Result, bail, holds_pin, without_pin};
use cairn_iss::target::Board;
use cairn_iss::{Baseline, SecondStage};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::format::Format;
use crate::region::Region;
use crate::space::Space;
use crate::subject::Subject;
use crate::system::System;
use crate::{Engine, Model, Outcome, Program, Scenario, Settings};

/// So that a small sample can still be shared out.
const LEAST_BATCHES: u64 = 32;
/// Each has a place in memory. At a second for each, this many take a core two years.
const MAX_BATCHES: u64 = 1 << 26;
/// Pruning keeps some ten kilobytes for each, in each thread.
const MAX_PAIRED_STEPS: u64 = 1 << 16;

#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub format: Format,
    pub rom_sha256: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rom_image_sha256: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rom_compiler: Option<String>,
    /// If any scenario has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_stage: Option<StageHashes>,
    /// If it attacks one, in place of the chip. The ROM is then that one's ELF file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Board>,
    pub settings: Settings,
    pub boots: Vec<Boot>,
    pub parts: Vec<Part>,
    /// What taint does in any of `boots`.
    #[serde(default, skip_serializing_if = "Baseline::is_empty")]
    pub baseline: Baseline,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StageHashes {
    /// Of the ELF file.
    pub sha256: String,
    /// Of its instructions and constants.
    pub code_sha256: String,
}

impl StageHashes {
    pub fn of(stage: &SecondStage) -> Self {
        let [sha256, code_sha256] =
            [stage.elf(), stage.bytes()].map(|bytes| hex::encode(Sha256::digest(bytes)));
        Self { sha256, code_sha256 }
    }
}

/// A scenario, and what it does with no fault.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Boot {
    pub scenario: Scenario,
    pub fault_free: Outcome,
    pub steps: usize,
    pub phases: Vec<(u8, Range<usize>)>,
}

/// The faults of one model in one region of one scenario. Of pairs, the first faults.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Part {
    pub scenario: usize,
    pub model: Model,
    pub region: Region,
    pub space: u64,
    pub chosen: u64,
}

/// What is run, recorded and given to a shard as one.
pub(crate) struct Batch {
    pub number: usize,
    pub part: usize,
    pub choices: Range<u64>,
}

impl Batch {
    pub fn size(&self) -> u64 {
        self.choices.end - self.choices.start
    }
}

impl Plan {
    pub fn new(
        system: &System,
        scenarios: Vec<Scenario>,
        settings: Settings,
        format: Format,
    ) -> Result<Self> {
        let program = system.program();
        if program.is_none() && (settings.engine != Engine::Iss || !settings.tie_offs.is_empty()) {
            bail!(Usage, "a target runs on the iss, and has no check to tie off");
        }
        let settings = settings.completed(format)?;
        let scenarios = match program {
            Some(program) => format.scenarios(scenarios, program),
            None => scenarios,
        };
        if let Some(name) =
            settings.functions.iter().find(|name| system.entries(&[name]).is_empty())
        {
            let owner = if program.is_some() { "ROM" } else { "target" };
            bail!(Usage, "the {owner} has no function named {:?}", without_pin(name));
        }
        // It would be written into the results.
        if settings.flip_flops.iter().any(|name| holds_pin(name.as_bytes())) {
            bail!(Usage, "--flip-flop has a URI's PIN in it, and a name is needed here");
        }
        for (index, scenario) in scenarios.iter().enumerate() {
            if scenarios[..index].iter().any(|earlier| earlier.name() == scenario.name()) {
                return Err(Error::new(format!("{} is given twice", scenario.title())));
            }
        }

        let has_second_stage = scenarios.iter().any(Scenario::has_second_stage);
        let survey = |(index, scenario): (usize, Scenario)| {
            let subject = Subject::new(system, &scenario, &settings, format)?;
            let parts = settings.models.iter().flat_map(|&model| {
                let spaces = Space::all(&subject, scenario.name(), model, &settings).into_iter();
                spaces.map(move |Space { region, size, chosen, .. }| Part {
                    scenario: index,
                    model,
                    region,
                    space: size,
                    chosen,
                })
            });
            let parts: Vec<Part> = parts.collect();
            let (fault_free, steps) = (subject.fault_free(), subject.steps().len());
            let (phases, events) = (subject.phases(), subject.iss.taint_events().clone());
            drop(subject);
            Ok((Boot { scenario, fault_free, steps, phases }, parts, events))
        };
        let surveys: Vec<Result<_>> = scenarios.into_par_iter().enumerate().map(survey).collect();
        let (boots, parts, events): (Vec<_>, Vec<_>, Vec<_>) =
            surveys.into_iter().collect::<Result<_>>()?;
        let parts: Vec<Part> = parts.into_iter().flatten().collect();
        if parts.is_empty() {
            return Err(Error::new(
                "there is no fault to try: --function or --flip-flop leaves none",
            ));
        }
        let mut baseline = Baseline::default();
        baseline.extend(events.iter().flat_map(Baseline::events));
        let stage = program.and_then(Program::second_stage);
        let plan = Self {
            format,
            rom_sha256: system.sha256(),
            rom_image_sha256: program
                .filter(|_| format.records_origins())
                .map(Program::image_sha256),
            rom_compiler: system.compiler().filter(|_| format.records_origins()),
            second_stage: stage.filter(|_| has_second_stage).map(StageHashes::of),
            target: if let System::Target(target) = system {
                Some(target.board.clone())
            } else {
                None
            },
            settings,
            boots,
            parts,
            baseline,
        };
        plan.check_size().map(|()| plan)
    }

    /// In a plan that passes, no sum of counts can overflow.
    pub fn check_size(&self) -> Result<()> {
        let faults: u128 = self.parts.iter().map(|part| u128::from(part.chosen)).sum();
        let limit = MAX_BATCHES * self.largest_batch();
        if faults > limit.into() {
            bail!(
                TooLarge,
                "the campaign has {faults} faults, and the limit on its engine is {limit}"
            );
        }
        let paired = self.parts.iter().filter(|part| part.region == Region::DecisivePairs);
        if let Some(steps) = paired.map(|part| part.chosen).find(|&it| it > MAX_PAIRED_STEPS) {
            bail!(
                TooLarge,
                "every pair among {steps} instructions is asked for, and the limit is {MAX_PAIRED_STEPS}\nNarrow it with --function, or take a --sample."
            );
        }
        Ok(())
    }

    /// About a second of work, on either engine.
    fn largest_batch(&self) -> u64 {
        match self.target {
            _ if self.settings.engine == Engine::Rtl || self.settings.has_pairs() => 4,
            Some(_) => 256,
            None => 2048,
        }
    }

    /// One of its scenarios, ready to be judged by its rules.
    pub fn subject<'a>(&'a self, system: &'a System, scenario: usize) -> Result<Subject<'a>> {
        let subject =
            Subject::new(system, &self.boots[scenario].scenario, &self.settings, self.format)?;
        Ok(subject.with_baseline(&self.baseline))
    }

    /// The same on the iss, whatever the campaign's engine, to look at its instructions.
    pub fn on_iss<'a>(&'a self, system: &'a System, scenario: usize) -> Result<Subject<'a>> {
        let settings = Settings { engine: Engine::Iss, ..self.settings.clone() };
        Subject::new(system, &self.boots[scenario].scenario, &settings, self.format)
    }

    /// What each line of its journal carries. Every shard has the same.
    pub fn fingerprint(&self) -> Option<String> {
        self.format.records_origins().then(|| {
            let json = serde_json::to_vec(self).expect("a plan is plain data");
            hex::encode(&Sha256::digest(json)[..8])
        })
    }

    pub fn batches(&self) -> impl Iterator<Item = Batch> + Send {
        let most = self.largest_batch();
        let runs = self.parts.iter().enumerate().flat_map(move |(index, part)| {
            let size = part.chosen.div_ceil(LEAST_BATCHES).clamp(1, most);
            let starts = (0..part.chosen).step_by(size as usize);
            starts.map(move |start| (index, start..part.chosen.min(start.saturating_add(size))))
        });
        runs.enumerate().map(|(number, (part, choices))| Batch { number, part, choices })
    }

    /// What makes this a different campaign from `other`, to end "it has ...".
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let scenarios = |plan: &'_ Self| {
            plan.boots.iter().map(|boot| boot.scenario.clone()).collect::<Vec<_>>()
        };
        let stages = [&self.second_stage, &other.second_stage];
        let differences = [
            (self.format != other.format, "another format"),
            (self.rom_sha256 != other.rom_sha256, "another ROM"),
            (
                matches!(stages, [Some(ours), Some(theirs)] if ours != theirs),
                "another second stage",
            ),
            (self.target != other.target, "another target"),
            (self.settings != other.settings, "other settings"),
            (scenarios(self) != scenarios(other), "other scenarios"),
            (self != other, "the faults of another version of cairn-fault"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}
