//! Counts of outcomes. Adding them in any order gives the same result, and their size is bounded by
//! the ROM's, however many faults there are.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Kind, Outcome};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Kind, u64>", into = "BTreeMap<Kind, u64>")]
pub(crate) struct Counts([u64; Kind::ALL.len()]);

impl From<BTreeMap<Kind, u64>> for Counts {
    fn from(counts: BTreeMap<Kind, u64>) -> Self {
        Self(Kind::ALL.map(|kind| counts.get(&kind).copied().unwrap_or(0)))
    }
}

impl From<Counts> for BTreeMap<Kind, u64> {
    fn from(counts: Counts) -> Self {
        Kind::ALL.into_iter().zip(counts.0).filter(|&(_, count)| count != 0).collect()
    }
}

impl Counts {
    pub fn of(&self, kind: Kind) -> u64 {
        self.0[kind as usize]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn count(&mut self, kind: Kind, count: u64) {
        self.0[kind as usize] += count;
    }

    pub fn add(&mut self, other: &Self) {
        Kind::ALL.into_iter().for_each(|kind| self.count(kind, other.of(kind)));
    }
}

/// Some faults, and the id of the first.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Group {
    pub count: u64,
    first_choice: u64,
    pub example: String,
}

impl Group {
    fn add_to<K: Ord + Clone>(&self, groups: &mut BTreeMap<K, Self>, key: &K) {
        let Some(group) = groups.get_mut(key) else {
            return drop(groups.insert(key.clone(), self.clone()));
        };
        let count = group.count + self.count;
        if self.first_choice < group.first_choice {
            *group = self.clone();
        }
        group.count = count;
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// By kind, and then by detail.
    pub outcomes: BTreeMap<Kind, BTreeMap<String, Group>>,
    pub columns: BTreeMap<usize, Counts>,
    pub functions: BTreeMap<String, Counts>,
    /// By the instruction that was running.
    pub bypasses: BTreeMap<String, Group>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub steered: BTreeMap<String, Group>,
    /// Pairs that are counted above with no run, since they must end as their second fault alone does.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub pruned: u64,
    /// Pairs that are not tried or counted, since they lie deep in a loop that has run away.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub left_out: u64,
}

pub(super) fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// Where a fault struck.
pub(super) struct Site<'a> {
    pub column: usize,
    pub function: &'a str,
    pub pc: u32,
    pub second: Option<(u32, &'a str)>,
}

impl Site<'_> {
    /// Its key in a tally.
    fn name(&self) -> String {
        let Self { pc, function, .. } = self;
        match self.second {
            None => format!("{pc:#x} in {function}"),
            Some((later, other)) => format!("{pc:#x}+{later:#x} in {function} and {other}"),
        }
    }
}

/// Those of the one fault, or of the two, in a key of a tally.
pub(crate) fn addresses_in(name: &str) -> Vec<u32> {
    let addresses = name.split(' ').next().unwrap_or_default().split('+');
    addresses.filter_map(|it| u32::from_str_radix(it.strip_prefix("0x")?, 16).ok()).collect()
}

impl Tally {
    /// Choices come in order, so only a group's first fault needs its `id`.
    pub(super) fn record(
        &mut self,
        choice: u64,
        id: impl Fn() -> String,
        site: &Site,
        outcome: Outcome,
    ) {
        let Outcome { kind, detail } = outcome;
        let count = |groups: &mut BTreeMap<String, Group>, key| {
            let first = || Group { count: 0, first_choice: choice, example: id() };
            groups.entry(key).or_insert_with(first).count += 1;
        };
        count(self.outcomes.entry(kind).or_default(), detail);
        self.columns.entry(site.column).or_default().count(kind, 1);
        match self.functions.get_mut(site.function) {
            Some(counts) => counts.count(kind, 1),
            None => self.functions.entry(site.function.into()).or_default().count(kind, 1),
        }
        let places = match kind {
            Kind::Bypass => &mut self.bypasses,
            Kind::Steered => &mut self.steered,
            _ => return,
        };
        count(places, site.name());
    }

    /// For two tallies of one part.
    pub fn add(&mut self, other: &Self) {
        for (kind, groups) in &other.outcomes {
            let ours = self.outcomes.entry(*kind).or_default();
            groups.iter().for_each(|(detail, group)| group.add_to(ours, detail));
        }
        other
            .columns
            .iter()
            .for_each(|(column, counts)| self.columns.entry(*column).or_default().add(counts));
        other
            .functions
            .iter()
            .for_each(|(name, counts)| self.functions.entry(name.clone()).or_default().add(counts));
        other.bypasses.iter().for_each(|(place, group)| group.add_to(&mut self.bypasses, place));
        other.steered.iter().for_each(|(place, group)| group.add_to(&mut self.steered, place));
        self.pruned += other.pruned;
        self.left_out += other.left_out;
    }

    /// Whether each table accounts for the same number of runs, which is within `runs`. A stored
    /// tally must pass before any sum is taken.
    pub fn adds_up_to(&self, runs: RangeInclusive<u64>) -> bool {
        fn in_groups(groups: &BTreeMap<String, Group>) -> u128 {
            groups.values().map(|group| u128::from(group.count)).sum()
        }
        let in_counts = |counts: &Counts| counts.0.into_iter().map(u128::from).sum::<u128>();
        let totals: [u128; 3] = [
            self.outcomes.values().map(in_groups).sum(),
            self.columns.values().map(in_counts).sum(),
            self.functions.values().map(in_counts).sum(),
        ];
        let of_kind = |kind| self.outcomes.get(&kind).map_or(0, in_groups);
        totals == [totals[0]; 3]
            && u64::try_from(totals[0]).is_ok_and(|all| runs.contains(&all) && self.pruned <= all)
            && self.left_out <= runs.end() - runs.start()
            && in_groups(&self.bypasses) == of_kind(Kind::Bypass)
            && in_groups(&self.steered) == of_kind(Kind::Steered)
    }

    pub fn counts(&self) -> Counts {
        let sum = |groups: &BTreeMap<String, Group>| groups.values().map(|group| group.count).sum();
        Counts(Kind::ALL.map(|kind| self.outcomes.get(&kind).map_or(0, sum)))
    }
}
