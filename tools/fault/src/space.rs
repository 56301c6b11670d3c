//! The faults that a scenario offers, region by region, and which of them a campaign tries.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use cairn_iss::{Effect, Fault, Step};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rtl::Rtl;
use crate::subject::Subject;
use crate::timeline::{self, during};
use crate::{Model, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Region {
    /// The first and the last run of each instruction in each unbroken stretch of a phase. Where a
    /// campaign has this region, it is taken out of the next two.
    FirstAndLast,
    /// Every instruction outside `Trees`.
    Decision,
    /// The loops that queue SLH-DSA's chains and paths.
    Trees,
    Gate,
    Hash,
    Bignum,
    /// The bignum engine's memory, which would otherwise crowd out its logic.
    BignumStore,
    /// The monitor, the image controller and the firewall.
    Guards,
}

impl Region {
    pub fn title(self) -> &'static str {
        match self {
            Self::FirstAndLast => "first and last runs",
            Self::Decision => "boot and decision code",
            Self::Trees => "SLH-DSA's tree loops",
            Self::Gate => "gate",
            Self::Hash => "hash engine",
            Self::Bignum => "bignum engine",
            Self::BignumStore => "bignum engine's store",
            Self::Guards => "monitor, image controller and buses",
        }
    }
}

/// In today's ROM, and in the first release's.
const TREE_FUNCTIONS: [&str; 4] =
    ["spx_fors_public_key", "spx_hypertree_root", "slh_fors_public_key", "slh_hypertree_root"];

/// Faults are numbered in order of time.
pub(crate) struct Space {
    pub region: Region,
    pub size: u64,
    pub chosen: u64,
    model: Model,
    /// Each step that offers a fault, with the number of its first.
    starts: Vec<(u64, usize)>,
    flip_flops: Vec<(Rc<str>, u32)>,
    /// If there are any, each flip-flop is flipped once in each of these runs of numbers.
    phases: Vec<Range<u64>>,
    salt: Sha256,
}

impl Space {
    /// The regions that have any fault of this model.
    pub fn all(subject: &Subject, name: &str, model: Model, settings: &Settings) -> Vec<Self> {
        let regions: &[Region] = match model {
            Model::Engine => {
                &[Region::Gate, Region::Hash, Region::Bignum, Region::BignumStore, Region::Guards]
            }
            _ => &[Region::FirstAndLast, Region::Decision, Region::Trees],
        };
        let of_steps = regions_of_steps(subject, model, settings);
        let spaces = regions
            .iter()
            .map(|&region| Self::new(subject, name, model, region, &of_steps, settings));
        let mut spaces: Vec<Self> = spaces.filter(|space| space.size != 0).collect();
        if let Some(mut left) = settings.sample_of(model) {
            let is_whole = |space: &Self| match space.region {
                Region::FirstAndLast => true,
                Region::Decision | Region::Gate => settings.exhaustive,
                _ => false,
            };
            // Equal shares, smallest region first, so that the others get what it cannot use.
            let mut sampled: Vec<_> = spaces.iter_mut().filter(|space| !is_whole(space)).collect();
            sampled.sort_by_key(|space| space.size);
            for (waiting, space) in (1..=sampled.len() as u64).rev().zip(sampled) {
                space.chosen = space.size.min(left / waiting);
                space.phases.clear();
                left -= space.chosen;
            }
        }
        spaces
    }

    fn new(
        subject: &Subject,
        name: &str,
        model: Model,
        region: Region,
        regions_of_steps: &[Option<Region>],
        settings: &Settings,
    ) -> Self {
        let (steps, rtl) = (subject.steps(), subject.rtl());
        let flip_flops = rtl.map_or(Vec::new(), |rtl| flip_flops(rtl, region, settings));
        let count = |step: usize| match rtl {
            _ if regions_of_steps[step].is_none() => 0,
            Some(rtl) if model == Model::Engine => {
                rtl.cycles_of(step).count() as u64 * flip_flops.len() as u64
            }
            _ if regions_of_steps[step] != Some(region) => 0,
            _ => timeline::fault_count(&steps[step], model, rtl.is_some()),
        };

        let (mut size, mut starts, mut phases) = (0, Vec::new(), Vec::new());
        for (_, steps) in subject.phases() {
            let first = size;
            for step in steps.filter(|&step| count(step) != 0) {
                starts.push((size, step));
                size += count(step);
            }
            phases.extend((region == Region::Gate && size != first).then_some(first..size));
        }
        let chosen =
            if phases.is_empty() { size } else { (phases.len() * flip_flops.len()) as u64 };
        let salt = Sha256::new_with_prefix(format!("{}/{name}/{model}/{region:?}", settings.seed));
        Self { region, size, chosen, model, starts, flip_flops, phases, salt }
    }

