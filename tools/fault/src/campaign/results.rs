//! `results.json`. It holds no times, so the same campaign gives the same bytes anywhere.

use std::collections::BTreeMap;

use serde::Serialize;
use thousands::Separable;

use super::Shard;
use super::plan::{Plan, StageHashes};
use super::tally::{Counts, Group, Tally};
use crate::format::Format;
use crate::space::Region;
use crate::{Engine, Kind, Model, Outcome, Settings};

#[derive(Serialize)]
#[non_exhaustive]
pub struct Results {
    format: Format,
    pub total: u64,
    pub bypasses: u64,
    pub steered: u64,
    /// Every kind that the campaign's format has is there, and they add up to `total`.
    pub outcomes: BTreeMap<Kind, u64>,
    /// By scenario.
    pub fault_free: BTreeMap<String, Outcome>,
    pub shard: Shard,
    rom_sha256: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    rom_image_sha256: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rom_compiler: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second_stage: Option<StageHashes>,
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
    pub bypasses: Vec<Finding>,
    pub steered: Vec<Finding>,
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

/// The faults at one instruction that were bypasses, or that steered their runs.
#[derive(Serialize)]
pub(crate) struct Finding {
    pub place: String,
    pub count: u64,
    pub example: String,
}

fn findings(places: &BTreeMap<String, Group>) -> Vec<Finding> {
    let finding = |(place, group): (&String, &Group)| Finding {
        place: place.clone(),
        count: group.count,
        example: group.example.clone(),
    };
    places.iter().map(finding).collect()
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
            PartResults {
                scenario: plan.boots[part.scenario].scenario.name().into(),
                model: part.model,
                region: part.region,
                space: part.space,
                tried: tally.counts().total(),
                outcomes: tally.counts(),
                details: details.collect(),
                bypasses: findings(&tally.bypasses),
                steered: findings(&tally.steered),
                tally,
            }
        };
        let parts: Vec<PartResults> = plan.parts.iter().zip(tallies).map(describe).collect();
        let sum = |kind| parts.iter().map(|part| part.outcomes.of(kind)).sum();
        let fault_free =
            plan.boots.iter().map(|boot| (boot.scenario.name().into(), boot.fault_free.clone()));
        let kinds = Kind::ALL.into_iter().filter(|&kind| plan.format.has_kind(kind));
        Self {
            format: plan.format,
            total: parts.iter().map(|part| part.tried).sum(),
            bypasses: sum(Kind::Bypass),
            steered: sum(Kind::Steered),
            outcomes: kinds.map(|kind| (kind, sum(kind))).collect(),
            fault_free: fault_free.collect(),
            shard,
            rom_sha256: plan.rom_sha256.clone(),
            rom_image_sha256: plan.rom_image_sha256.clone(),
            rom_compiler: plan.rom_compiler.clone(),
            second_stage: plan.second_stage.clone(),
            settings: plan.settings.clone(),
            parts,
        }
    }

    /// The scenarios that are a bypass, or are steered, with no fault at all.
    pub fn fault_free_failures(&self) -> impl Iterator<Item = (&str, &Outcome)> {
        let all = self.fault_free.iter().map(|(name, outcome)| (name.as_str(), outcome));
        all.filter(|(_, outcome)| outcome.kind.is_failure())
    }

    /// Whether any run, with a fault or without, was a bypass or was steered.
    pub fn failed(&self) -> bool {
        self.bypasses != 0 || self.steered != 0 || self.fault_free_failures().next().is_some()
    }

    /// In words, with no full stop.
    pub fn verdict(&self) -> String {
        let counted = |count: u64, one: &str, many: &str| match count {
            0 => format!("no {one}"),
            1 => format!("1 {one}"),
            _ => format!("{} {many}", count.separate_with_commas()),
        };
        let mut text = counted(self.bypasses, "bypass", "bypasses").replace("no ", "No ");
        if self.format.tracks_taint() && self.settings.engine == Engine::Iss {
            text += &format!(" and {}", counted(self.steered, "steered run", "steered runs"));
        }
        text += &format!(" in {} faults", self.total.separate_with_commas());
        match self.fault_free_failures().count() as u64 {
            0 => text,
            count => format!(
                "{text}; {} with no fault",
                counted(count, "scenario fails", "scenarios fail")
            ),
        }
    }

    /// For each instruction at which a fault was a bypass: a fault's id, its scenario and the place.
    pub fn bypass_examples(&self) -> impl Iterator<Item = [&str; 3]> {
        self.examples(|part| &part.bypasses)
    }

    /// The same for each instruction at which a fault steered its run.
    pub fn steered_examples(&self) -> impl Iterator<Item = [&str; 3]> {
        self.examples(|part| &part.steered)
    }

    fn examples(&self, of: fn(&PartResults) -> &[Finding]) -> impl Iterator<Item = [&str; 3]> {
        self.parts.iter().flat_map(move |part| {
            of(part).iter().map(|it| [&it.example, &part.scenario, &it.place].map(String::as_str))
        })
    }
}
