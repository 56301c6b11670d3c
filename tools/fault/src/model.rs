//! The kinds of fault.

use std::fmt;

use cairn_iss::Wire;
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

/// A stored word on the RTL, with its check bits.
pub(crate) const CHECKED_WORD_BITS: u32 = 39;
/// The last of an address's lines.
pub(crate) const GRANT_LINE: u32 = 45;

impl Model {
    /// Every bus carries word addresses. The `wire` model goes on to the seven check bits; then, with
    /// an address, the byte enables, write, valid and grant; and with data, error and valid.
    pub(crate) fn bits(self, wire: Wire) -> std::ops::Range<u32> {
        match (wire.is_address(), self == Model::Wire) {
            (true, false) => 2..32,
            (false, false) => 0..32,
            (true, true) => 2..GRANT_LINE + 1,
            (false, true) => 0..CHECKED_WORD_BITS + 2,
        }
    }
}
