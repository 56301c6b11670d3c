//! The state of the core and of the chip around it.

use cairn_base::Result;
use cairn_memories::{Memories, SecondStage};
use cairn_model::{Chip, Guards};
use rom_sys::Otp;
use rom_sys::bindings::*;

use crate::csr::{Csrs, Outside};
use crate::ending::Seen;
use crate::pmp::{EXECUTE, READ, WRITE};
use crate::processor::Residue;
use crate::program::{Program, words_of};
use crate::regions::DEVICES;
use crate::stored_code::StoredCode;
use crate::taint::{SramTaint, Taint};
use crate::tracking::Tracking;

const RESET_PC: u32 = kRomBase + 0x80;

/// Why an instruction did not simply complete.
#[derive(Clone, Copy)]
pub(crate) enum Break {
    Trap(Cause),
    Stop(Stop),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    Fetch = 1,
    Illegal = 2,
    Breakpoint = 3,
    Load = 5,
    Store = 7,
    UserCall = 8,
    MachineCall = 11,
}

#[derive(Clone, Copy)]
pub(crate) enum Stop {
    Entered,
    Halted(u32),
    GateShut,
    Monitor,
    Alert,
    Hang,
}

/// Only the first 32 exist. With one for each `u8`, no index needs a check.
pub(crate) type Registers = [u32; 256];

#[derive(Clone)]
pub(crate) struct Core {
    pub pc: u32,
    pub x: Registers,
    pub csrs: Csrs,
    pub steps: u64,
    /// Clocks in which it has waited for an interrupt. Each instruction takes one more.
    pub idle_clocks: u64,
    /// Whether ePMP still allows all of the ROM and of SRAM to be used.
    pub usual_rights: bool,
    /// Whether it still allows every device to be used.
    pub device_rights: bool,
    /// Whether the window, ePMP and the gate let all of the second stage's code be fetched.
    pub runs_second_stage: bool,
    pub taint: Taint,
}

impl Core {
    /// Saves asking ePMP at each access.
    pub fn review_rights(&mut self) {
        let csrs = &self.csrs;
        self.usual_rights = csrs.allows(kRomBase, kRomSizeBytes, READ | EXECUTE)
            && csrs.allows(kSramBase, kSramSizeBytes, READ | WRITE);
        self.device_rights = csrs.allows(DEVICES.start, DEVICES.end - DEVICES.start, READ | WRITE);
    }
}

/// A word that a load or a store reached.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub physical: u32,
    /// Whether all four bytes were used.
    pub is_whole: bool,
    /// For a load of the image controller's FIELD: where that word came from.
    pub source: Option<u32>,
}

pub(crate) struct Machine<'a> {
    pub program: &'a Program,
    pub core: Core,
    pub chip: Chip,
    pub seen: Seen,
    pub sram_taint: SramTaint,
    pub tracking: Tracking,
    /// Those of the last watched load or store. A misaligned one has two, and a refused one none.
    pub transfers: [Option<Transfer>; 2],
    /// For `mtval`: the address that the last slow access or fetch had come to.
    pub last_address: u32,
    pub residue: Residue,
    pub code: StoredCode,
    pub second_stage_entries: Vec<u32>,
    /// Otherwise the run ends where a campaign has its answer: at entry, or when the gate shuts.
    pub runs_firmware: bool,
}

impl<'a> Machine<'a> {
    pub fn new(
        program: &'a Program,
        flash: &[u8],
        otp: &Otp,
        guards: Guards,
        tracking: Tracking,
    ) -> Result<Self> {
        let chip = Chip::with_layer2(flash, otp, program.uses_layer2().then_some(guards));
        let memories = Memories::new(program.rom(), flash, otp)?;
        for address in (kSramBase..kSramBase + kSramSizeBytes).step_by(4) {
            chip.sram_word(address).expect("it is in SRAM").set(memories.word(address));
        }
        let mut core = Core {
            pc: RESET_PC,
            x: [0; _],
            csrs: Csrs::at_reset(),
            steps: 0,
            idle_clocks: 0,
            usual_rights: false,
            device_rights: false,
            runs_second_stage: false,
            taint: Taint::default(),
        };
        core.review_rights();
        let (seen, sram_taint) = (Seen::default(), SramTaint::clean());
        let second_stage_entries = program.second_stage_entries(flash);
        let stage = program.second_stage().filter(|_| !second_stage_entries.is_empty());
        let stage_words = words_of(stage.map(SecondStage::code).unwrap_or_default());
        Ok(Self {
            program,
            core,
            chip,
            seen,
            sram_taint,
            tracking,
            transfers: [None; 2],
            last_address: 0,
            residue: Residue::default(),
            code: StoredCode::new(program.words().to_vec(), stage_words),
            second_stage_entries,
            runs_firmware: false,
        })
    }

    /// After anything that may change ePMP or the mode.
    pub fn review_rights(&mut self) {
        self.core.review_rights();
        self.review_second_stage();
    }

    /// After anything that may change a window or the gate too.
    pub fn review_second_stage(&mut self) {
        let Some(start) = &self.seen.second_stage else { return };
        let bytes = 4 * self.code.second_stage.words.len() as u32;
        self.core.runs_second_stage = self.physical(SecondStage::ENTRY) == start.address
            && self.chip.devices().gate().lets_run(&(start.address..start.address + bytes))
            && self.core.csrs.allows(SecondStage::ENTRY, bytes, EXECUTE);
    }

    pub fn outside(&self) -> Outside {
        let Core { steps, idle_clocks, .. } = self.core;
        let interrupts = self.chip.interrupts();
        Outside { cycles: steps + idle_clocks, instructions: steps, interrupts }
    }

    /// Whether nothing is tainted.
    pub fn is_clean(&self) -> bool {
        self.core.taint == Taint::default() && self.sram_taint.is_clean()
    }
}
