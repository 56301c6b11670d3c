//! One fault: when it strikes, and what it does.

use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Instructions since reset; for a flip-flop, cycles.
    pub at: u64,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Skip,
    Instruction { bit: u32 },
    Register { number: u8, change: Change },
    Bus { wire: Wire, bit: u32 },
    Wire { wire: Wire, bit: u32 },
    Memory { address: u32, bit: u32 },
    FlipFlop { name: Rc<str>, bit: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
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
pub enum Wire {
    FetchAddress(u32),
    FetchData(u32),
    DataAddress,
    Data,
    EngineAddress(u32),
    EngineData(u32),
    ImageAddress(u32),
    ImageData(u32),
}

impl Wire {
    pub fn is_address(self) -> bool {
        use Wire::*;
        matches!(self, FetchAddress(_) | DataAddress | EngineAddress(_) | ImageAddress(_))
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
pub fn nop_like(instruction: u32) -> u32 {
    if instruction & 3 == 3 { 0x13 } else { instruction & !0xffff | 0x01 }
}