    /// `choice` is below `chosen`. It depends on nothing else that varies, such as the thread.
    pub fn choose(&self, subject: &Subject, choice: u64) -> Fault {
        if self.chosen == self.size && self.phases.is_empty() {
            return self.fault(subject, choice);
        }
        let digest = self.salt.clone().chain_update(choice.to_le_bytes()).finalize();
        let random = u64::from_le_bytes(*digest.first_chunk().expect("32 bytes"));
        let width = self.flip_flops.len() as u64;
        let number = if self.phases.is_empty() {
            // One from each of `chosen` equal runs: none comes twice, and no stretch is missed.
            let bound =
                |n: u64| (u128::from(n) * u128::from(self.size) / u128::from(self.chosen)) as u64;
            bound(choice) + random % (bound(choice + 1) - bound(choice))
        } else {
            let phase = &self.phases[(choice / width) as usize];
            phase.start + random % ((phase.end - phase.start) / width) * width + choice % width
        };
        self.fault(subject, number)
    }

    fn fault(&self, subject: &Subject, number: u64) -> Fault {
        let (first, step) = self.starts[self.starts.partition_point(|&(n, _)| n <= number) - 1];
        let (index, width) = (number - first, self.flip_flops.len() as u64);
        match subject.rtl() {
            Some(rtl) if self.model == Model::Engine => {
                let (name, bit) = self.flip_flops[(index % width) as usize].clone();
                let at = rtl.cycles_of(step).start + index / width;
                Fault { at, effect: Effect::FlipFlop { name, bit } }
            }
            rtl => {
                let effect =
                    timeline::effect(&subject.steps()[step], self.model, rtl.is_some(), index);
                Fault { at: step as u64, effect }
            }
        }
    }

    /// The fault with this id, whether or not it was chosen.
    pub fn find(&self, subject: &Subject, id: &str) -> Option<Fault> {
        let at: u64 = id.split(':').next()?.parse().ok()?;
        let step = match subject.rtl() {
            Some(rtl) if self.model == Model::Engine => rtl.step_at(at),
            _ => at as usize,
        };
        let place = self.starts.binary_search_by_key(&step, |&(_, step)| step).ok()?;
        let mut numbers =
            self.starts[place].0..self.starts.get(place + 1).map_or(self.size, |s| s.0);
        if let Some(rtl) = subject.rtl().filter(|_| self.model == Model::Engine) {
            let width = self.flip_flops.len() as u64;
            let first =
                numbers.start.checked_add((at - rtl.cycles_of(step).start).checked_mul(width)?)?;
            numbers = first..numbers.end.min(first.saturating_add(width));
        }
        numbers.map(|number| self.fault(subject, number)).find(|fault| fault.to_string() == id)
    }
}

/// `None` is a step that `--function` leaves out.
fn regions_of_steps(subject: &Subject, model: Model, settings: &Settings) -> Vec<Option<Region>> {
    let steps = subject.steps();
    let in_trees = during(steps, &subject.program.entries(&TREE_FUNCTIONS));
    let wanted = during(steps, &subject.program.entries(&settings.functions));
    let region = |(in_trees, wanted)| {
        let region = if in_trees { Region::Trees } else { Region::Decision };
        (wanted || settings.functions.is_empty()).then_some(region)
    };
    let mut regions: Vec<_> = in_trees.into_iter().zip(wanted).map(region).collect();
    if !(subject.format.samples_first_and_last_runs() && settings.takes_first_and_last_runs(model))
    {
        return regions;
    }

    let is_sampled = |region| region == Region::Trees || !settings.exhaustive;
    for (_, stretch) in subject.phases() {
        let mut runs = HashMap::new();
        for step in stretch.filter(|&step| regions[step].is_some_and(is_sampled)) {
            // One instruction has the engine fetch every buffer, and each is worth its own flips.
            let Step { pc, engine_fetches, data_words, .. } = &steps[step];
            let buffer =
                data_words.first().filter(|_| model == Model::Memory && *engine_fetches != 0);
            runs.entry((pc, buffer)).or_insert([step; 2])[1] = step;
        }
        runs.into_values().flatten().for_each(|step| regions[step] = Some(Region::FirstAndLast));
    }
    regions
}

fn flip_flops(rtl: &Rtl, region: Region, settings: &Settings) -> Vec<(Rc<str>, u32)> {
    let region_of = |name: &str| match name.split('.').next() {
        Some("u_gate") => Some(Region::Gate),
        Some("u_hash") => Some(Region::Hash),
        Some("u_bignum") if name.contains(".u_store.") => Some(Region::BignumStore),
        Some("u_bignum") => Some(Region::Bignum),
        Some("u_monitor" | "u_image" | "u_firewall") => Some(Region::Guards),
        // The `memory` model flips what a memory stores.
        _ if name.contains(".u_ram.") => None,
        Some("u_instr_bus" | "u_data_bus" | "u_rom" | "u_sram" | "u_flash") => Some(Region::Guards),
        Some("u_otp") if !name.contains(".u_regs.") => Some(Region::Guards),
        _ => None,
    };
    let is_wanted = |(name, bit): &(Rc<str>, u32)| {
        let matches =
            |text: &String| name.contains(text) || format!("{name}:{bit}").ends_with(text);
        settings.flip_flops.is_empty() || settings.flip_flops.iter().any(matches)
    };
    let registers = rtl.registers().filter(|(name, _)| region_of(name) == Some(region));
    let bits = registers.flat_map(|(name, bits)| (0..bits).map(move |bit| (name.clone(), bit)));
    bits.filter(is_wanted).collect()
}
