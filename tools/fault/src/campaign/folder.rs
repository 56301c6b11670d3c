//! A campaign's folder.

use std::fs;
use std::path::{Path, PathBuf};

use cairn_base::{Error, Result};
use cairn_formats::user_files;
use cairn_memories::MAX_ELF_BYTES;
use serde::{Deserialize, Serialize};

use super::definition::Definition;
use super::journal::{self, Ledger, State};
use super::plan::{Plan, StageHashes};
use super::tally::Tally;
use super::{Results, Shard, table};
use crate::format::Format;
use crate::listing::Sources;
use crate::system::System;
use crate::{Program, SecondStage, Target, findings, report};

const DEFINITION: &str = "campaign.json";
const JOURNAL: &str = "journal.jsonl";
const ROM: &str = "rom.elf";
const SECOND_STAGE: &str = "second-stage.elf";
const RESULTS: &str = "results.json";
const REPORT: &str = "report.html";
const TABLE: &str = "faults.csv";

const MAX_DEFINITION_BYTES: u64 = 256 << 20;

/// What any format's definition has.
#[derive(Deserialize)]
struct Head {
    plan: Version,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

pub(crate) struct Folder<'a>(pub &'a Path);

impl Folder<'_> {
    pub fn journal(&self) -> PathBuf {
        self.0.join(JOURNAL)
    }

    fn rom(&self) -> PathBuf {
        self.0.join(ROM)
    }

    fn second_stage(&self) -> PathBuf {
        self.0.join(SECOND_STAGE)
    }

    pub fn sources(&self) -> Sources {
        Sources::load(&[self.rom(), self.second_stage()])
    }

    /// The files that an output must not replace.
    pub fn files(&self) -> [PathBuf; 7] {
        [DEFINITION, JOURNAL, ROM, SECOND_STAGE, RESULTS, REPORT, TABLE]
            .map(|name| self.0.join(name))
    }

    pub fn definition(&self) -> Result<Definition> {
        let path = self.0.join(DEFINITION);
        let bytes = user_files::read(&path, MAX_DEFINITION_BYTES, "a campaign")?;
        let damaged = |error| Error::new(format!("it is damaged: {error}")).in_file(&path);
        let Head { plan: Version { format } } = serde_json::from_slice(&bytes)
            .map_err(|error: serde_json::Error| damaged(error.to_string()))?;
        Format::try_from(format).map_err(|message| Error::new(message).in_file(&path))?;
        let definition: Definition =
            serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
        let plan = &definition.plan;
        if plan.boots.is_empty()
            || !plan
                .parts
                .iter()
                .all(|part| part.scenario < plan.boots.len() && part.chosen <= part.space)
        {
            return Err(damaged("a part does not fit its scenario".into()));
        }
        plan.check_size().map_err(|error| error.in_file(&path))?;
        Ok(definition)
    }

    /// That of the campaign that it holds, or else the one for a new campaign.
    pub fn format(&self) -> Result<Format> {
        if self.0.join(DEFINITION).exists() {
            Ok(self.definition()?.plan.format)
        } else {
            Ok(Format::LATEST)
        }
    }

    pub fn system(&self, plan: &Plan) -> Result<System> {
        let system = match &plan.target {
            None => System::Chip(self.program(plan)?),
            Some(board) => {
                let elf = user_files::read(&self.rom(), MAX_ELF_BYTES, "an ELF file")?;
                let target = Target::new(plan.boots[0].scenario.name().into(), elf, board.clone());
                System::Target(target.map_err(|error| error.in_file(self.0))?)
            }
        };
        if system.sha256() != plan.rom_sha256 {
            return Err(Error::new("it is not the ROM that the campaign ran").in_file(&self.rom()));
        }
        Ok(system)
    }

    fn program(&self, plan: &Plan) -> Result<Program> {
        let program = Program::load(&self.rom())?;
        let Some(hashes) = &plan.second_stage else { return Ok(program) };
        let stage = SecondStage::load(&self.second_stage())?;
        if StageHashes::of(&stage) != *hashes {
            let error = Error::new("it is not the second stage that the campaign ran");
            return Err(error.in_file(&self.second_stage()));
        }
        Ok(program.with_second_stage(stage))
    }

    /// Makes the folder, unless it holds another campaign or files that this one would replace.
    pub fn check(&self, Definition { plan, shard, .. }: &Definition) -> Result<()> {
        let problem = if self.0.join(DEFINITION).exists() {
            let theirs = self.definition()?;
            let difference = theirs
                .plan
                .difference(plan)
                .or((theirs.shard != *shard).then_some("another shard"));
            difference.map(|what| format!("it holds a campaign with {what}"))
        } else {
            // An empty journal is only the lock, which is taken before the definition is written.
            let has_lines = fs::metadata(self.journal()).is_ok_and(|file| file.len() != 0);
            let mut names = [ROM, SECOND_STAGE, RESULTS, REPORT, TABLE].into_iter();
            names
                .find(|name| self.0.join(name).exists())
                .or(has_lines.then_some(JOURNAL))
                .map(|name| format!("it holds a {name} that is no campaign's"))
        };
        match problem {
            Some(problem) => {
                Err(Error::new(format!("{problem}\nChoose another folder.")).in_file(self.0))
            }
            None => user_files::make_folder(self.0),
        }
    }

    pub fn define(&self, system: &System, definition: &Definition) -> Result<()> {
        self.write_json(DEFINITION, definition)?;
        let stage = system.program().and_then(Program::second_stage);
        if let Some(stage) = stage.filter(|_| definition.plan.second_stage.is_some()) {
            user_files::write(&self.second_stage(), stage.elf(), &[])?;
        }
        user_files::write(&self.rom(), system.elf(), &[])
    }

    /// Adds its journal to `ledger`, if that is finished.
    pub(super) fn read_journal(&self, ledger: &mut Ledger, shard: Shard) -> Result<()> {
        journal::read(&self.journal(), |entry, _| ledger.add(&entry, shard))?;
        if ledger.least(shard) == State::Waiting {
            let problem =
                format!("shard {shard} is not finished\nRun it again, and it will resume.");
            return Err(Error::new(problem).in_file(self.0));
        }
        Ok(())
    }

    /// Of the finished campaign that it holds, whatever its format.
    pub fn results(&self) -> Result<(Plan, Results)> {
        let definition = self.definition()?;
        let mut ledger = Ledger::new(&definition.plan);
        self.read_journal(&mut ledger, definition.shard)?;
        let results = self.sum_up(&self.system(&definition.plan)?, &definition, ledger.tallies)?;
        Ok((definition.plan, results))
    }

    fn sum_up(
        &self,
        system: &System,
        definition: &Definition,
        tallies: Vec<Tally>,
    ) -> Result<Results> {
        let findings = findings::of(system, &definition.plan, &tallies, &self.sources())?;
        Ok(Results::new(&definition.plan, definition.shard, tallies, findings))
    }

    pub fn publish(
        &self,
        system: &System,
        definition: &Definition,
        tallies: Vec<Tally>,
        lists_faults: bool,
    ) -> Result<Results> {
        let results = self.sum_up(system, definition, tallies)?;
        self.write_json(RESULTS, &results)?;
        let page = report::page(system, definition, &results)?;
        user_files::write(&self.0.join(REPORT), page.as_bytes(), &[])?;
        if lists_faults {
            let about = (system, &definition.plan, &self.sources());
            table::write(&self.0.join(TABLE), &self.journal(), about)?;
        }
        Ok(results)
    }

    fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(value).map_err(Error::new)? + "\n";
        user_files::write(&self.0.join(name), text.as_bytes(), &[])
    }
}
