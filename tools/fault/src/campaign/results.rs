//! `results.json`. It holds no times, so the same campaign gives the same bytes anywhere.

use std::collections::BTreeMap;

use serde::Serialize;
use thousands::Separable;

use super::Shard;
use super::plan::{Part, Plan, StageHashes};
use super::tally::{Counts, Group, Tally, is_zero};
use crate::format::Format;
use crate::region::Region;
use crate::{Engine, Finding, Kind, Model, Outcome, Settings};

#[derive(Serialize)]
#[non_exhaustive]
pub struct Results {
    format: Format,
    /// Faults, or pairs of them.
    pub total: u64,
    /// How many there are to try.
    #[serde(rename = "space", skip_serializing_if = "Option::is_none")]
    stored_space: Option<u128>,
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
    /// The bypasses and then the steered runs, by source line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    pub(crate) parts: Vec<PartResults>,
}

#[derive(Serialize)]
pub(crate) struct PartResults {
    pub scenario: String,
    pub model: Model,
    pub region: Region,
    pub space: u64,
    pub tried: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub pruned: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub left_out: u64,
    pub outcomes: Counts,
    pub details: Vec<Detail>,
    pub bypasses: Vec<Struck>,
    pub steered: Vec<Struck>,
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
pub(crate) struct Struck {
    pub place: String,
    pub count: u64,
    pub example: String,
}

fn struck(places: &BTreeMap<String, Group>) -> Vec<Struck> {
    let struck = |(place, group): (&String, &Group)| Struck {
        place: place.clone(),
        count: group.count,
        example: group.example.clone(),
    };
    places.iter().map(struck).collect()
}

/// A first fault changes what a second can strike, so only a whole campaign over a region counts its
/// pairs. Otherwise these are the pairs along the run with no fault.
fn space_of(part: &Part, tally: &Tally, shard: Shard) -> u64 {
    let met = tally.counts().total();
    match part.region {
        Region::DecisivePairs if shard == Shard::WHOLE => met,
        Region::DecisivePairs | Region::Pairs => {
            (part.space.saturating_mul(part.space.saturating_sub(1)) / 2).max(met + 1)
        }
        _ => part.space,
    }
}

/// Never rounded up to all, or down to none.
pub(crate) fn share(tried: u64, space: u128) -> String {
    match 100.0 * tried as f64 / space as f64 {
        _ if space == tried.into() => "all".into(),
        _ if tried == 0 => "none".into(),
        percent @ 0.01.. => format!("{:.2}%", percent.min(99.99)),
        _ => format!("1 in {}", (space / u128::from(tried)).separate_with_commas()),
    }
}

fn space_of_all(parts: &[PartResults]) -> u128 {
    parts.iter().map(|part| u128::from(part.space)).sum()
}

impl Results {
    pub(super) fn new(
        plan: &Plan,
        shard: Shard,
        tallies: Vec<Tally>,
        findings: Vec<Finding>,
    ) -> Self {
        let describe = |(part, tally): (&Part, Tally)| {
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
                space: space_of(part, &tally, shard),
                tried: tally.counts().total(),
                pruned: tally.pruned,
                left_out: tally.left_out,
                outcomes: tally.counts(),
                details: details.collect(),
                bypasses: struck(&tally.bypasses),
                steered: struck(&tally.steered),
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
            stored_space: plan.format.records_command().then(|| space_of_all(&parts)),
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
            findings,
            parts,
        }
    }

    /// How many faults, or pairs, its models offer in its scenarios.
    pub fn space(&self) -> u128 {
        space_of_all(&self.parts)
    }

    /// Of the space, in words, with no full stop.
    pub fn share_tried(&self) -> String {
        let is_estimate = self.parts.iter().any(|part| part.region == Region::Pairs);
        let runaways = match self.parts.iter().map(|part| part.left_out).sum::<u64>() {
            0 => String::new(),
            count => format!(", not counting {} deep in long loops", count.separate_with_commas()),
        };
        format!(
            "{} of {}{} that the models offer{runaways}",
            share(self.total, self.space()),
            if is_estimate { "about " } else { "the " },
            self.space().separate_with_commas()
        )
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
        let unit = if self.settings.has_pairs() { "pairs of faults" } else { "faults" };
        text += &format!(" in {} {unit}", self.total.separate_with_commas());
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

    fn examples(&self, of: fn(&PartResults) -> &[Struck]) -> impl Iterator<Item = [&str; 3]> {
        self.parts.iter().flat_map(move |part| {
            of(part).iter().map(|it| [&it.example, &part.scenario, &it.place].map(String::as_str))
        })
    }
}
