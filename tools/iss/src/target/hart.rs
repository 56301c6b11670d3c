//! The state of a target's core.

use std::rc::Rc;

use foldhash::HashMap;

use super::board::Board;
use super::memory::Memory;
use super::system::{System, Trap};
use crate::ending::{Seen, Verdict};
use crate::instruction::{Decoded, Op};
use crate::processor::{Damage, Residue};

#[derive(Clone, Copy)]
pub(super) enum Stop {
    Reached(Verdict),
    Trapped,
    Hang,
}

/// An instruction that was fetched from `pc` with no fault, and still would be while `epoch` lasts.
#[derive(Clone, Copy)]
pub(super) struct Fetched {
    pub pc: u32,
    pub epoch: u64,
    pub usual: u8,
    pub decoded: Decoded,
}

pub(super) const CACHED_INSTRUCTIONS: usize = 1 << 15;

/// All but the registers and the memories.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Rest {
    pub system: System,
    /// How often each device has been read.
    pub device_reads: Vec<u32>,
    pub reservation: Option<u32>,
    /// The first that was not a call of the program's own handler.
    pub trap: Option<Trap>,
    pub seen: Seen,
}

#[derive(Clone)]
pub(super) struct Hart {
    pub board: Rc<Board>,
    pub pc: u32,
    pub time: u64,
    pub x: [u32; 32],
    pub taint: [bool; 32],
    pub memory: Memory,
    pub rest: Rest,
    pub residue: Residue,
    pub damages: Vec<Damage>,
    /// A bit for each event of the baseline, by the instruction's address. The run with no fault has none.
    pub usual_events: Option<HashMap<u32, u8>>,
    /// The events that do not count at the instruction that is running.
    pub usual: u8,
    pub fetched: Box<[Fetched; CACHED_INSTRUCTIONS]>,
    /// Grows when code may have changed.
    pub epoch: u64,
    /// The least and the greatest word that an instruction in `fetched` came from, if it can be written.
    pub writable_code: (u32, u32),
}

impl Hart {
    pub fn new(board: Rc<Board>) -> Self {
        let nothing = Fetched { pc: 0, epoch: 0, usual: 0, decoded: Decoded::bare(Op::Illegal) };
        Self {
            pc: board.entry,
            time: 0,
            x: std::array::from_fn(|n| board.registers.get(&(n as u8)).map_or(0, |&value| value)),
            taint: [false; _],
            memory: Memory::new(&board),
            rest: Rest { device_reads: vec![0; board.devices.len()], ..Rest::default() },
            residue: Residue::default(),
            damages: Vec::new(),
            usual_events: None,
            usual: 0,
            fetched: vec![nothing; CACHED_INSTRUCTIONS]
                .try_into()
                .ok()
                .expect("it has that length"),
            epoch: 1,
            writable_code: (u32::MAX, 0),
            board,
        }
    }

    pub fn forget_code(&mut self) {
        (self.epoch, self.writable_code) = (self.epoch + 1, (u32::MAX, 0));
    }
}
