//! The parts into which a run's faults are divided, and which steps lie in each.

use std::rc::Rc;

use cairn_iss::Step;
use foldhash::{HashMap, HashSet};
use rom_sys::bindings::{kPhaseHashImage, kPhaseSpx};
use serde::{Deserialize, Serialize};

use crate::subject::Subject;
use crate::system::System;
use crate::{Engine, Model, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Region {
    /// The first and the last run of each instruction in each unbroken stretch of a phase. Where a
    /// campaign has this region, it is taken out of the next three.
    FirstAndLast,
    /// Every instruction outside `Trees`.
    Decision,
    /// The loops that queue SLH-DSA's chains and paths.
    Trees,
    /// Of a target.
    OtherRuns,
    Gate,
    Hash,
    Bignum,
    /// The bignum engine's memory, which would otherwise crowd out its logic.
    BignumStore,
    /// The monitor, the image controller and the firewall.
    Guards,
    /// Both faults are in steps that [`keep_decisive`] keeps.
    DecisivePairs,
    /// The first is in such a step, and the second is the same at that instruction's next run.
    Repeats,
    Pairs,
}

impl Region {
    pub fn title(self) -> &'static str {
        match self {
            Self::FirstAndLast => "first and last runs",
            Self::Decision => "boot and decision code",
            Self::Trees => "SLH-DSA's tree loops",
            Self::OtherRuns => "the runs between",
            Self::Gate => "gate",
            Self::Hash => "hash engine",
            Self::Bignum => "bignum engine",
            Self::BignumStore => "bignum engine's store",
            Self::Guards => "monitor, image controller and buses",
            Self::DecisivePairs => "pairs outside the hashing",
            Self::Repeats => "the same fault twice",
            Self::Pairs => "pairs anywhere",
        }
    }

    /// Those that a model may have.
    pub fn all(system: &System, model: Model, settings: &Settings) -> Vec<Self> {
        use Region::*;
        match model {
            _ if settings.has_pairs() => {
                let is_whole = DecisivePairs.is_whole(system, model, settings);
                match system {
                    System::Target(_) if is_whole => vec![DecisivePairs],
                    _ if is_whole => vec![DecisivePairs, Pairs],
                    _ if model == Model::Lasting => vec![Pairs],
                    _ => vec![Repeats, Pairs],
                }
            }
            Model::Engine => vec![Gate, Hash, Bignum, BignumStore, Guards],
            _ => vec![FirstAndLast, Decision, Trees, OtherRuns],
        }
    }

    /// Whether every fault of it is tried, whatever the size of the sample.
    pub fn is_whole(self, system: &System, model: Model, settings: &Settings) -> bool {
        let is_default_skip = model == Model::Skip && settings.sample.is_none();
        match (system, self) {
            (_, Self::Repeats | Self::Pairs) => false,
            (_, Self::DecisivePairs) if model != Model::Skip => false,
            (System::Target(_), Self::FirstAndLast) => settings.exhaustive || is_default_skip,
            (System::Target(_), _) => settings.exhaustive,
            (_, Self::FirstAndLast) => true,
            (_, Self::Decision | Self::Gate | Self::DecisivePairs) => {
                settings.exhaustive || is_default_skip
            }
            _ => is_default_skip,
        }
    }
}

/// In today's ROM, and in the first release's.
const TREE_FUNCTIONS: [&str; 4] =
    ["spx_fors_public_key", "spx_hypertree_root", "slh_fors_public_key", "slh_hypertree_root"];

/// For each step, whether one of the functions that start at `entries` is running or has a callee
/// that is.
fn during<'a>(steps: impl Iterator<Item = &'a Rc<Step>>, entries: &[u32]) -> Vec<bool> {
    let mut returns_to = None;
    let inside = |step: &Rc<Step>| {
        returns_to = returns_to.filter(|&address| address != step.pc);
        returns_to = returns_to.or(entries.contains(&step.pc).then_some(step.return_address));
        returns_to.is_some()
    };
    steps.map(inside).collect()
}

/// For each of `steps`, which come after `earlier`: whether `--function` leaves it in.
pub(crate) fn wanted(
    system: &System,
    settings: &Settings,
    model: Model,
    [earlier, steps]: [&[Rc<Step>]; 2],
) -> Vec<bool> {
    if settings.functions.is_empty() {
        return vec![true; steps.len()];
    }
    let entries = system.entries(&settings.functions);
    let inside = during(earlier.iter().chain(steps), &entries).split_off(earlier.len());
    if model != Model::Lasting {
        return inside;
    }
    // Such a fault begins at its instruction's first run, which may be elsewhere.
    let places: HashSet<u32> =
        steps.iter().zip(inside).filter(|it| it.1).map(|it| it.0.pc).collect();
    steps.iter().map(|step| places.contains(&step.pc)).collect()
}

/// Leaves out the hashing of the image, SLH-DSA and the ROM's sum of itself. That leaves the policy,
/// the comparison, the decision and the hand-off. Nothing is known of a target, so all of it stays.
pub(crate) fn keep_decisive(system: &System, steps: &[Rc<Step>], kept: &mut [bool]) {
    let System::Chip(program) = system else { return };
    let sums = during(steps.iter(), &program.entries(&["rom_checksum"]));
    for ((step, sums), kept) in steps.iter().zip(sums).zip(kept) {
        *kept &= !sums && ![kPhaseHashImage, kPhaseSpx].contains(&step.phase.into());
    }
}

/// For single faults. `None` is a step that `--function` leaves out.
pub(crate) fn of_steps(
    subject: &Subject,
    model: Model,
    settings: &Settings,
) -> Vec<Option<Region>> {
    let (system, steps) = (subject.system, subject.steps());
    let is_target = matches!(system, System::Target(_));
    let in_trees = during(steps.iter(), &system.entries(&TREE_FUNCTIONS));
    let region = |(in_trees, wanted): (bool, bool)| {
        let region = if in_trees { Region::Trees } else { Region::Decision };
        wanted.then_some(if is_target { Region::OtherRuns } else { region })
    };
    let wanted = wanted(system, settings, model, [&[], steps]);
    let mut regions: Vec<_> = in_trees.into_iter().zip(wanted).map(region).collect();

    // A sample that is even in time would miss a fault that is one bit of one instruction.
    let has_default_sample = subject.format.samples_first_and_last_runs()
        && settings.engine == Engine::Iss
        && settings.sample.is_none()
        && model != Model::Skip;
    if !(has_default_sample || is_target) {
        return regions;
    }
    let is_sampled = |region| region != Region::Decision || !settings.exhaustive;
    for (_, stretch) in subject.phases() {
        let mut runs = HashMap::default();
        for step in stretch.filter(|&step| regions[step].is_some_and(is_sampled)) {
            // One instruction has the engine fetch every buffer, and each is worth its own flips.
            let Step { pc, engine_fetches, data_words, .. } = &*steps[step];
            let buffer = data_words
                .iter()
                .flatten()
                .next()
                .filter(|_| model == Model::Memory && *engine_fetches != 0);
            runs.entry((pc, buffer)).or_insert([step; 2])[1] = step;
        }
        runs.into_values().flatten().for_each(|step| regions[step] = Some(Region::FirstAndLast));
    }
    regions
}
