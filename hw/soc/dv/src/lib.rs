//! The Verilated gate, driven one step a cycle.

use std::ffi::c_void;
use std::mem::offset_of;
use std::ops::Range;

use rom_sys::bindings::{gate_t, kClassicalSuccess, kHashPassFirst, kHashPassSecond, kSpxSuccess};

pub const CLASSICAL_WORD: usize = offset_of!(gate_t, CLASSICAL_WORD);
pub const SPX_WORD: usize = offset_of!(gate_t, SPX_WORD);
pub const CODE_START: [usize; 2] = copies(offset_of!(gate_t, CODE_START));
pub const CODE_END: [usize; 2] = copies(offset_of!(gate_t, CODE_END));
pub const NEXT_START: usize = offset_of!(gate_t, NEXT_START);
pub const NEXT_END: usize = offset_of!(gate_t, NEXT_END);

const fn copies(first: usize) -> [usize; 2] {
    [first, first + 4]
}

/// Values of the enable word.
pub const SPX_ON: u32 = 0;
pub const SPX_OFF: u32 = kSpxSuccess;

pub const CODE: Range<u32> = 0x2000_0400..0x2000_0408;
pub const SETTLE_CYCLES: usize = 4;

/// What happens in one cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Idle,
    Write(usize, u32),
    Read(usize),
    /// The hash engine is granted an address, in a pass.
    Hashed(u32, u32),
    /// The core fetches, and flash grants it if the gate passes it on.
    Fetch(u32),
    Alert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Waits,
    Granted,
    Refused,
}

pub fn hash(range: Range<u32>, pass: u32) -> Vec<Step> {
    range.step_by(4).map(|address| Step::Hashed(address, pass)).collect()
}

pub fn hash_twice(range: Range<u32>) -> Vec<Step> {
    [hash(range.clone(), kHashPassFirst), hash(range, kHashPassSecond)].concat()
}

pub fn set_code(range: Range<u32>) -> Vec<Step> {
    let copy =
        |i: usize| [Step::Write(CODE_START[i], range.start), Step::Write(CODE_END[i], range.end)];
    [copy(0), copy(1)].concat()
}

pub fn words(classical: u32, spx: u32) -> Vec<Step> {
    vec![Step::Write(CLASSICAL_WORD, classical), Step::Write(SPX_WORD, spx)]
}

pub fn right_words() -> Vec<Step> {
    words(kClassicalSuccess, kSpxSuccess)
}

pub fn settle() -> Vec<Step> {
    vec![Step::Idle; SETTLE_CYCLES]
}

pub fn open_next(range: Range<u32>) -> Vec<Step> {
    vec![Step::Write(NEXT_START, range.start), Step::Write(NEXT_END, range.end)]
}

unsafe extern "C" {
    safe fn gate_rtl_new() -> *mut c_void;
    fn gate_rtl_free(rtl: *mut c_void);
    fn gate_rtl_reset(rtl: *mut c_void, spx_enable: u32);
    fn gate_rtl_ask(rtl: *mut c_void, address: u32) -> u8;
    fn gate_rtl_cycle(rtl: *mut c_void, reg: u64, hashed: u64, shut: bool, fetch: bool) -> u64;
    fn gate_rtl_flip_flops(rtl: *mut c_void) -> usize;
    fn gate_rtl_flip(rtl: *mut c_void, index: usize);
}

/// Owns the shim's object, which is alive until this is dropped.
pub struct Gate(*mut c_void);

impl Gate {
    pub fn new(spx_enable: u32) -> Self {
        let mut gate = Self(gate_rtl_new());
        gate.reset(spx_enable);
        gate
    }

    pub fn reset(&mut self, spx_enable: u32) {
        // SAFETY: the object is alive.
        unsafe { gate_rtl_reset(self.0, spx_enable) }
    }

    /// What a fetch would get in this cycle.
    pub fn ask(&mut self, address: u32) -> Answer {
        // SAFETY: the object is alive.
        match unsafe { gate_rtl_ask(self.0, address) } {
            0 => Answer::Waits,
            1 => Answer::Granted,
            2 => Answer::Refused,
            _ => panic!("the fetch was both granted and refused"),
        }
    }

    /// Returns whether the register port answered with an error.
    pub fn step(&mut self, step: Step) -> bool {
        let (reg, hashed) = match step {
            Step::Write(offset, value) => (3 << 44 | (offset as u64) << 32 | u64::from(value), 0),
            Step::Read(offset) => (2 << 44 | (offset as u64) << 32, 0),
            Step::Hashed(address, pass) => (0, 1 << 32 | u64::from(pass << 30 | address >> 2)),
            _ => (0, 0),
        };
        if let Step::Fetch(address) = step {
            self.ask(address);
        }
        let fetch = matches!(step, Step::Fetch(_));
        // SAFETY: the object is alive.
        unsafe { gate_rtl_cycle(self.0, reg, hashed, step == Step::Alert, fetch) >> 32 == 3 }
    }

    pub fn run(&mut self, parts: &[Vec<Step>]) -> &mut Self {
        for step in parts.concat() {
            assert!(!self.step(step), "{step:x?} gave a bus error");
        }
        self
    }

    pub fn flip_flops(&self) -> usize {
        // SAFETY: the object is alive.
        unsafe { gate_rtl_flip_flops(self.0) }
    }

    pub fn flip(&mut self, index: usize) {
        // SAFETY: the object is alive, and the shim checks the index.
        unsafe { gate_rtl_flip(self.0, index) }
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        // SAFETY: the object is alive, and is not used again.
        unsafe { gate_rtl_free(self.0) }
    }
}
