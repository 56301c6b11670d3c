//! The loop in which a campaign spends its time: plain instructions, while nothing is tainted.
//!
//! It stops, with nothing done, before any instruction that could trap, reach a device or raise the
//! monitor's alert. A test holds it against the full path.

use rom_sys::bindings::{kRomBase, kSramBase};
use rom_sys::model::Class;

use super::decode::{Decoded, Op, STACK_POINTER};
use super::machine::Machine;

const RETURN_ADDRESS: u8 = 1;

/// Where a write to x0 goes.
const DISCARD: u8 = 32;

#[derive(Clone, Copy)]
enum Action {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Multiply,
    SetBelow,
    Equal,
    NotEqual,
    Less,
    NotLess,
    Below,
    NotBelow,
    Load,
    Store,
    Jump,
    Call,
    Return,
    MoveStack,
    /// For the full path.
    Leave,
}

/// One for each halfword of the ROM.
#[derive(Clone, Copy)]
pub(super) struct Quick {
    action: Action,
    halfwords: u8,
    destination: u8,
    sources: [u8; 2],
    immediate: u32,
}

impl Quick {
    pub fn new(decoded: &Decoded, is_marked: bool) -> Self {
        let &Decoded { raw, op, rd, sources: [first, second, _], bytes, immediate } = decoded;
        let is_register_op = |funct7: u32| raw & 0xfe00_707f == funct7 << 25 | 0x33;
        let action = match op {
            _ if is_marked => Action::Leave,
            Op::Add if [rd, first, second] == [STACK_POINTER, STACK_POINTER, 0] => {
                Action::MoveStack
            }
            _ if rd == STACK_POINTER => Action::Leave,
            Op::Add => Action::Add,
            Op::And => Action::And,
            Op::Or => Action::Or,
            Op::Xor => Action::Xor,
            Op::ShiftLeft => Action::ShiftLeft,
            Op::ShiftRight => Action::ShiftRight,
            Op::SetLessThan { signed: false } => Action::SetBelow,
            Op::Compute(_) if is_register_op(0x20) || raw & 0xfc63 == 0x8c01 => Action::Subtract,
            Op::Compute(_) if is_register_op(0x01) => Action::Multiply,
            Op::Branch(0) => Action::Equal,
            Op::Branch(1) => Action::NotEqual,
            Op::Branch(4) => Action::Less,
            Op::Branch(5) => Action::NotLess,
            Op::Branch(6) => Action::Below,
            Op::Branch(7) => Action::NotBelow,
            Op::Load { bytes: 4, .. } => Action::Load,
            Op::Store { bytes: 4 } => Action::Store,
            Op::Jump if rd == 0 => Action::Jump,
            Op::Jump if rd == RETURN_ADDRESS => Action::Call,
            Op::JumpRegister if Class::of(raw) == Class::Return => Action::Return,
            _ => Action::Leave,
        };
        let destination = if rd == 0 { DISCARD } else { rd };
        Self { action, halfwords: bytes / 2, destination, sources: [first, second], immediate }
    }
}

/// Past the end of any memory if the address is not a word's.
fn word_index(address: u32, base: u32) -> usize {
    address.wrapping_sub(base).rotate_right(2) as usize
}

impl Machine<'_> {
    /// Runs until `steps` instructions have begun since reset, or up to one that it leaves.
    pub fn run_quickly(&mut self, steps: u64) {
        let (code, rom) = (&self.rom.quick[..], &self.rom.words[..]);
        let (sram, mut calls) = self.chip.sram_and_calls();
        let mut x = [0; 64];
        x[..32].copy_from_slice(&self.core.x);
        let address_of = |at: usize| kRomBase.wrapping_add((at as u32).wrapping_mul(2));
        let index_of = |pc: u32| (pc.wrapping_sub(kRomBase) / 2) as usize;
        let (mut at, mut left) = (index_of(self.core.pc), steps.saturating_sub(self.core.steps));
        let allowed = left;

        while left != 0
            && let Some(&Quick { action, halfwords, destination, sources, immediate }) =
                code.get(at)
        {
            let [a, b] = sources.map(|number| x[usize::from(number % 64)]);
            let (operand, sum) = (b | immediate, a.wrapping_add(immediate));
            let target = index_of(address_of(at).wrapping_add(immediate));
            let mut next = at.wrapping_add(halfwords.into());
            let mut branch = |is_taken: bool| {
                if is_taken {
                    // A real branch, so that the host predicts it as the ROM's.
                    next = std::hint::black_box(target);
                }
                0
            };
            x[usize::from(destination % 64)] = match action {
                Action::Add => a.wrapping_add(operand),
                Action::Subtract => a.wrapping_sub(b),
                Action::And => a & operand,
                Action::Or => a | operand,
                Action::Xor => a ^ operand,
                Action::ShiftLeft => a.wrapping_shl(operand),
                Action::ShiftRight => a.wrapping_shr(operand),
                Action::Multiply => a.wrapping_mul(b),
                Action::SetBelow => u32::from(a < operand),
                Action::Equal => branch(a == b),
                Action::NotEqual => branch(a != b),
                Action::Less => branch((a as i32) < b as i32),
                Action::NotLess => branch(a as i32 >= b as i32),
                Action::Below => branch(a < b),
                Action::NotBelow => branch(a >= b),
                Action::Jump => branch(true),
                Action::Load => match sram.get(word_index(sum, kSramBase)) {
                    Some(word) => word.get(),
                    None if let Some(&word) = rom.get(word_index(sum, kRomBase)) => word,
                    None => break,
                },
                Action::Store if let Some(word) = sram.get(word_index(sum, kSramBase)) => {
                    word.replace(b)
                }
                Action::Call if calls.open(address_of(next)) => {
                    address_of(std::mem::replace(&mut next, target))
                }
                Action::Return if calls.close(a & !1) => {
                    next = index_of(a);
                    0
                }
                Action::MoveStack if calls.move_stack(sum) => sum,
                _ => break,
            };
            (at, left) = (next, left - 1);
        }
        self.core.x.copy_from_slice(&x[..32]);
        (self.core.pc, self.core.steps) = (address_of(at), self.core.steps + (allowed - left));
    }
}
