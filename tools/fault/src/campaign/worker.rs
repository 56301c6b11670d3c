//! Runs batches, on one thread.

use cairn_base::Result;
use cairn_iss::{Ending, Fault};

use super::journal::Row;
use super::plan::{Batch, Plan};
use super::tally::{Site, Tally};
use crate::pairs;
use crate::region::Region;
use crate::space::Space;
use crate::subject::Subject;
use crate::system::System;

/// Batches come in order, so it keeps the scenario and the part that it was last given.
pub(super) struct Worker<'a> {
    system: &'a System,
    plan: &'a Plan,
    subject: Option<(usize, Subject<'a>)>,
    space: Option<(usize, Space)>,
}

impl<'a> Worker<'a> {
    pub fn new(system: &'a System, plan: &'a Plan) -> Self {
        Self { system, plan, subject: None, space: None }
    }

    /// Adds a row for each run, if there are `rows`.
    pub fn run(&mut self, batch: &Batch, rows: &mut Option<Vec<Row>>) -> Result<Tally> {
        let (system, plan) = (self.system, self.plan);
        let (part, settings) = (&plan.parts[batch.part], &plan.settings);
        let kept = self.subject.take().filter(|(number, _)| *number == part.scenario);
        let (_, subject) = self.subject.insert(match kept {
            Some(kept) => kept,
            None => (part.scenario, plan.subject(system, part.scenario)?),
        });
        self.space.take_if(|(number, _)| *number != batch.part);
        let (_, space) = self.space.get_or_insert_with(|| {
            let name = plan.boots[part.scenario].scenario.name();
            let mut spaces = Space::all(subject, name, part.model, settings).into_iter();
            let space = spaces.find(|space| space.region == part.region).expect("it was planned");
            if space.region == Region::DecisivePairs {
                let times = (0..).zip(&space.members).filter_map(|(at, &is)| is.then_some(at));
                subject.iss.prune_skips(&times.collect::<Vec<_>>());
            }
            (batch.part, space)
        });

        let mut tally = Tally::default();
        for choice in batch.choices.clone() {
            let first = space.choose(subject, choice);
            let step = subject.step_of(&first);
            let pc = subject.steps()[step].pc;
            let column = step * plan.format.columns() / subject.steps().len();
            let function = system.function_at(pc);
            let mut record = |subject: &Subject, second: Option<(&Fault, u32)>, ending: &Ending| {
                let id = || {
                    let later = second.map(|(fault, _)| format!("+{}", part.model.id(fault)));
                    format!(
                        "{}:{}{}",
                        part.scenario,
                        part.model.id(&first),
                        later.unwrap_or_default()
                    )
                };
                let (outcome, later) = (subject.judge(ending), second.map(|(_, pc)| pc));
                if let Some(rows) = rows {
                    let addresses = [pc].into_iter().chain(later).collect();
                    rows.push((id(), addresses, outcome.kind, outcome.detail.clone()));
                }
                let second = later.map(|pc| (pc, system.function_at(pc)));
                tally.record(choice, id, &Site { column, function, pc, second }, outcome);
            };

            if !settings.has_pairs() {
                let ending = subject.run(&first);
                record(subject, None, &ending);
                continue;
            }
            let sequel = subject.iss.begin_pairs(&first);
            let seconds = pairs::seconds(subject, settings, (space, choice), &first, &sequel);
            let mut pruned = 0;
            for second in &seconds.faults {
                let (ending, is_pruned) = subject.iss.run_second(second);
                let pc = sequel.steps[(second.at - sequel.start) as usize].pc;
                record(subject, Some((second, pc)), &ending);
                pruned += u64::from(is_pruned);
            }
            tally.pruned += pruned;
            tally.left_out += seconds.left_out;
        }
        Ok(tally)
    }
}
