//! The 16-bit instructions.

use crate::arithmetic::binary;
use crate::instruction::{Decoded, Op, field, gather, sign_extend};

const RA: u32 = 1;
const SP: u32 = 2;

const LOAD: Op = Op::Load { bytes: 4, signed: false };
const STORE: Op = Op::Store { bytes: 4 };

pub(crate) fn decode(raw: u32) -> Option<Decoded> {
    let new = Decoded::new;
    let (rd, rs2) = (field(raw, 7, 5), field(raw, 2, 5));
    let (short_rd, short_rs2) = (8 + rd % 8, 8 + rs2 % 8);
    let bit_12 = field(raw, 12, 1);
    let immediate = sign_extend(bit_12 << 5 | rs2, 6);
    let word_offset = gather(raw, &[(6, 1, 2), (10, 3, 3), (5, 1, 6)]);
    let nonzero = |value: u32| (value != 0).then_some(value);

    Some(match (raw & 3, field(raw, 13, 3)) {
        (0, 0) => {
            let offset = gather(raw, &[(6, 1, 2), (5, 1, 3), (11, 2, 4), (7, 4, 6)]);
            new(Op::Add, short_rs2, SP, 0, nonzero(offset)?)
        }
        (0, 2) => new(LOAD, short_rs2, short_rd, 0, word_offset),
        (0, 6) => new(STORE, 0, short_rd, short_rs2, word_offset),
        (1, 0) => new(Op::Add, rd, rd, 0, immediate),
        (1, funct3 @ (1 | 5)) => {
            let low = gather(raw, &[(3, 3, 1), (11, 1, 4), (2, 1, 5), (7, 1, 6)]);
            let high = gather(raw, &[(6, 1, 7), (9, 2, 8), (8, 1, 10), (12, 1, 11)]);
            new(Op::Jump, if funct3 == 1 { RA } else { 0 }, 0, 0, sign_extend(low | high, 12))
        }
        (1, 2) => new(Op::Add, rd, 0, 0, immediate),
        (1, 3) if rd == SP => {
            let offset = gather(raw, &[(6, 1, 4), (2, 1, 5), (5, 1, 6), (3, 2, 7), (12, 1, 9)]);
            new(Op::Add, SP, SP, 0, sign_extend(nonzero(offset)?, 10))
        }
        (1, 3) => new(Op::Add, rd, 0, 0, nonzero(immediate)? << 12),
        (1, 4) => match (field(raw, 10, 2), bit_12) {
            (kind @ (0 | 1), 0) => new(binary(kind << 5, 5)?, short_rd, short_rd, 0, rs2),
            (2, _) => new(Op::And, short_rd, short_rd, 0, immediate),
            (3, 0) => {
                let op = [binary(0x20, 0)?, Op::Xor, Op::Or, Op::And][field(raw, 5, 2) as usize];
                new(op, short_rd, short_rd, short_rs2, 0)
            }
            _ => return None,
        },
        (1, funct3 @ (6 | 7)) => {
            let offset = gather(raw, &[(3, 2, 1), (10, 2, 3), (2, 1, 5), (5, 2, 6), (12, 1, 8)]);
            new(Op::Branch(funct3 as u8 - 6), 0, short_rd, 0, sign_extend(offset, 9))
        }
        (2, 0) if bit_12 == 0 => new(Op::ShiftLeft, rd, rd, 0, rs2),
        (2, 2) => new(LOAD, nonzero(rd)?, SP, 0, gather(raw, &[(4, 3, 2), (12, 1, 5), (2, 2, 6)])),
        (2, 4) => match (bit_12, rd, rs2) {
            (0, 0, 0) => return None,
            (_, 0, 0) => Decoded::bare(Op::Ebreak),
            (link, _, 0) => new(Op::JumpRegister, link * RA, rd, 0, 0),
            (add, _, _) => new(Op::Add, rd, add * rd, rs2, 0),
        },
        (2, 6) => new(STORE, 0, SP, rs2, gather(raw, &[(9, 4, 2), (7, 2, 6)])),
        _ => return None,
    })
}
