//! Instructions as Ibex decodes them in OpenTitan's configuration. A flipped bit can make any of
//! them, so this has far more than the compiler uses.

use crate::instruction::{Decoded, Op, field, gather, sign_extend};
use crate::{arithmetic, compressed};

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
