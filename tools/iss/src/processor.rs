//! What faults need of a machine: Cairn's chip is one, and any other bootloader's board is another.

use crate::ending::Ending;
use crate::fault::Edit;
use crate::steering::{Baseline, Event};
use crate::step::Step;
use crate::tap::Tap;

/// What a fault leaves behind for good.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Damage {
    Flip { address: u32, bit: u32 },
    Lasting { pc: u32, edit: Edit },
}

/// The instruction at `pc`, as the core takes it.
#[inline]
pub(crate) fn edited(damages: &[Damage], pc: u32, raw: u32) -> u32 {
    damages.iter().fold(raw, |raw, damage| match *damage {
        Damage::Lasting { pc: place, edit } if place == pc => edit.apply(raw),
        _ => raw,
    })
}

/// What the buses still hold. Only [`Processor::step`] is sure to keep it up to date.
#[derive(Clone, Copy, Default)]
pub(crate) struct Residue {
    pub fetched: u32,
    pub loaded: u32,
    pub load_taint: Option<Event>,
}

/// A value, and its taint.
pub(crate) type Tainted = (u32, u8);

pub(crate) trait Processor {
    /// Why a run has ended.
    type Stop: Copy;
    /// What is known of the run with no fault, by which another may end early.
    type ShortCuts;
    /// All the state but the registers and the words that [`Self::stored`] gives.
    type Rest;

    const HANG: Self::Stop;

    fn time(&self) -> u64;
    fn pc(&self) -> u32;
    fn set_pc(&mut self, pc: u32);
    fn physical_pc(&self) -> u32;
    fn phase(&self) -> u8;
    fn register(&self, number: u8) -> Tainted;
    fn set_register(&mut self, number: u8, value: Tainted);
    /// `None` unless a store could change this word.
    fn stored(&self, address: u32) -> Option<Tainted>;
    fn rest(&self) -> Self::Rest;
    fn has_rest(&self, rest: &Self::Rest) -> bool;
    fn residue(&self) -> Residue;
    fn damage(&mut self, damage: Damage);
    fn restore(&mut self, other: &Self);
    fn compare_with(&mut self, baseline: &Baseline);

    /// Fetches, decodes and runs one instruction, through `tap`.
    fn step(&mut self, tap: &mut impl Tap) -> Result<(), Self::Stop>;
    /// Adds what only this kind of machine knows to the step that it has just run, which had the
    /// hash engine fetch the first list of words and itself loaded the second.
    fn describe(&self, step: &mut Step, words: [&[u32]; 2]);
    /// Runs with no new fault until `time` instructions have begun since reset.
    fn run_to(&mut self, time: u64) -> Result<(), Self::Stop>;
    fn ending(&self, stop: Self::Stop) -> Ending;
    /// Gives the ending that running to `limit` would.
    fn finish(&mut self, short_cuts: &Self::ShortCuts, limit: u64) -> Ending;
}
