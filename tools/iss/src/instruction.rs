//! A decoded instruction, and the bit fields that it is read from.

pub(crate) const STACK_POINTER: u8 = 2;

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

pub(crate) fn field(raw: u32, low: u32, width: u32) -> u32 {
    raw >> low & ((1 << width) - 1)
}

/// Builds an immediate from pieces: their lowest bit in `raw`, their width, and where they go.
pub(crate) fn gather(raw: u32, pieces: &[(u32, u32, u32)]) -> u32 {
    pieces.iter().map(|&(low, width, to)| field(raw, low, width) << to).sum()
}

pub(crate) fn sign_extend(value: u32, bits: u32) -> u32 {
    ((value << (32 - bits)) as i32 >> (32 - bits)) as u32
}
