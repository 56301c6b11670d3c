//! Runs of plain instructions, decoded once for the quick loop.

use cairn_model::Class;

use crate::instruction::{Decoded, Op, STACK_POINTER};

const RETURN_ADDRESS: u8 = 1;

/// Where a write to x0 goes.
const DISCARD: u8 = 32;

/// A block starts no further than this before any byte of it.
pub(crate) const MAX_BLOCK_BYTES: u32 = 96;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Add,
    AddImmediate,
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
    MoveStack,
    Jump,
    Call,
    Return,
    /// For the full path.
    Leave,
    /// Not an instruction: the next block starts here.
    End,
}

#[derive(Clone, Copy)]
pub(crate) struct Quick {
    pub action: Action,
    pub destination: u8,
    pub sources: [u8; 2],
    /// Of a jump or a branch, its target.
    pub immediate: u32,
    pub pc: u32,
    pub bytes: u8,
    /// How many come before it in its block.
    pub position: u8,
}

impl Quick {
    /// Whether it needs no rule of the monitor's or the oracle's for `set`, which has a bit for each
    /// register that one of them follows: it only branches or computes on them, and leaves the set as it is.
    #[inline(always)]
    pub fn keeps(&self, set: u32) -> bool {
        use Action::*;
        let has = |number: u8| u64::from(set) >> number & 1 != 0;
        let (reads, writes) = (has(self.sources[0]) | has(self.sources[1]), has(self.destination));
        match self.action {
            Equal | NotEqual | Less | NotLess | Below | NotBelow => true,
            Add | AddImmediate | Subtract | And | Or | Xor | ShiftLeft | ShiftRight | Multiply => {
                reads == writes
            }
            _ => !reads && !writes,
        }
    }
}

pub(crate) struct Block {
    pub instructions: Box<[Quick]>,
    /// A bit for each register that it uses.
    pub registers: u32,
}

fn action_of(&Decoded { raw, op, rd, sources, .. }: &Decoded) -> Action {
    let is_register_op = |funct7: u32| raw & 0xfe00_707f == funct7 << 25 | 0x33;
    let is_short_subtraction = raw & 0xfc63 == 0x8c01;
    match op {
        Op::Add if (rd, sources) == (STACK_POINTER, [STACK_POINTER, 0, 0]) => Action::MoveStack,
        _ if rd == STACK_POINTER => Action::Leave,
        Op::Add if sources[1] == 0 => Action::AddImmediate,
        Op::Add => Action::Add,
        Op::And => Action::And,
        Op::Or => Action::Or,
        Op::Xor => Action::Xor,
        Op::ShiftLeft => Action::ShiftLeft,
        Op::ShiftRight => Action::ShiftRight,
        Op::SetLessThan { signed: false } => Action::SetBelow,
        Op::Compute(_) if is_register_op(0x20) || is_short_subtraction => Action::Subtract,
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
    }
}

/// `plain_at` gives no instruction where the full path must take it. A block goes on past a branch,
/// and its last entry always leaves it.
pub(crate) fn block_at(start: u32, plain_at: impl Fn(u32) -> Option<Decoded>) -> Block {
    let (mut block, mut pc) = (Vec::new(), start);
    loop {
        let decoded = plain_at(pc).unwrap_or(Decoded::bare(Op::Illegal));
        let Decoded { op, rd, sources: [first, second, _], bytes, immediate, .. } = decoded;
        let fits = pc + 4 - start <= MAX_BLOCK_BYTES;
        let action = if fits { action_of(&decoded) } else { Action::End };
        let is_relative = matches!(op, Op::Jump | Op::Branch(_));
        block.push(Quick {
            action,
            destination: if rd == 0 { DISCARD } else { rd },
            sources: [first, second],
            immediate: if is_relative { pc.wrapping_add(immediate) } else { immediate },
            pc,
            bytes,
            position: block.len() as u8,
        });
        if matches!(
            action,
            Action::Jump | Action::Call | Action::Return | Action::Leave | Action::End
        ) {
            let used = block
                .iter()
                .flat_map(|it| [it.destination % DISCARD, it.sources[0], it.sources[1]]);
            let registers = used.fold(0, |set, number| set | 1 << number);
            return Block { instructions: block.into(), registers };
        }
        pc += u32::from(bytes);
    }
}
