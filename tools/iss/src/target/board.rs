//! A target, with every name and file resolved. A campaign stores it as it is.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::ending::Verdict;
use crate::instruction::{Decoded, Op, field};

/// Regions and devices are whole words, and do not overlap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub extensions: Extensions,
    pub entry: u32,
    /// The others start as zero.
    pub registers: BTreeMap<u8, u32>,
    pub memory: Vec<Region>,
    pub devices: Vec<Device>,
    /// A later one overwrites an earlier one.
    pub contents: Vec<Contents>,
    pub attacker: Vec<RangeInclusive<u32>>,
    pub verdicts: BTreeMap<u32, Verdict>,
    pub max_instructions: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub addresses: RangeInclusive<u32>,
    pub is_writable: bool,
    pub is_executable: bool,
    pub fill: u8,
}

/// It ignores writes. Each of its words reads as `reads`, and `step` more with each read of any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    pub addresses: RangeInclusive<u32>,
    pub reads: u32,
    pub step: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    pub address: u32,
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
}

/// Beyond RV32I with its CSRs and fences. A flipped bit can make any instruction, so these matter
/// even if the compiler used none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extensions {
    pub multiply: bool,
    pub atomic: bool,
    pub compressed: bool,
    pub bit_manipulation: bool,
}

impl Extensions {
    pub(super) fn allow(self, decoded: &Decoded) -> bool {
        let (opcode, funct3, funct7) =
            (decoded.raw & 0x7f, field(decoded.raw, 12, 3), decoded.raw >> 25);
        match (opcode, funct3, funct7) {
            _ if decoded.bytes == 2 => self.compressed,
            (0x33, _, 0x01) => self.multiply,
            (0x33, _, 0x00) | (0x33, 0 | 5, 0x20) | (0x13, 1 | 5, 0x00) | (0x13, 5, 0x20) => true,
            (0x33, ..) | (0x13, 1 | 5, _) => self.bit_manipulation,
            _ => !matches!(decoded.op, Op::Illegal),
        }
    }
}
