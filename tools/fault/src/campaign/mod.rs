//! Many faults, on every core, with results that survive a kill.

pub(crate) mod definition;
pub(crate) mod folder;
mod journal;
mod merge;
pub(crate) mod plan;
pub(crate) mod results;
mod shard;
mod table;
pub(crate) mod tally;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cairn_base::Result;

use crate::origin::Origin;
use crate::system::System;
use crate::{Kind, Program, Scenario, Settings, Target};
use definition::Definition;
use folder::Folder;
use journal::{Entry, Journal, Ledger, State};
pub use merge::{merge, merge_listing};
use plan::{Batch, Plan};
pub use results::Results;
pub use shard::Shard;
use worker::Worker;

/// What one finished batch adds to a campaign.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Of pairs, the first faults.
    pub faults: u64,
    pub bypasses: u64,
    pub steered: u64,
}

/// What is asked of a campaign besides its results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    pub shard: Shard,
    /// Whether to write `faults.csv`. Batches that were run without it are run again.
    pub lists_faults: bool,
    /// For the command in the report: the options that named the inputs.
    pub options: Vec<String>,
}

impl Request {
    pub fn new(shard: Shard) -> Self {
        Self { shard, lists_faults: false, options: Vec::new() }
    }
}

/// A campaign and its folder, which it keeps locked. It works on the current Rayon pool.
pub struct Campaign {
    system: System,
    definition: Definition,
    /// What each batch must come to.
    goal: State,
    folder: PathBuf,
    journal: Journal,
    ledger: Ledger,
}

impl Campaign {
    /// Starts one, or resumes the same one.
    pub fn open(
        program: Program,
        scenarios: Vec<Scenario>,
        settings: Settings,
        shard: Shard,
        path: &Path,
    ) -> Result<Self> {
        Self::on_chip(program, scenarios, settings, &Request::new(shard), path)
    }

    /// The same, with more to ask.
    pub fn on_chip(
        program: Program,
        scenarios: Vec<Scenario>,
        settings: Settings,
        request: &Request,
        path: &Path,
    ) -> Result<Self> {
        Self::on(System::Chip(program), scenarios, settings, request, path)
    }

    /// The same, for another bootloader.
    pub fn on_target(
        target: Target,
        settings: Settings,
        request: &Request,
        path: &Path,
    ) -> Result<Self> {
        let scenarios = vec![Scenario::named(&target.name)];
        Self::on(System::Target(target), scenarios, settings, request, path)
    }

    fn on(
        system: System,
        scenarios: Vec<Scenario>,
        settings: Settings,
        request: &Request,
        path: &Path,
    ) -> Result<Self> {
        let (folder, shard) = (Folder(path), request.shard);
        let plan = Plan::new(&system, scenarios, settings, folder.format()?)?;
        let inputs = if let System::Target(target) = &system { &target.inputs[..] } else { &[] };
        let origin = Origin::new(&request.options, &plan.settings, inputs);
        let origin = plan.format.records_command().then_some(origin);
        let definition = Definition { shard, origin, plan };

        folder.check(&definition)?;
        let journal = Journal::lock(folder.journal())?;
        // Another campaign may have come and gone before the lock was taken.
        folder.check(&definition)?;
        folder.define(&system, &definition)?;
        let mut ledger = Ledger::new(&definition.plan);
        journal.resume(&mut ledger, shard)?;
        let goal = if request.lists_faults { State::Listed } else { State::Counted };
        Ok(Self { system, definition, goal, folder: path.into(), journal, ledger })
    }

    /// How many of this shard's faults are done, and how many it has. Of pairs, the first faults.
    pub fn progress(&self) -> (u64, u64) {
        let Definition { plan, shard, .. } = &self.definition;
        let own = || plan.batches().filter(|batch| shard.owns(batch.number));
        let done = own().filter(|batch| self.ledger.state(batch.number) >= self.goal);
        (done.map(|batch| batch.size()).sum(), own().map(|batch| batch.size()).sum())
    }

    /// `advance` is told the size of each finished batch, and how many bypasses it had.
    pub fn run(self, advance: impl Fn(u64, u64) + Sync) -> Result<Results> {
        self.run_reporting(|batch| advance(batch.faults, batch.bypasses))
    }

    /// `advance` is told of each finished batch.
    pub fn run_reporting(self, advance: impl Fn(Progress) + Sync) -> Result<Results> {
        let Self { system, definition, goal, folder, journal, ledger } = self;
        let (plan, shard, fingerprint) =
            (&definition.plan, definition.shard, ledger.fingerprint.clone());
        let done: Vec<bool> = plan.batches().map(|it| ledger.state(it.number) >= goal).collect();
        let is_due = |batch: &Batch| shard.owns(batch.number) && !done[batch.number];
        let (queue, ledger) = (Mutex::new(plan.batches().filter(is_due)), Mutex::new(ledger));

        let work = |_: rayon::BroadcastContext| -> Result<()> {
            let mut worker = Worker::new(&system, plan);
            while let Some(batch) = { queue.lock().expect("no worker panics").next() } {
                let mut rows = (goal == State::Listed).then(Vec::new);
                let tally = worker.run(&batch, &mut rows)?;
                let entry =
                    Entry { campaign: fingerprint.clone(), batch: batch.number, tally, rows };
                let mut ledger = ledger.lock().expect("no worker panics");
                journal.append(&entry)?;
                ledger.add(&entry, shard)?;
                let counts = entry.tally.counts();
                let (bypasses, steered) = (counts.of(Kind::Bypass), counts.of(Kind::Steered));
                advance(Progress { faults: batch.size(), bypasses, steered });
            }
            Ok(())
        };
        rayon::broadcast(work).into_iter().collect::<Result<()>>()?;

        let ledger = ledger.into_inner().expect("no worker panics");
        Folder(&folder).publish(&system, &definition, ledger.tallies, goal == State::Listed)
    }
}
