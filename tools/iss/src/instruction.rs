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

    /// Its result and the next address, as far as they follow from its sources alone.
    #[inline(always)]
    pub fn compute(&self, pc: u32, [a, b, c]: [u32; 3]) -> (u32, u32) {
        let (link, immediate) = (pc.wrapping_add(self.bytes.into()), self.immediate);
        let mut next = link;
        let result = match self.op {
            Op::Add => a.wrapping_add(b | immediate),
            Op::And => a & (b | immediate),
            Op::Or => a | b | immediate,
            Op::Xor => a ^ (b | immediate),
            Op::ShiftLeft => a.wrapping_shl(b | immediate),
            Op::ShiftRight => a.wrapping_shr(b | immediate),
            Op::SetLessThan { signed: true } => u32::from((a as i32) < (b | immediate) as i32),
            Op::SetLessThan { signed: false } => u32::from(a < (b | immediate)),
            Op::Compute(function) => function(a, b | immediate, c),
            Op::AddToPc => pc.wrapping_add(immediate),
            Op::Jump => {
                next = pc.wrapping_add(immediate);
                link
            }
            Op::JumpRegister => {
                next = a.wrapping_add(immediate) & !1;
                link
            }
            Op::Branch(funct3) => {
                let holds = match funct3 >> 1 {
                    0 => a == b,
                    2 => (a as i32) < b as i32,
                    _ => a < b,
                };
                if holds == (funct3 & 1 == 0) {
                    next = pc.wrapping_add(immediate);
                }
                0
            }
            _ => 0,
        };
        (result, next)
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
