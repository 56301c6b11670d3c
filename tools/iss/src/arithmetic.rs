//! The base and M operations, and those of the draft bit-manipulation extension that Ibex has.

use crate::instruction::{Function, Op, field, sign_extend};

/// Between two registers.
pub(crate) fn binary(funct7: u32, funct3: u32) -> Option<Op> {
    let function: Function = match (funct7, funct3) {
        (0x00, 0) => return Some(Op::Add),
        (0x00, 1) => return Some(Op::ShiftLeft),
        (0x00, 4) => return Some(Op::Xor),
        (0x00, 5) => return Some(Op::ShiftRight),
        (0x00, 6) => return Some(Op::Or),
        (0x00, 7) => return Some(Op::And),
        (0x00, 2) => return Some(Op::SetLessThan { signed: true }),
        (0x00, 3) => return Some(Op::SetLessThan { signed: false }),
        (0x20, 0) => |a, b, _| a.wrapping_sub(b),
        (0x20, 5) => |a, b, _| (a as i32).wrapping_shr(b) as u32,

        (0x01, 0) => |a, b, _| a.wrapping_mul(b),
        (0x01, 1) => |a, b, _| ((signed(a) * signed(b)) >> 32) as u32,
        (0x01, 2) => |a, b, _| ((signed(a) * i64::from(b)) >> 32) as u32,
        (0x01, 3) => |a, b, _| ((u64::from(a) * u64::from(b)) >> 32) as u32,
        (0x01, 4) => |a, b, _| signed(a).checked_div(signed(b)).unwrap_or(-1) as u32,
        (0x01, 5) => |a, b, _| a.checked_div(b).unwrap_or(u32::MAX),
        (0x01, 6) => |a, b, _| signed(a).checked_rem(signed(b)).map_or(a, |rest| rest as u32),
        (0x01, 7) => |a, b, _| a.checked_rem(b).unwrap_or(a),

        (0x04, 1) => |a, b, _| (0..4).rev().fold(a, |a, stage| shuffle(a, b, stage)),
        (0x04, 5) => |a, b, _| (0..4).fold(a, |a, stage| shuffle(a, b, stage)),
        (0x04, 4) => |a, b, _| a & 0xffff | b << 16,
        (0x04, 7) => |a, b, _| a & 0xff | (b & 0xff) << 8,
        (0x05, 1) => |a, b, _| carryless_product(a, b) as u32,
        (0x05, 2) => |a, b, _| (carryless_product(a, b) >> 31) as u32,
        (0x05, 3) => |a, b, _| (carryless_product(a, b) >> 32) as u32,
        (0x05, 4) => |a, b, _| signed(a).min(signed(b)) as u32,
        (0x05, 5) => |a, b, _| a.min(b),
        (0x05, 6) => |a, b, _| signed(a).max(signed(b)) as u32,
        (0x05, 7) => |a, b, _| a.max(b),
        (0x10, 1) => |a, b, _| !(!a).wrapping_shl(b),
        (0x10, 5) => |a, b, _| !(!a).wrapping_shr(b),
        (0x10, 2) => |a, b, _| (a << 1).wrapping_add(b),
        (0x10, 4) => |a, b, _| (a << 2).wrapping_add(b),
        (0x10, 6) => |a, b, _| (a << 3).wrapping_add(b),
        (0x14, 1) => |a, b, _| a | 1 << (b % 32),
        (0x14, 5) => |a, b, _| (0..5).fold(a, |a, stage| a | butterfly(a, b, stage)),
        (0x14, 2) => |a, b, _| crossbar(a, b, 4),
        (0x14, 4) => |a, b, _| crossbar(a, b, 8),
        (0x14, 6) => |a, b, _| crossbar(a, b, 16),
        (0x20, 4) => |a, b, _| a ^ !b,
        (0x20, 6) => |a, b, _| a | !b,
        (0x20, 7) => |a, b, _| a & !b,
        (0x24, 1) => |a, b, _| a & !(1 << (b % 32)),
        (0x24, 4) => |a, b, _| a >> 16 | b & !0xffff,
        (0x24, 5) => |a, b, _| a.wrapping_shr(b) & 1,
        (0x24, 7) => |a, b, _| place_field(a, b),
        (0x30, 1) => |a, b, _| a.rotate_left(b),
        (0x30, 5) => |a, b, _| a.rotate_right(b),
        (0x34, 1) => |a, b, _| a ^ 1 << (b % 32),
        (0x34, 5) => |a, b, _| (0..5).fold(a, |a, stage| butterfly(a, b, stage)),
        _ => return None,
    };
    Some(Op::Compute(function))
}

