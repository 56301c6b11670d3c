//! One fault: when it strikes, and what it does. A fault model is a choice of these effects.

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
    /// This many instructions in a row are not executed.
    Skip(u32),
    Instruction {
        bit: u32,
    },
    /// From now on, at each run of this instruction.
    Lasting(Edit),
    /// The first or the second word that holds the instruction.
    FetchWord {
        word: u32,
        glitch: FetchGlitch,
    },
    Register {
        number: u8,
        change: Change,
    },
    Load(DataGlitch),
    Store(DataGlitch),
    Bus {
        wire: Wire,
        bit: u32,
    },
    Wire {
        wire: Wire,
        bit: u32,
    },
    Memory {
        address: u32,
        bit: u32,
    },
    FlipFlop {
        name: Rc<str>,
        bit: u32,
    },
}

/// What becomes of an instruction's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Skip,
    Flip(u32),
}

impl Edit {
    /// A skip is the no-operation of the same length.
    pub fn apply(self, raw: u32) -> u32 {
        match self {
            Self::Skip if raw & 3 == 3 => NOP,
            Self::Skip => raw & !0xffff | SHORT_NOP,
            Self::Flip(bit) => raw ^ 1 << bit,
        }
    }
}

pub(crate) const NOP: u32 = 0x13;
pub(crate) const SHORT_NOP: u32 = 0x01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FetchGlitch {
    Nops,
    /// The next word takes its place, and keeps its own address.
    Dropped,
    /// The word that was fetched last comes again.
    Replayed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataGlitch {
    Zeros,
    Ones,
    /// A load gives the word that the last one did, and a store leaves the old value.
    Stale,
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

/// What follows the model's name in a fault's id. It needs no quoting in a shell.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lowercase = |name: &dyn fmt::Debug| format!("{name:?}").to_lowercase();
        match self {
            Self::Skip(1) => Ok(()),
            Self::Skip(count) => write!(f, ":{count}"),
            Self::Instruction { bit } | Self::Lasting(Edit::Flip(bit)) => write!(f, ":{bit}"),
            Self::Lasting(Edit::Skip) => write!(f, ":skip"),
            Self::FetchWord { word, glitch } => write!(f, ":{word}:{}", lowercase(glitch)),
            Self::Register { number, change: Change::Flip(bit) } => write!(f, ":x{number}:{bit}"),
            Self::Register { number, change } => write!(f, ":x{number}:{}", lowercase(change)),
            Self::Store(DataGlitch::Stale) => write!(f, ":dropped"),
            Self::Load(glitch) | Self::Store(glitch) => write!(f, ":{}", lowercase(glitch)),
            Self::Bus { wire, bit } | Self::Wire { wire, bit } => write!(f, ":{wire}:{bit}"),
            Self::Memory { address, bit } => write!(f, ":{address:#x}:{bit}"),
            Self::FlipFlop { name, bit } => write!(f, ":{name}:{bit}"),
        }
    }
}
