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
    /// One stored bit of SRAM or ROM flips before it is read, and stays so
    Memory,
    /// One line of a bus flips between its check bits' source and their checker (rtl only)
    Wire,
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
    Wire { wire: Wire, bit: u32 },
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

/// The number says which of an instruction's two words, or which of the accesses that it makes the
/// hash engine or the image controller do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wire {
    FetchAddress(u32),
    FetchData(u32),
    DataAddress,
    Data,
    EngineAddress(u32),
    EngineData(u32),
    ImageAddress(u32),
    ImageData(u32),
}

/// A stored word on the RTL, with its check bits.
pub(crate) const CHECKED_WORD_BITS: u32 = 39;
/// The last of an address's lines.
pub(crate) const GRANT_LINE: u32 = 45;

impl Wire {
    pub fn is_address(self) -> bool {
        use Wire::*;
        matches!(self, FetchAddress(_) | DataAddress | EngineAddress(_) | ImageAddress(_))
    }

    /// Every bus carries word addresses. The `wire` model goes on to the seven check bits; then, with
    /// an address, the byte enables, write, valid and grant; and with data, error and valid.
    pub fn bits(self, model: Model) -> std::ops::Range<u32> {
        match (self.is_address(), model == Model::Wire) {
            (true, false) => 2..32,
            (false, false) => 0..32,
            (true, true) => 2..GRANT_LINE + 1,
            (false, true) => 0..CHECKED_WORD_BITS + 2,
        }
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FetchAddress(word) => write!(f, "fetch-address-{word}"),
            Self::FetchData(word) => write!(f, "fetch-data-{word}"),
            Self::DataAddress => write!(f, "address"),
            Self::Data => write!(f, "data"),
            Self::EngineAddress(fetch) => write!(f, "engine-address-{fetch}"),
            Self::EngineData(fetch) => write!(f, "engine-data-{fetch}"),
            Self::ImageAddress(access) => write!(f, "image-address-{access}"),
            Self::ImageData(access) => write!(f, "image-data-{access}"),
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
            Effect::Bus { wire, bit } => write!(f, "bus:{wire}:{bit}"),
            Effect::Wire { wire, bit } => write!(f, "wire:{wire}:{bit}"),
            Effect::Memory { address, bit } => write!(f, "memory:{address:#x}:{bit}"),
            Effect::FlipFlop { name, bit } => write!(f, "engine:{name}:{bit}"),
        }
    }
}

/// The no-operation that is as long as this instruction.
pub(crate) fn nop_like(instruction: u32) -> u32 {
    if instruction & 3 == 3 { 0x13 } else { instruction & !0xffff | 0x01 }
}
