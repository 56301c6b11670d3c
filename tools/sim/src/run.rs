//! What happened in one run of the chip.

use std::fmt;

use rom_sys::bindings as rom;
use serde::Serialize;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    pub end: End,
    /// From reset to `end`.
    pub total_cycles: u64,
    /// In the order in which they ran, up to the first fetch from flash or to `end`.
    pub phases: Vec<Phase>,
    pub console: Vec<u8>,
    /// Empty unless [`crate::Options::record_accesses`] is set.
    pub accesses: Vec<Access>,
    /// The last instruction that ran, and the registers at the end.
    pub place: Place,
    /// The first one from which no handler had returned.
    pub exception: Option<Exception>,
}

/// Where the core was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    pub pc: u32,
    pub mtval: u32,
    pub ra: u32,
    pub sp: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exception {
    /// Its `mcause`.
    pub cause: u32,
    /// Before its handler changed anything.
    pub place: Place,
}

impl Exception {
    pub fn name(&self) -> &'static str {
        trap_name(self.cause as u8)
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// As [`crate::Options::stop_at_entry`] asks.
    StoppedAtEntry,
    /// A write to `control.EXIT`.
    Exited {
        status: u32,
    },
    /// A write to `control.HALT`. After a trap, `trap_pc` is where it was taken.
    Halted {
        fault: u32,
        trap_pc: u32,
    },
    /// An alert from Ibex, the monitor or the check bits, or a trap within a trap.
    Alert,
    /// An instruction jumps to itself, and no interrupt can come.
    Spinning {
        pc: u32,
    },
    /// `wfi`, when no interrupt can come.
    Asleep {
        pc: u32,
    },
    CycleLimit,
    /// As [`crate::Options::stop_at_text`] asks.
    ShowedText,
    /// By the debugger, or by its going away.
    Killed,
}

impl End {
    /// The `mcause` of a trap that the ROM's handler reported.
    pub fn trap_cause(self) -> Option<u8> {
        match self {
            Self::Halted { fault, .. } if fault << 8 == rom::kErrorTrap << 8 => {
                Some((fault >> 24) as u8)
            }
            _ => None,
        }
    }
}

/// Completes "The firmware ..." or "The ROM ...".
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StoppedAtEntry => write!(f, "was stopped at its entry point"),
            Self::Exited { status: 0 } => write!(f, "reported success"),
            Self::Exited { status } => write!(f, "reported failure, with status {status}"),
            Self::Halted { fault: rom::kErrorStageReturned, .. } => {
                write!(f, "returned to the ROM")
            }
            Self::Halted { fault, trap_pc } => match self.trap_cause() {
                Some(cause) => write!(
                    f,
                    "trapped at {trap_pc:#010x}: {} (fault {fault:08x})",
                    trap_name(cause)
                ),
                None => write!(f, "halted the chip with fault {fault:08x}"),
            },
            Self::Alert => {
                write!(
                    f,
                    "was stopped by an alert: a trap within a trap, a fault, or a break of the monitor's rules"
                )
            }
            Self::Spinning { pc } => write!(f, "hangs at {pc:#010x}, which jumps to itself"),
            Self::Asleep { pc } => {
                write!(f, "hangs at {pc:#010x}, waiting for an interrupt that cannot come")
            }
            Self::CycleLimit => write!(f, "was still running at the cycle limit"),
            Self::ShowedText => write!(f, "was stopped once the console showed the text"),
            Self::Killed => write!(f, "was stopped by the debugger"),
        }
    }
}

/// The exceptions that Ibex raises. An interrupt's number has its top bit set.
fn trap_name(cause: u8) -> &'static str {
    match cause {
        1 => "instruction access fault",
        2 => "illegal instruction",
        3 => "breakpoint",
        5 => "load access fault",
        7 => "store access fault",
        8 | 11 => "environment call",
        0x80.. => "an interrupt that has no handler",
        _ => "unknown cause",
    }
}

/// An unbroken stretch with one value in `control.PHASE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Phase {
    pub code: u32,
    pub name: &'static str,
    pub cycles: u64,
    pub hash_busy: u64,
    pub bignum_busy: u64,
}

impl Phase {
    pub(crate) fn new(code: u32) -> Self {
        Self { code, name: Self::name_of(code), cycles: 0, hash_busy: 0, bignum_busy: 0 }
    }

    pub fn name_of(code: u32) -> &'static str {
        match code {
            rom::kPhaseReset => "reset",
            rom::kPhaseReadOtp => "read OTP",
            rom::kPhasePolicy => "policy",
            rom::kPhaseHashImage => "hash image",
            rom::kPhaseSpx => "SLH-DSA",
            rom::kPhaseClassical => "classical",
            rom::kPhaseDecision => "decision",
            rom::kPhaseHandOff => "hand-off",
            rom::kPhaseShutdown => "shutdown",
            _ => "other",
        }
    }
}

/// A load or store by the core that reached a device's registers, or a store to SRAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// The cycle in which it was granted.
    pub cycle: u64,
    /// Of the whole word.
    pub address: u32,
    pub write: bool,
    pub data: u32,
    /// A bit for each byte of `data` that counts. Only a store to SRAM has fewer than four.
    pub byte_enables: u8,
    pub error: bool,
}
