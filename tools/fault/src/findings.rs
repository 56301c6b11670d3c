//! The bypasses and the steered runs, grouped by the source line that a fault struck.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use cairn_base::Result;
use cairn_iss::Steps;
use serde::Serialize;

use crate::campaign::plan::{Part, Plan};
use crate::campaign::tally::{Group, Tally, addresses_in};
use crate::listing::{SourceLine, Sources, assembly};
use crate::model::time_of;
use crate::subject::Subject;
use crate::system::System;
use crate::{Engine, Kind, Model, pairs};

/// Of the instructions that ran just before a fault, and that would have run after it.
const CONTEXT: usize = 4;

/// The runs of one kind whose faults struck one line, or one pair of lines.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub kind: Kind,
    /// Of the example: one, or two for a pair.
    pub places: Vec<Place>,
    pub faults: u64,
    pub models: BTreeSet<Model>,
    pub scenarios: BTreeSet<String>,
    /// A fault's id.
    pub example: String,
    /// By the addresses that were struck: how many faults, and the id of one.
    #[serde(skip)]
    pub(crate) instructions: BTreeMap<String, (u64, String)>,
}

#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// `None` without debug information. Each address is then a finding of its own.
    pub source: Option<SourceLine>,
    pub function: String,
    pub address: u32,
    pub assembly: String,
    /// x0 to x31, just before the fault. A flip-flop's fault has none.
    pub registers: Option<[u32; 32]>,
    /// The instructions around it in time, and which of them it is.
    #[serde(skip)]
    pub(crate) context: (Vec<(u32, String)>, usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some(source) => write!(f, "{source} in {}", self.function),
            None => write!(f, "{:#x} in {}", self.address, self.function),
        }
    }
}

impl Finding {
    /// Its line, or its two.
    pub fn title(&self) -> String {
        self.places.iter().map(Place::to_string).collect::<Vec<_>>().join(", then ")
    }
}

pub(crate) fn of(
    system: &System,
    plan: &Plan,
    tallies: &[Tally],
    sources: &Sources,
) -> Result<Vec<Finding>> {
    let mut known = BTreeMap::new();
    let mut place_at = |address: u32| -> Place {
        let new = || Place {
            source: sources.line_of(address),
            function: system.function_at(address).into(),
            address,
            assembly: String::new(),
            registers: None,
            context: Default::default(),
        };
        known.entry(address).or_insert_with(new).clone()
    };
    let mut findings: BTreeMap<_, (Finding, &Part)> = BTreeMap::new();
    for (part, tally) in plan.parts.iter().zip(tallies) {
        for (kind, groups) in [(Kind::Bypass, &tally.bypasses), (Kind::Steered, &tally.steered)] {
            for (name, Group { count, example, .. }) in groups {
                let places: Vec<Place> =
                    addresses_in(name).into_iter().map(&mut place_at).collect();
                let line = |it: &Place| (it.source.clone().ok_or(it.address), it.function.clone());
                let key = (kind != Kind::Bypass, places.iter().map(line).collect::<Vec<_>>());
                let (finding, _) = findings.entry(key).or_insert_with(|| {
                    let (models, scenarios, instructions) = Default::default();
                    let example = example.clone();
                    (
                        Finding {
                            kind,
                            places,
                            faults: 0,
                            models,
                            scenarios,
                            example,
                            instructions,
                        },
                        part,
                    )
                });
                finding.faults += count;
                finding.models.insert(part.model);
                finding.scenarios.insert(plan.boots[part.scenario].scenario.name().into());
                finding.instructions.entry(name.clone()).or_insert((0, example.clone())).0 += count;
            }
        }
    }

    // In order of time, so that each scenario is run through once.
    let mut in_order: Vec<_> = findings.values_mut().collect();
    in_order.sort_by_key(|(finding, part)| (part.scenario, time_of(fault_id(finding))));
    for same_scenario in in_order.chunk_by_mut(|a, b| a.1.scenario == b.1.scenario) {
        let mut subject = plan.on_iss(system, same_scenario[0].1.scenario)?;
        for (finding, part) in same_scenario {
            look_at(&mut subject, part.model, finding);
        }
    }
    Ok(findings.into_values().map(|(finding, _)| finding).collect())
}

fn fault_id(finding: &Finding) -> &str {
    finding.example.split_once(':').map_or("", |(_, id)| id)
}

/// Fills in what the example's run shows. An id that names no such fault leaves it empty.
fn look_at(subject: &mut Subject, model: Model, finding: &mut Finding) -> Option<()> {
    let id = fault_id(finding).to_owned();
    let ((first_id, second_id), place) = (pairs::split(&id), finding.places.first_mut()?);
    if model == Model::Engine {
        // Its time is in cycles, so any run of the instruction must do.
        let step = subject.steps().iter().position(|step| step.pc == place.address)?;
        return show(place, subject.steps(), step);
    }
    let time = time_of(first_id)?;
    show(place, subject.steps(), time as usize)?;
    place.registers = Some(subject.iss.registers(None, time));

    let (second_id, place) = (second_id?, finding.places.get_mut(1)?);
    let first = model.find(&subject.steps()[time as usize], Engine::Iss, first_id)?;
    let sequel = subject.iss.begin_pairs(&first);
    let time = pairs::find(model, &sequel, second_id)?.at;
    place.registers = Some(subject.iss.registers(Some(&first), time));
    show(place, &sequel.steps, (time - sequel.start) as usize)
}

fn show(place: &mut Place, steps: &Steps, at: usize) -> Option<()> {
    let step = steps.get(at).filter(|step| step.pc == place.address)?;
    place.assembly = assembly(step.pc, step.raw);
    let first = at.saturating_sub(CONTEXT);
    let around = steps[first..steps.len().min(at + CONTEXT + 1)].iter();
    place.context = (around.map(|it| (it.pc, assembly(it.pc, it.raw))).collect(), at - first);
    Some(())
}
