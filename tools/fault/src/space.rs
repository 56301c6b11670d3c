//! The faults that a scenario offers, region by region, and which of them a campaign tries.

use std::ops::Range;
use std::rc::Rc;

use cairn_iss::{Effect, Fault};
use sha2::{Digest, Sha256};

use crate::model::time_of;
use crate::region::{self, Region};
use crate::rtl::Rtl;
use crate::subject::Subject;
use crate::{Engine, Model, Settings};

/// The index holds one in this many of the steps that offer a fault, for a target may have millions.
const INDEX_SPACING: usize = 16;

/// Faults are numbered in order of time. Of pairs, these are the first faults.
pub(crate) struct Space {
    pub region: Region,
    pub size: u64,
    pub chosen: u64,
    /// The share of the sample that falls to it. Only pairs can use more than `size`.
    pub share: u64,
    pub model: Model,
    engine: Engine,
    /// For each step, whether it is in the region.
    pub members: Vec<bool>,
    /// Steps, each with the number of its first fault.
    index: Vec<(u64, usize)>,
    flip_flops: Vec<(Rc<str>, u32)>,
    /// If there are any, each flip-flop is flipped once in each of these runs of numbers.
    phases: Vec<Range<u64>>,
    salt: Sha256,
}

/// One number from the `choice`th of `chosen` equal runs below `size`: none comes twice, and no
/// stretch is missed.
pub(crate) fn stratified(choice: u64, chosen: u64, size: u64, random: u64) -> u64 {
    let bound = |n: u64| (u128::from(n) * u128::from(size) / u128::from(chosen)) as u64;
    bound(choice) + random % (bound(choice + 1) - bound(choice))
}

impl Space {
    /// The regions that have any fault of this model.
    pub fn all(subject: &Subject, name: &str, model: Model, settings: &Settings) -> Vec<Self> {
        let (system, steps) = (subject.system, subject.steps());
        let of_steps = region::of_steps(subject, model, settings);
        let members = |region| {
            let is_anywhere = model == Model::Engine || settings.has_pairs();
            let is_member = |it: &Option<Region>| it.is_some_and(|it| is_anywhere || it == region);
            let mut members: Vec<bool> = of_steps.iter().map(is_member).collect();
            if matches!(region, Region::DecisivePairs | Region::Repeats) {
                region::keep_decisive(system, steps, &mut members);
            }
            members
        };
        let spaces = Region::all(system, model, settings)
            .into_iter()
            .map(|region| Self::new(subject, name, model, region, members(region), settings));
        let mut spaces: Vec<Self> = spaces.filter(|space| space.size != 0).collect();

        // Equal shares, smallest region first, so that the others get what it cannot use.
        let is_sampled = |space: &&mut Self| !space.region.is_whole(system, model, settings);
        let mut sampled: Vec<_> = spaces.iter_mut().filter(is_sampled).collect();
        sampled.sort_by_key(|space| space.size);
        let mut left = settings.sample_size();
        for (waiting, space) in (1..=sampled.len() as u64).rev().zip(sampled) {
            space.share = left / waiting;
            space.chosen = space.size.min(space.share);
            space.phases.clear();
            left -= if space.region == Region::Pairs { space.share } else { space.chosen };
        }
        spaces
    }

    fn new(
        subject: &Subject,
        name: &str,
        model: Model,
        region: Region,
        members: Vec<bool>,
        settings: &Settings,
    ) -> Self {
        let mut space = Self {
            region,
            size: 0,
            chosen: 0,
            share: u64::MAX,
            model,
            engine: settings.engine,
            members,
            index: Vec::new(),
            flip_flops: subject.rtl().map_or(Vec::new(), |rtl| flip_flops(rtl, region, settings)),
            phases: Vec::new(),
            salt: Sha256::new_with_prefix(format!("{}/{name}/{model}/{region:?}", settings.seed)),
        };
        let mut offering = 0_usize;
        for (_, steps) in subject.phases() {
            let first = space.size;
            for step in steps {
                let count = space.count(subject, step);
                if count != 0 && offering.is_multiple_of(INDEX_SPACING) {
                    space.index.push((space.size, step));
                }
                offering += usize::from(count != 0);
                space.size += count;
            }
            let is_a_phase = region == Region::Gate && space.size != first;
            space.phases.extend(is_a_phase.then_some(first..space.size));
        }
        let in_phases = (space.phases.len() * space.flip_flops.len()) as u64;
        space.chosen = if space.phases.is_empty() { space.size } else { in_phases };
        space
    }

    fn count(&self, subject: &Subject, step: usize) -> u64 {
        match subject.rtl() {
            _ if !self.members[step] => 0,
            Some(rtl) if self.model == Model::Engine => {
                rtl.cycles_of(step).count() as u64 * self.flip_flops.len() as u64
            }
            _ => self.model.count(&subject.steps()[step], self.engine),
        }
    }

    /// It depends on nothing else that varies, such as the thread.
    pub fn random(&self, numbers: &[u64]) -> u64 {
        let salted = |hash: Sha256, number: &u64| hash.chain_update(number.to_le_bytes());
        let digest = numbers.iter().fold(self.salt.clone(), salted).finalize();
        u64::from_le_bytes(*digest.first_chunk().expect("32 bytes"))
    }

    /// `choice` is below `chosen`.
    pub fn choose(&self, subject: &Subject, choice: u64) -> Fault {
        let width = self.flip_flops.len() as u64;
        let number = if !self.phases.is_empty() {
            let phase = &self.phases[(choice / width) as usize];
            let cycle = self.random(&[choice]) % ((phase.end - phase.start) / width);
            phase.start + cycle * width + choice % width
        } else if self.chosen == self.size {
            choice
        } else {
            stratified(choice, self.chosen, self.size, self.random(&[choice]))
        };

        let (first, mut step) = self.index[self.index.partition_point(|&(n, _)| n <= number) - 1];
        let mut index = number - first;
        while let Some(later) = index.checked_sub(self.count(subject, step)) {
            (index, step) = (later, step + 1);
        }
        match subject.rtl() {
            Some(rtl) if self.model == Model::Engine => {
                self.flip(rtl.cycles_of(step).start + index / width, (index % width) as usize)
            }
            _ => {
                let effect = self.model.effect(&subject.steps()[step], self.engine, index);
                Fault { at: step as u64, effect }
            }
        }
    }

    fn flip(&self, at: u64, flip_flop: usize) -> Fault {
        let (name, bit) = self.flip_flops[flip_flop].clone();
        Fault { at, effect: Effect::FlipFlop { name, bit } }
    }

    /// The fault with this id, whether or not it was chosen.
    pub fn find(&self, subject: &Subject, id: &str) -> Option<Fault> {
        let at = time_of(id)?;
        if let Some(rtl) = subject.rtl().filter(|_| self.model == Model::Engine) {
            let step = rtl.step_at(at);
            (self.members[step] && rtl.cycles_of(step).contains(&at)).then_some(())?;
            let mut flips = (0..self.flip_flops.len()).map(|number| self.flip(at, number));
            return flips.find(|fault| self.model.id(fault) == id);
        }
        self.members.get(at as usize).filter(|&&is_member| is_member)?;
        self.model.find(&subject.steps()[at as usize], self.engine, id)
    }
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
