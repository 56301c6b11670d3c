//! Instructions as Ibex decodes them in OpenTitan's configuration. A flipped bit can make any of
//! them, so this has far more than the compiler uses.

use super::{arithmetic, compressed};

pub(super) const STACK_POINTER: u8 = 2;

/// Computes from rs1, from rs2 or the immediate, and from rs3.
pub(crate) type Function = fn(u32, u32, u32) -> u32;

#[derive(Clone, Copy)]
pub(crate) enum Op {
    // The commonest have arms of their own, for speed.
    Add,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    SetLessThan {
        signed: bool,
    },
    Compute(Function),
    AddToPc,
    Jump,
    JumpRegister,
    /// With its funct3.
    Branch(u8),
    Load {
        bytes: u8,
        signed: bool,
    },
    Store {
        bytes: u8,
    },
    /// With its funct3.
    Csr(u8),
    Ecall,
    Ebreak,
    Mret,
    Wfi,
    Illegal,
}

/// A register that the instruction does not use is x0.
#[derive(Clone, Copy)]
pub(crate) struct Decoded {
    /// Its bits, with zeros above a compressed one.
    pub raw: u32,
    pub op: Op,
    pub rd: u8,
    pub sources: [u8; 3],
    pub bytes: u8,
    pub immediate: u32,
}

impl Decoded {
    pub fn new(op: Op, rd: u32, rs1: u32, rs2: u32, immediate: u32) -> Self {
        Self { raw: 0, op, rd: rd as u8, sources: [rs1 as u8, rs2 as u8, 0], bytes: 4, immediate }
    }

    pub fn bare(op: Op) -> Self {
        Self::new(op, 0, 0, 0, 0)
    }
}

pub(super) fn field(raw: u32, low: u32, width: u32) -> u32 {
    raw >> low & ((1 << width) - 1)
}

/// Builds an immediate from pieces: their lowest bit in `raw`, their width, and where they go.
pub(super) fn gather(raw: u32, pieces: &[(u32, u32, u32)]) -> u32 {
    pieces.iter().map(|&(low, width, to)| field(raw, low, width) << to).sum()
}

pub(super) fn sign_extend(value: u32, bits: u32) -> u32 {
    ((value << (32 - bits)) as i32 >> (32 - bits)) as u32
}

pub(crate) fn decode(raw: u32) -> Decoded {
    let illegal = Decoded::bare(Op::Illegal);
    match raw & 3 {
        3 => Decoded { raw, ..full_length(raw).unwrap_or(illegal) },
        _ => Decoded { raw: raw & 0xffff, bytes: 2, ..compressed::decode(raw).unwrap_or(illegal) },
    }
}

fn full_length(raw: u32) -> Option<Decoded> {
    let [rd, rs1, rs2] = [7, 15, 20].map(|low| field(raw, low, 5));
    let funct3 = field(raw, 12, 3);
    let immediate = sign_extend(raw >> 20, 12);
    let new = Decoded::new;
    Some(match (raw & 0x7f, funct3) {
        (0x37, _) => new(Op::Add, rd, 0, 0, raw & !0xfff),
        (0x17, _) => new(Op::AddToPc, rd, 0, 0, raw & !0xfff),
        (0x6f, _) => {
            let offset = gather(raw, &[(21, 10, 1), (20, 1, 11), (12, 8, 12), (31, 1, 20)]);
            new(Op::Jump, rd, 0, 0, sign_extend(offset, 21))
        }
        (0x67, 0) => new(Op::JumpRegister, rd, rs1, 0, immediate),
        (0x63, 0 | 1 | 4..) => {
            let offset = gather(raw, &[(8, 4, 1), (25, 6, 5), (7, 1, 11), (31, 1, 12)]);
            new(Op::Branch(funct3 as u8), 0, rs1, rs2, sign_extend(offset, 13))
        }
        (0x03, 0..=2 | 4 | 5) => {
            new(Op::Load { bytes: 1 << (funct3 & 3), signed: funct3 < 2 }, rd, rs1, 0, immediate)
        }
        (0x23, 0..=2) => new(Op::Store { bytes: 1 << funct3 }, 0, rs1, rs2, immediate & !31 | rd),
        (0x13, 5) | (0x33, 1 | 5) if field(raw, 26, 1) == 1 => {
            let has_rs2 = raw & 0x7f == 0x33;
            let op = Op::Compute(arithmetic::ternary(funct3, has_rs2 && field(raw, 25, 1) == 1));
            let (rs2, immediate) = if has_rs2 { (rs2, 0) } else { (0, immediate) };
            let sources = [rs1, rs2, raw >> 27].map(|register| register as u8);
            Decoded { sources, ..new(op, rd, 0, 0, immediate) }
        }
        (0x13, 1 | 5) => new(arithmetic::shift_by_immediate(raw >> 20, funct3)?, rd, rs1, 0, rs2),
        (0x13, _) => new(arithmetic::binary(0, funct3)?, rd, rs1, 0, immediate),
        (0x33, _) => new(arithmetic::binary(raw >> 25, funct3)?, rd, rs1, rs2, 0),
        // With no cache, a fence does nothing.
        (0x0f, 0 | 1) => Decoded::bare(Op::Add),
        (0x73, 0) => Decoded::bare(match raw >> 7 {
            0 => Op::Ecall,
            0x00_2000 => Op::Ebreak,
            0x60_4000 => Op::Mret,
            0x20_a000 => Op::Wfi,
            _ => return None,
        }),
        (0x73, 1..=3) => new(Op::Csr(funct3 as u8), rd, rs1, 0, 0),
        (0x73, 5..) => new(Op::Csr(funct3 as u8), rd, 0, 0, 0),
        _ => return None,
    })
}
