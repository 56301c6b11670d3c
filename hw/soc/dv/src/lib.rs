//! The Verilated gate, driven one step a cycle.

use std::ffi::c_void;
use std::mem::offset_of;
use std::ops::Range;

use rom_sys::bindings::{
    gate_t, kClassicalSuccess, kHardenedFalse, kHardenedTrue, kHashPassFirst, kHashPassSecond,
    kSpxSuccess,
};

pub const CLASSICAL_WORD: usize = offset_of!(gate_t, CLASSICAL_WORD);
pub const SPX_WORD: usize = offset_of!(gate_t, SPX_WORD);
pub const CODE_START: [usize; 2] = copies(offset_of!(gate_t, CODE_START));
pub const CODE_END: [usize; 2] = copies(offset_of!(gate_t, CODE_END));
pub const NEXT_START: usize = offset_of!(gate_t, NEXT_START);
pub const NEXT_END: usize = offset_of!(gate_t, NEXT_END);
pub const REARM: usize = offset_of!(gate_t, REARM);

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
    /// The same, and the word that it gets in the next cycle.
    HashedWord(u32, u32, u32),
    /// From now on these are the verdicts: classical, then SLH-DSA.
    Verdicts(u32, u32),
    HandedOff(bool),
    InRom(bool),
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

/// An image whose pass can be short: its code is its manifest's last field and the word after it.
pub fn short_code(manifest: u32) -> Range<u32> {
    manifest + 900..manifest + 908
}

/// One pass over such an image. `entry` is an offset.
pub fn pass_over(manifest: u32, pass: u32, entry: u32) -> Vec<Step> {
    // The run starts again at 892, in the same manifest, and the gate keeps what it saw before.
    let words = [(812, 0), (816, kHardenedFalse), (892, 900), (896, 908), (900, entry), (904, 0)];
    words.map(|(offset, word)| Step::HashedWord(manifest + offset, pass, word)).into()
}

/// Both passes, and both verdicts.
pub fn verify(manifest: u32) -> Vec<Step> {
    let passes = [kHashPassFirst, kHashPassSecond].map(|pass| pass_over(manifest, pass, 904));
    [passes.concat(), vec![Step::Verdicts(kHardenedTrue, kHardenedTrue)]].concat()
}

unsafe extern "C" {
    safe fn gate_rtl_new() -> *mut c_void;
    fn gate_rtl_free(rtl: *mut c_void);
    fn gate_rtl_reset(rtl: *mut c_void, spx_enable: u32, layer2: bool);
    fn gate_rtl_drive(rtl: *mut c_void, word: u32, verdicts: u32, handed_off: bool, in_rom: bool);
    fn gate_rtl_readable(rtl: *mut c_void) -> u64;
    fn gate_rtl_ask(rtl: *mut c_void, address: u32) -> u8;
    fn gate_rtl_cycle(rtl: *mut c_void, reg: u64, hashed: u64, shut: bool, fetch: bool) -> u64;
    fn gate_rtl_flip_flops(rtl: *mut c_void) -> usize;
    fn gate_rtl_flip(rtl: *mut c_void, index: usize);
}

/// The inputs that keep their level from step to step.
#[derive(Default)]
struct Levels {
    word: u32,
    verdicts: u32,
    handed_off: bool,
    in_rom: bool,
}

/// Owns the shim's object, which is alive until this is dropped.
pub struct Gate {
    rtl: *mut c_void,
    layer2: bool,
    levels: Levels,
}

impl Gate {
    /// With layer 2 tied off, so that the range comes from its registers.
    pub fn new(spx_enable: u32) -> Self {
        Self::with_layer2(spx_enable, false)
    }

    pub fn with_layer2(spx_enable: u32, layer2: bool) -> Self {
        let mut gate = Self { rtl: gate_rtl_new(), layer2, levels: Levels::default() };
        gate.reset(spx_enable);
        gate
    }

    pub fn reset(&mut self, spx_enable: u32) {
        self.levels = Levels::default();
        self.drive();
        // SAFETY: the object is alive.
        unsafe { gate_rtl_reset(self.rtl, spx_enable, self.layer2) }
    }

    fn drive(&mut self) {
        let Levels { word, verdicts, handed_off, in_rom } = self.levels;
        // SAFETY: the object is alive.
        unsafe { gate_rtl_drive(self.rtl, word, verdicts, handed_off, in_rom) }
    }

    /// The flash that the core may load from.
    pub fn readable(&self) -> Range<u32> {
        // SAFETY: the object is alive.
        let range = unsafe { gate_rtl_readable(self.rtl) };
        (range >> 32) as u32..range as u32
    }

    /// What a fetch would get in this cycle.
    pub fn ask(&mut self, address: u32) -> Answer {
        // SAFETY: the object is alive.
        match unsafe { gate_rtl_ask(self.rtl, address) } {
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
            Step::Hashed(address, pass) | Step::HashedWord(address, pass, _) => {
                (0, 1 << 32 | u64::from(pass << 30 | address >> 2))
            }
            _ => (0, 0),
        };
        if let Step::Fetch(address) = step {
            self.ask(address);
        }
        let fetch = matches!(step, Step::Fetch(_));
        // SAFETY: the object is alive.
        let response = unsafe { gate_rtl_cycle(self.rtl, reg, hashed, step == Step::Alert, fetch) };
        match step {
            Step::HashedWord(_, _, word) => self.levels.word = word,
            Step::Verdicts(classical, spx) => self.levels.verdicts = classical << 12 | spx,
            Step::HandedOff(level) => self.levels.handed_off = level,
            Step::InRom(level) => self.levels.in_rom = level,
            _ => {}
        }
        self.drive();
        response >> 32 == 3
    }

    pub fn run(&mut self, parts: &[Vec<Step>]) -> &mut Self {
        for step in parts.concat() {
            assert!(!self.step(step), "{step:x?} gave a bus error");
        }
        self
    }

    pub fn flip_flops(&self) -> usize {
        // SAFETY: the object is alive.
        unsafe { gate_rtl_flip_flops(self.rtl) }
    }

    pub fn flip(&mut self, index: usize) {
        // SAFETY: the object is alive, and the shim checks the index.
        unsafe { gate_rtl_flip(self.rtl, index) }
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        // SAFETY: the object is alive, and is not used again.
        unsafe { gate_rtl_free(self.rtl) }
    }
}
