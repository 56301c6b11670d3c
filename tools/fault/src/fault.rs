//! One fault: when it strikes, and what it does.

use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

/// A kind of fault.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// One instruction is not executed
    Skip,
    /// One bit of a fetched instruction flips
    Instruction,
    /// One bit of a register flips, or it becomes all zeros or all ones
    Register,
    /// One bit of an address or of data flips on a bus, for both cores alike
    Bus,
    /// One stored bit of SRAM or ROM flips before it is read, and stays so (iss only)
    Memory,
    /// A flip-flop of an engine or of the gate flips (rtl only)
    Engine,
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// Instructions since reset; for a flip-flop, cycles.
    pub at: u64,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Skip,
    Instruction { bit: u32 },
    Register { number: u8, change: Change },
    Bus { wire: Wire, bit: u32 },
    Memory { address: u32, bit: u32 },
    FlipFlop { name: Rc<str>, bit: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Flip(u32),
    Zeros,
    Ones,
}

impl Change {
    pub fn apply(self, value: u32) -> u32 {
        match self {
            Self::Flip(bit) => value ^ 1 << bit,
            Self::Zeros => 0,
            Self::Ones => u32::MAX,
        }
    }
}

/// The number says which of an instruction's two words, or which of the fetches that it makes the
/// hash engine do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wire {
    FetchAddress(u32),
    FetchData(u32),
    DataAddress,
    Data,
    EngineAddress(u32),
    EngineData(u32),
}

impl Wire {
    /// Every bus carries word addresses.
    pub fn bits(self) -> std::ops::Range<u32> {
        match self {
            Self::FetchAddress(_) | Self::DataAddress | Self::EngineAddress(_) => 2..32,
            Self::FetchData(_) | Self::Data | Self::EngineData(_) => 0..32,
        }
    }
}

/// A fault's id, less its scenario. It needs no quoting in a shell.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.at)?;
        match &self.effect {
            Effect::Skip => write!(f, "skip"),
            Effect::Instruction { bit } => write!(f, "instruction:{bit}"),
            Effect::Register { number, change } => match change {
                Change::Flip(bit) => write!(f, "register:x{number}:{bit}"),
                Change::Zeros => write!(f, "register:x{number}:zeros"),
                Change::Ones => write!(f, "register:x{number}:ones"),
            },
            Effect::Bus { wire, bit } => match wire {
                Wire::FetchAddress(word) => write!(f, "bus:fetch-address-{word}:{bit}"),
                Wire::FetchData(word) => write!(f, "bus:fetch-data-{word}:{bit}"),
                Wire::DataAddress => write!(f, "bus:address:{bit}"),
                Wire::Data => write!(f, "bus:data:{bit}"),
                Wire::EngineAddress(fetch) => write!(f, "bus:engine-address-{fetch}:{bit}"),
                Wire::EngineData(fetch) => write!(f, "bus:engine-data-{fetch}:{bit}"),
            },
            Effect::Memory { address, bit } => write!(f, "memory:{address:#x}:{bit}"),
            Effect::FlipFlop { name, bit } => write!(f, "engine:{name}:{bit}"),
        }
    }
}

/// The no-operation that is as long as this instruction.
pub(crate) fn nop_like(instruction: u32) -> u32 {
    if instruction & 3 == 3 { 0x13 } else { instruction & !0xffff | 0x01 }
}
