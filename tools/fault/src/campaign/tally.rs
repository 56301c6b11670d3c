//! Counts of outcomes. Adding them in any order gives the same result, and their size is bounded by
//! the ROM's, however many faults there are.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Kind, Outcome};

/// The width of the map of a boot.
pub(crate) const COLUMNS: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Counts(BTreeMap<Kind, u64>);

impl Counts {
    pub fn of(&self, kind: Kind) -> u64 {
        self.0.get(&kind).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn count(&mut self, kind: Kind, count: u64) {
        *self.0.entry(kind).or_default() += count;
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(&kind, &count)| self.count(kind, count));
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
}

/// Where a fault struck.
pub(super) struct Place<'a> {
    pub column: usize,
    pub function: &'a str,
    pub pc: u32,
}

impl Tally {
    /// Choices come in order, so only a group's first fault needs its `id`.
    pub(super) fn record(
        &mut self,
        choice: u64,
        id: impl Fn() -> String,
        place: &Place,
        outcome: Outcome,
    ) {
        let Outcome { kind, detail } = outcome;
        let count = |groups: &mut BTreeMap<String, Group>, key| {
            let first = || Group { count: 0, first_choice: choice, example: id() };
            groups.entry(key).or_insert_with(first).count += 1;
        };
        count(self.outcomes.entry(kind).or_default(), detail);
        self.columns.entry(place.column).or_default().count(kind, 1);
        match self.functions.get_mut(place.function) {
            Some(counts) => counts.count(kind, 1),
            None => self.functions.entry(place.function.into()).or_default().count(kind, 1),
        }
        let places = match kind {
            Kind::Bypass => &mut self.bypasses,
            Kind::Steered => &mut self.steered,
            _ => return,
        };
        count(places, format!("{:#x} in {}", place.pc, place.function));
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
    }

    /// Whether each table accounts for `faults`. A stored tally must pass before any sum is taken.
    pub fn adds_up_to(&self, faults: u64) -> bool {
        fn in_groups(groups: &BTreeMap<String, Group>) -> u128 {
            groups.values().map(|group| u128::from(group.count)).sum()
        }
        let in_counts = |counts: &Counts| counts.0.values().copied().map(u128::from).sum::<u128>();
        let totals: [u128; 3] = [
            self.outcomes.values().map(in_groups).sum(),
            self.columns.values().map(in_counts).sum(),
            self.functions.values().map(in_counts).sum(),
        ];
        let of_kind = |kind| self.outcomes.get(&kind).map_or(0, in_groups);
        totals == [faults.into(); 3]
            && in_groups(&self.bypasses) == of_kind(Kind::Bypass)
            && in_groups(&self.steered) == of_kind(Kind::Steered)
    }

    pub fn counts(&self) -> Counts {
        let sum = |groups: &BTreeMap<String, Group>| groups.values().map(|group| group.count).sum();
        Counts(self.outcomes.iter().map(|(&kind, groups)| (kind, sum(groups))).collect())
    }
}