/// `upper` is the instruction's top 12 bits. Ibex ignores some of them.
pub(crate) fn shift_by_immediate(upper: u32, funct3: u32) -> Option<Op> {
    const CRC32: u32 = 0xedb8_8320;
    const CRC32C: u32 = 0x82f6_3b78;
    let (funct7, spare) = (upper >> 7 << 2, field(upper, 5, 2));
    let function: Function = match (funct7, funct3) {
        (0x00 | 0x20, _) if spare != 0 => return None,
        (0x04, _) if spare > 1 => return None,
        (0x30, 1) => match upper % 0x80 {
            0x00 => |a, _, _| a.leading_zeros(),
            0x01 => |a, _, _| a.trailing_zeros(),
            0x02 => |a, _, _| a.count_ones(),
            0x04 => |a, _, _| sign_extend(a, 8),
            0x05 => |a, _, _| sign_extend(a, 16),
            0x10..=0x12 => |a, b, _| crc(a, 8 << (b % 4), CRC32),
            0x18..=0x1a => |a, b, _| crc(a, 8 << (b % 4), CRC32C),
            _ => return None,
        },
        _ => return binary(funct7, funct3),
    };
    Some(Op::Compute(function))
}

/// The funnel shifts, and the two selections.
pub(crate) fn ternary(funct3: u32, selects: bool) -> Function {
    match (funct3, selects) {
        (1, true) => |a, b, c| a & b | c & !b,
        (_, true) => |a, b, c| if b != 0 { a } else { c },
        (1, false) => |a, b, c| (joined(a, c).rotate_left(b) >> 32) as u32,
        (_, false) => |a, b, c| joined(c, a).rotate_right(b) as u32,
    }
}

fn signed(value: u32) -> i64 {
    (value as i32).into()
}

fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// Exchanges the bits of `mask` with those `1 << stage` above them, if `control` has that bit.
fn exchange(value: u32, control: u32, stage: u32, mask: u32) -> u32 {
    let distance = control & 1 << stage;
    let differences = (value ^ value >> distance) & mask;
    value ^ differences ^ differences << distance
}

fn butterfly(value: u32, control: u32, stage: u32) -> u32 {
    exchange(value, control, stage, u32::MAX / ((1 << (1 << stage)) + 1))
}

fn shuffle(value: u32, control: u32, stage: u32) -> u32 {
    exchange(value, control, stage, [0x2222_2222, 0x0c0c_0c0c, 0x00f0_00f0, 0xff00][stage as usize])
}

fn carryless_product(a: u32, b: u32) -> u64 {
    (0..32).fold(0, |sum, bit| sum ^ (u64::from(a) * u64::from(b & 1 << bit)))
}

fn crossbar(table: u32, indices: u32, width: u32) -> u32 {
    let element = |low: u32| {
        let from = field(indices, low, width) * width;
        if from < 32 { field(table, from, width) << low } else { 0 }
    };
    (0..32).step_by(width as usize).map(element).sum()
}

fn place_field(value: u32, control: u32) -> u32 {
    let (offset, width) = (field(control, 16, 5), (field(control, 24, 4) + 15) % 16 + 1);
    let mask = ((1 << width) - 1) << offset;
    value & !mask | control << offset & mask
}

fn crc(value: u32, bits: u32, polynomial: u32) -> u32 {
    (0..bits).fold(value, |value, _| value >> 1 ^ ((value & 1) * polynomial))
}
