//! `results.json`. It holds no times, so the same campaign gives the same bytes anywhere.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Shard;
use super::plan::{FORMAT, Plan};
use super::tally::{Counts, Tally};
use crate::space::Region;
use crate::{Kind, Model, Outcome, Settings};

#[derive(Serialize)]
#[non_exhaustive]
pub struct Results {
    format: u32,
    pub total: u64,
    pub bypasses: u64,
    /// Every kind is there, and they add up to `total`.
    pub outcomes: BTreeMap<Kind, u64>,
    /// By scenario.
    pub fault_free: BTreeMap<String, Outcome>,
    pub shard: Shard,
    rom_sha256: String,
    settings: Settings,
    pub(crate) parts: Vec<PartResults>,
}

#[derive(Serialize)]
pub(crate) struct PartResults {
    pub scenario: String,
    pub model: Model,
    pub region: Region,
    pub space: u64,
    pub tried: u64,
    pub outcomes: Counts,
    pub details: Vec<Detail>,
    pub bypasses: Vec<Bypass>,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Serialize)]
pub(crate) struct Detail {
    #[serde(flatten)]
    pub outcome: Outcome,
    pub count: u64,
    pub example: String,
}

#[derive(Serialize)]
pub(crate) struct Bypass {
    pub place: String,
    pub count: u64,
    pub example: String,
}

impl Results {
    pub(super) fn new(plan: &Plan, shard: Shard, tallies: Vec<Tally>) -> Self {
        let describe = |(part, tally): (&super::plan::Part, Tally)| {
            let details = tally.outcomes.iter().flat_map(|(&kind, groups)| {
                groups.iter().map(move |(detail, group)| Detail {
                    outcome: Outcome::new(kind, detail),
                    count: group.count,
                    example: group.example.clone(),
                })
            });
            let bypasses = tally.bypasses.iter().map(|(place, group)| Bypass {
                place: place.clone(),
                count: group.count,
                example: group.example.clone(),
            });
            PartResults {
                scenario: plan.boots[part.scenario].scenario.name().into(),
                model: part.model,
                region: part.region,
                space: part.space,
                tried: tally.counts().total(),
                outcomes: tally.counts(),
                details: details.collect(),
                bypasses: bypasses.collect(),
                tally,
            }
        };
        let parts: Vec<PartResults> = plan.parts.iter().zip(tallies).map(describe).collect();
        let sum = |kind| parts.iter().map(|part| part.outcomes.of(kind)).sum();
        let fault_free =
            plan.boots.iter().map(|boot| (boot.scenario.name().into(), boot.fault_free.clone()));
        Self {
            format: FORMAT,
            total: parts.iter().map(|part| part.tried).sum(),
            bypasses: sum(Kind::Bypass),
            outcomes: Kind::ALL.map(|kind| (kind, sum(kind))).into(),
            fault_free: fault_free.collect(),
            shard,
            rom_sha256: plan.rom_sha256.clone(),
            settings: plan.settings.clone(),
            parts,
        }
    }

    /// For each instruction at which a fault was a bypass: a fault's id, its scenario and the place.
    pub fn bypass_examples(&self) -> impl Iterator<Item = [&str; 3]> {
        self.parts.iter().flat_map(|part| {
            part.bypasses
                .iter()
                .map(|bypass| [&bypass.example, &part.scenario, &bypass.place].map(String::as_str))
        })
    }
}
