//! Many faults, on every core, with results that survive a kill.

pub(crate) mod folder;
mod journal;
mod merge;
pub(crate) mod plan;
pub(crate) mod results;
mod shard;
pub(crate) mod tally;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cairn_base::Result;

use crate::space::Space;
use crate::subject::Subject;
use crate::{Kind, Program, Scenario, Settings};
use folder::Folder;
use journal::{Entry, Journal, Ledger};
pub use merge::merge;
use plan::{Batch, Plan};
pub use results::Results;
pub use shard::Shard;
use tally::{COLUMNS, Place, Tally};

/// What one finished batch adds to a campaign.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    pub faults: u64,
    pub bypasses: u64,
    pub steered: u64,
}

/// A campaign and its folder, which it keeps locked. It works on the current Rayon pool.
pub struct Campaign {
    program: Program,
    plan: Plan,
    shard: Shard,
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
        let folder = Folder(path);
        let plan = Plan::new(&program, scenarios, settings, folder.format()?)?;
        folder.check(&plan, shard)?;
        let journal = Journal::lock(folder.journal())?;
        // Another campaign may have come and gone before the lock was taken.
        folder.check(&plan, shard)?;
        folder.define(&program, &plan, shard)?;
        let mut ledger = Ledger::new(&plan);
        journal.resume(&mut ledger, shard)?;
        Ok(Self { program, plan, shard, folder: path.into(), journal, ledger })
    }

    /// How many of this shard's faults are done, and how many it has.
    pub fn progress(&self) -> (u64, u64) {
        let own = self.plan.batches().filter(|batch| self.shard.owns(batch.number));
        let done = self.ledger.tallies.iter().map(|tally| tally.counts().total()).sum();
        (done, own.map(|batch| batch.choices.end - batch.choices.start).sum())
    }

    /// `advance` is told the size of each finished batch, and how many bypasses it had.
    pub fn run(self, advance: impl Fn(u64, u64) + Sync) -> Result<Results> {
        self.run_reporting(|batch| advance(batch.faults, batch.bypasses))
    }

    /// `advance` is told of each finished batch.
    pub fn run_reporting(self, advance: impl Fn(Progress) + Sync) -> Result<Results> {
        let Self { program, plan, shard, folder, journal, ledger } = self;
        let fingerprint = ledger.fingerprint.clone();
        let done: Vec<bool> = plan.batches().map(|batch| ledger.is_done(batch.number)).collect();
        let is_due = |batch: &Batch| shard.owns(batch.number) && !done[batch.number];
        let (queue, ledger) = (Mutex::new(plan.batches().filter(is_due)), Mutex::new(ledger));

        let work = |_: rayon::BroadcastContext| -> Result<()> {
            let mut worker = Worker { program: &program, plan: &plan, subject: None, space: None };
            while let Some(batch) = { queue.lock().expect("no worker panics").next() } {
                let entry = Entry {
                    campaign: fingerprint.clone(),
                    batch: batch.number,
                    tally: worker.run(&batch)?,
                };
                let mut ledger = ledger.lock().expect("no worker panics");
                journal.append(&entry)?;
                ledger.add(&entry, shard)?;
                let counts = entry.tally.counts();
                let (bypasses, steered) = (counts.of(Kind::Bypass), counts.of(Kind::Steered));
                advance(Progress { faults: counts.total(), bypasses, steered });
            }
            Ok(())
        };
        rayon::broadcast(work).into_iter().collect::<Result<()>>()?;

        let tallies = ledger.into_inner().expect("no worker panics").tallies;
        let results = Results::new(&plan, shard, tallies);
        Folder(&folder).publish(&plan, &results).map(|()| results)
    }
}

/// Batches come in order, so it keeps the scenario and the part that it was last given.
struct Worker<'a> {
    program: &'a Program,
    plan: &'a Plan,
    subject: Option<(usize, Subject<'a>)>,
    space: Option<(usize, Space)>,
}

impl Worker<'_> {
    fn run(&mut self, batch: &Batch) -> Result<Tally> {
        let (part, settings) = (&self.plan.parts[batch.part], &self.plan.settings);
        let scenario = &self.plan.boots[part.scenario].scenario;
        let kept = self.subject.take().filter(|(number, _)| *number == part.scenario);
        let (_, subject) = self.subject.insert(match kept {
            Some(kept) => kept,
            None => (part.scenario, self.plan.subject(self.program, part.scenario)?),
        });
        self.space.take_if(|(number, _)| *number != batch.part);
        let (_, space) = self.space.get_or_insert_with(|| {
            let mut spaces = Space::all(subject, scenario.name(), part.model, settings).into_iter();
            (batch.part, spaces.find(|space| space.region == part.region).expect("it was planned"))
        });

        let mut tally = Tally::default();
        for choice in batch.choices.clone() {
            let fault = space.choose(subject, choice);
            let (ending, step) = (subject.run(&fault), subject.step_of(&fault));
            let pc = subject.steps()[step].pc;
            let column = step * COLUMNS / subject.steps().len();
            let place = Place { column, function: self.program.function_at(pc), pc };
            let id = || format!("{}:{fault}", part.scenario);
            tally.record(choice, id, &place, subject.judge(&ending));
        }
        Ok(tally)
    }
}
