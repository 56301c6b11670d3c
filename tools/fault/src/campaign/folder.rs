//! A campaign's folder.

use std::fs;
use std::path::{Path, PathBuf};

use cairn_base::{Error, Result};
use cairn_formats::user_files;
use serde::{Deserialize, Serialize};

use super::plan::{Plan, StageHashes};
use super::{Results, Shard};
use crate::format::Format;
use crate::{Program, SecondStage, report};

const DEFINITION: &str = "campaign.json";
const JOURNAL: &str = "journal.jsonl";
const ROM: &str = "rom.elf";
const SECOND_STAGE: &str = "second-stage.elf";
const RESULTS: &str = "results.json";
const REPORT: &str = "report.html";

const MAX_DEFINITION_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Definition<P> {
    shard: Shard,
    plan: P,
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

    pub fn rom(&self) -> PathBuf {
        self.0.join(ROM)
    }

    pub fn second_stage(&self) -> PathBuf {
        self.0.join(SECOND_STAGE)
    }

    pub fn report(&self) -> PathBuf {
        self.0.join(REPORT)
    }

    /// The files that an output must not replace.
    pub fn files(&self) -> [PathBuf; 6] {
        [DEFINITION, JOURNAL, ROM, SECOND_STAGE, RESULTS, REPORT].map(|name| self.0.join(name))
    }

    pub fn plan(&self) -> Result<(Plan, Shard)> {
        let path = self.0.join(DEFINITION);
        let bytes = user_files::read(&path, MAX_DEFINITION_BYTES, "a campaign")?;
        let damaged = |error| Error::new(format!("it is damaged: {error}")).in_file(&path);
        let Definition { plan: Version { format }, .. } = serde_json::from_slice(&bytes)
            .map_err(|error: serde_json::Error| damaged(error.to_string()))?;
        Format::try_from(format).map_err(|message| Error::new(message).in_file(&path))?;
        let Definition::<Plan> { shard, plan } =
            serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
        if !plan
            .parts
            .iter()
            .all(|part| part.scenario < plan.boots.len() && part.chosen <= part.space)
        {
            return Err(damaged("a part does not fit its scenario".into()));
        }
        plan.check_size().map_err(|error| error.in_file(&path))?;
        Ok((plan, shard))
    }

    /// That of the campaign that it holds, or else the one for a new campaign.
    pub fn format(&self) -> Result<Format> {
        if self.0.join(DEFINITION).exists() {
            Ok(self.plan()?.0.format)
        } else {
            Ok(Format::LATEST)
        }
    }

    pub fn program(&self, plan: &Plan) -> Result<Program> {
        let program = Program::load(&self.rom())?;
        if program.sha256() != plan.rom_sha256 {
            return Err(Error::new("it is not the ROM that the campaign ran").in_file(&self.rom()));
        }
        let Some(hashes) = &plan.second_stage else { return Ok(program) };
        let stage = SecondStage::load(&self.second_stage())?;
        if StageHashes::of(&stage) != *hashes {
            let error = Error::new("it is not the second stage that the campaign ran");
            return Err(error.in_file(&self.second_stage()));
        }
        Ok(program.with_second_stage(stage))
    }

    /// Makes the folder, unless it holds another campaign or files that this one would replace.
    pub fn check(&self, plan: &Plan, shard: Shard) -> Result<()> {
        let problem = if self.0.join(DEFINITION).exists() {
            let (theirs, their_shard) = self.plan()?;
            let difference =
                theirs.difference(plan).or((their_shard != shard).then_some("another shard"));
            difference.map(|what| format!("it holds a campaign with {what}"))
        } else {
            // An empty journal is only the lock, which is taken before the definition is written.
            let has_lines = fs::metadata(self.journal()).is_ok_and(|file| file.len() != 0);
            let mut names = [ROM, SECOND_STAGE, RESULTS, REPORT].into_iter();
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

    pub fn define(&self, program: &Program, plan: &Plan, shard: Shard) -> Result<()> {
        self.write_json(DEFINITION, &Definition { shard, plan })?;
        if let Some(stage) = program.second_stage().filter(|_| plan.second_stage.is_some()) {
            user_files::write(&self.second_stage(), stage.elf(), &[])?;
        }
        user_files::write(&self.rom(), program.elf(), &[])
    }

    pub fn publish(&self, plan: &Plan, results: &Results) -> Result<()> {
        self.write_json(RESULTS, results)?;
        user_files::write(&self.report(), report::page(plan, results).as_bytes(), &[])
    }

    fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(value).map_err(Error::new)? + "\n";
        user_files::write(&self.0.join(name), text.as_bytes(), &[])
    }
}
