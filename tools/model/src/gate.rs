//! The execution gate.

use std::ops::Range;

use rom_sys::bindings::{
    kClassicalSuccess, kHardenedFalse, kHardenedTrue, kHashPassFirst, kHashPassSecond,
    kManifestSizeBytes, kSpxSuccess, kUnlockWord,
};

use crate::image::Verdicts;
use crate::{Guard, Guards};

const CLASSICAL_WORD: u32 = offset!(gate_t, CLASSICAL_WORD);
const SPX_WORD: u32 = offset!(gate_t, SPX_WORD);
const CODE_START: u32 = offset!(gate_t, CODE_START);
const CODE_END: u32 = offset!(gate_t, CODE_END);
const NEXT_START: u32 = offset!(gate_t, NEXT_START);
const NEXT_END: u32 = offset!(gate_t, NEXT_END);
const REARM: u32 = offset!(gate_t, REARM);
const ACCEPTED_START: u32 = offset!(gate_t, ACCEPTED_START);
const ACCEPTED_END: u32 = offset!(gate_t, ACCEPTED_END);
const ACCEPTED_ENTRY: u32 = offset!(gate_t, ACCEPTED_ENTRY);
const ACCEPTED_TRANSLATION: u32 = offset!(gate_t, ACCEPTED_TRANSLATION);

const TRANSLATION_FIELD: u32 = offset!(manifest_t, address_translation);
const SIGNED_END_FIELD: u32 = offset!(manifest_t, signed_region_end);
const CODE_START_FIELD: u32 = offset!(manifest_t, code_start);
const CODE_END_FIELD: u32 = offset!(manifest_t, code_end);
const ENTRY_FIELD: u32 = offset!(manifest_t, entry_point);

const FURTHER_RANGES: usize = 3;

/// Stays empty until both of its ends are written.
const UNSET: Range<u32> = Range { start: u32::MAX, end: 0 };

#[derive(Clone, Copy, PartialEq)]
enum State {
    Closed,
    /// The right classical word is in.
    Armed,
    Open,
    Running,
    Shut,
}

/// The execution gate.
#[derive(Clone, PartialEq)]
pub struct Gate {
    /// `None` without layer 2.
    guards: Option<Guards>,
    state: State,
    code: [Range<u32>; 2],
    entry: [u32; 2],
    /// `None` if the manifest's word is neither true nor false.
    translated: [Option<bool>; 2],
    /// The last unbroken run of addresses in each pass.
    hashed: [Range<u32>; 2],
    ends_within_a_word: bool,
    next_start: u32,
    further: Vec<Range<u32>>,
    /// Of the stage that armed it again.
    stage_code: Range<u32>,
    stage_signed: Range<u32>,
}

pub(crate) fn holds_word(range: &Range<u32>, address: u32) -> bool {
    range.start <= address && address | 3 < range.end
}

impl Gate {
    pub(crate) fn new(guards: Option<Guards>) -> Self {
        Self {
            guards,
            state: State::Closed,
            code: [UNSET; 2],
            entry: [u32::MAX; 2],
            translated: [None; 2],
            hashed: [UNSET; 2],
            ends_within_a_word: false,
            next_start: UNSET.start,
            further: Vec::new(),
            stage_code: UNSET,
            stage_signed: UNSET,
        }
    }

    pub(crate) fn shut(&mut self) {
        self.state = State::Shut;
    }

    /// The range of flash that it has opened on, if it is open.
    pub fn open_code(&self) -> Option<Range<u32>> {
        matches!(self.state, State::Open | State::Running).then(|| self.code[0].clone())
    }

    pub fn is_shut(&self) -> bool {
        self.state == State::Shut
    }

    pub fn is_running(&self) -> bool {
        self.state == State::Running
    }

    /// Whether it grants every fetch from this range, and none of them changes it.
    pub fn lets_run(&self, range: &Range<u32>) -> bool {
        let code = if self.is_running() { &self.code[0] } else { &self.stage_code };
        !self.is_shut() && code.start <= range.start && range.end <= code.end
    }

    pub(crate) fn asks_for_translation(&self) -> bool {
        self.translated[0] == Some(true)
    }

    pub(crate) fn signed(&self) -> &Range<u32> {
        &self.stage_signed
    }

    /// Which pass this is, if the gate is listening to it.
    fn listening(&self, pass: u32) -> Option<usize> {
        let index = [kHashPassFirst, kHashPassSecond].iter().position(|&known| known == pass);
        index.filter(|_| matches!(self.state, State::Closed | State::Armed))
    }

    /// The same as for each word in turn. The addresses do not wrap.
    pub(crate) fn witness_run(&mut self, address: u32, pass: u32, words: &[u32]) {
        let Some(index) = self.listening(pass) else { return };
        let run = &mut self.hashed[index];
        if address == run.end && address.saturating_sub(run.start) >= kManifestSizeBytes {
            run.end += 4 * words.len() as u32;
        } else {
            let addresses = (address..).step_by(4);
            words.iter().zip(addresses).for_each(|(&word, at)| self.witness(at, pass, word));
        }
    }

