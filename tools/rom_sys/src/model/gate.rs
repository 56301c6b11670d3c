//! The execution gate.

use std::ops::Range;

use crate::bindings::{
    kClassicalSuccess, kHashPassFirst, kHashPassSecond, kSpxSuccess, kUnlockWord,
};

const CLASSICAL_WORD: u32 = offset!(gate_t, CLASSICAL_WORD);
const SPX_WORD: u32 = offset!(gate_t, SPX_WORD);
const CODE_START: u32 = offset!(gate_t, CODE_START);
const CODE_END: u32 = offset!(gate_t, CODE_END);
const NEXT_START: u32 = offset!(gate_t, NEXT_START);
const NEXT_END: u32 = offset!(gate_t, NEXT_END);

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
    state: State,
    code: [Range<u32>; 2],
    /// The last unbroken run of addresses in each pass.
    hashed: [Range<u32>; 2],
    next_start: u32,
    further: Vec<Range<u32>>,
}

impl Gate {
    pub(super) fn new() -> Self {
        let (code, hashed) = ([UNSET; 2], [UNSET; 2]);
        Self { state: State::Closed, code, hashed, next_start: UNSET.start, further: Vec::new() }
    }

    pub(super) fn shut(&mut self) {
        self.state = State::Shut;
    }

    /// The range of flash that it has opened on, if it is open.
    pub fn open_code(&self) -> Option<Range<u32>> {
        matches!(self.state, State::Open | State::Running).then(|| self.code[0].clone())
    }

    pub fn is_shut(&self) -> bool {
        self.state == State::Shut
    }

    pub(super) fn witness(&mut self, address: u32, pass: u32) {
        if let Some(index) = [kHashPassFirst, kHashPassSecond].iter().position(|&p| p == pass) {
            let run = &mut self.hashed[index];
            *run = if address == run.end { run.start } else { address }..address.wrapping_add(4);
        }
    }

    fn code_was_hashed(&self) -> bool {
        let [code, copy] = &self.code;
        let covered = self.hashed.iter().all(|run| run.start <= code.start && code.end <= run.end);
        code == copy && !code.is_empty() && covered
    }

    pub(super) fn write(&mut self, offset: u32, value: u32, spx_enable: u32) -> Option<()> {
        let second = if spx_enable == kSpxSuccess { spx_enable } else { value };
        let unlocks = kClassicalSuccess ^ second == kUnlockWord;
        let has_room = self.further.len() < FURTHER_RANGES;
        self.state = match (offset, self.state) {
            (CLASSICAL_WORD, State::Closed) if value == kClassicalSuccess => State::Armed,
            (SPX_WORD, State::Armed) if unlocks && self.code_was_hashed() => State::Open,
            (CODE_START..CODE_END, state @ (State::Closed | State::Armed)) => {
                self.code[(offset - CODE_START) as usize / 4].start = value;
                state
            }
            (CODE_END..NEXT_START, state @ (State::Closed | State::Armed)) => {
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
            (..=NEXT_END, _) => State::Shut,
            _ => return None,
        };
        Some(())
    }

    pub(super) fn fetch(&mut self, address: u32) -> bool {
        let holds = |range: &Range<u32>| range.start <= address && address | 3 < range.end;
        let granted = matches!(self.state, State::Open | State::Running)
            && (holds(&self.code[0]) || self.further.iter().any(holds));
        if granted {
            self.state = State::Running;
        }
        granted
    }
}