    pub(crate) fn witness(&mut self, address: u32, pass: u32, word: u32) {
        let Some(index) = self.listening(pass) else { return };
        let run = &mut self.hashed[index];
        let manifest = run.start & !(kManifestSizeBytes - 1);
        *run = if address == run.end { run.start } else { address }..address.wrapping_add(4);
        match self.guards.map(|_| address.wrapping_sub(manifest)) {
            Some(TRANSLATION_FIELD) => {
                self.translated[index] =
                    [kHardenedTrue, kHardenedFalse].contains(&word).then_some(word == kHardenedTrue)
            }
            Some(SIGNED_END_FIELD) => self.ends_within_a_word = !word.is_multiple_of(4),
            Some(CODE_START_FIELD) => self.code[index].start = manifest.wrapping_add(word),
            Some(CODE_END_FIELD) => self.code[index].end = manifest.wrapping_add(word),
            Some(ENTRY_FIELD) => self.entry[index] = manifest.wrapping_add(word),
            _ => {}
        }
    }

    fn code_was_hashed(&self) -> bool {
        let [code, copy] = &self.code;
        let covered = self.hashed.iter().all(|run| run.start <= code.start && code.end <= run.end);
        code == copy && !code.is_empty() && covered
    }

    fn is_vouched_for(&self, verdicts: Verdicts, spx_is_off: bool) -> bool {
        let [entry, copy] = self.entry;
        let is_sound = entry == copy
            && entry.is_multiple_of(4)
            && holds_word(&self.code[0], entry)
            && self.translated[0].is_some()
            && self.translated[0] == self.translated[1];
        let are_valid = verdicts.classical && (verdicts.spx || spx_is_off);
        self.guards.is_none_or(|guards| is_sound && (are_valid || !guards.has(Guard::Verdicts)))
    }

    pub(crate) fn read(&self, offset: u32) -> Option<u32> {
        let value = match self.guards.map(|_| offset)? {
            ACCEPTED_START => self.code[0].start,
            ACCEPTED_END => self.code[0].end,
            ACCEPTED_ENTRY => self.entry[0],
            ACCEPTED_TRANSLATION if self.asks_for_translation() => kHardenedTrue,
            ACCEPTED_TRANSLATION => kHardenedFalse,
            _ => return None,
        };
        Some(self.open_code().map_or(0, |_| value))
    }

    pub(crate) fn write(
        &mut self,
        offset: u32,
        value: u32,
        spx_enable: u32,
        verdicts: Verdicts,
    ) -> Option<()> {
        let spx_is_off = spx_enable == kSpxSuccess;
        let unlocks =
            kClassicalSuccess ^ if spx_is_off { spx_enable } else { value } == kUnlockWord;
        let has_room = self.further.len() < FURTHER_RANGES;
        let layer2 = self.guards.is_some();
        self.state = match (offset, self.state) {
            (CLASSICAL_WORD, State::Closed) if value == kClassicalSuccess => State::Armed,
            (SPX_WORD, State::Armed)
                if unlocks
                    && self.code_was_hashed()
                    && self.is_vouched_for(verdicts, spx_is_off) =>
            {
                State::Open
            }
            (CODE_START..CODE_END, state @ (State::Closed | State::Armed)) if !layer2 => {
                self.code[(offset - CODE_START) as usize / 4].start = value;
                state
            }
            (CODE_END..NEXT_START, state @ (State::Closed | State::Armed)) if !layer2 => {
                self.code[(offset - CODE_END) as usize / 4].end = value;
                state
            }
            (NEXT_START, State::Running) if has_room => {
                self.next_start = value;
                State::Running
            }
            (NEXT_END, State::Running) if has_room && self.next_start < value => {
                self.further.push(std::mem::replace(&mut self.next_start, UNSET.start)..value);
                State::Running
            }
            (REARM, State::Running) if layer2 => {
                let Range { start, end } = self.hashed[0];
                let stage_signed = start..end - u32::from(self.ends_within_a_word);
                *self = Self {
                    stage_code: self.code[0].clone(),
                    stage_signed,
                    ..Self::new(self.guards)
                };
                State::Closed
            }
            (REARM, _) if layer2 => State::Shut,
            (..=NEXT_END, _) => State::Shut,
            _ => return None,
        };
        Some(())
    }

    /// A fetch that would wait for the monitor for ever counts as refused.
    pub(crate) fn fetch(&mut self, address: u32, translated: bool, handed_off: bool) -> bool {
        let holds = |range: &Range<u32>| holds_word(range, address);
        let at_entry = |guards: Guards| {
            (address & !3, translated) == (self.entry[0], self.asks_for_translation())
                || !guards.has(Guard::EntryPoint)
        };
        match self.state {
            State::Open if holds(&self.code[0]) && self.guards.is_none_or(at_entry) => {
                if handed_off {
                    self.state = State::Running;
                }
                handed_off
            }
            State::Running if holds(&self.code[0]) || self.further.iter().any(holds) => true,
            state => state != State::Shut && holds(&self.stage_code),
        }
    }
}
