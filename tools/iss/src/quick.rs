//! The loop in which a campaign spends its time: plain instructions that move no taint, while SRAM
//! has none.
//!
//! It stops, with nothing done, before any instruction that could trap, or that the monitor or the oracle
//! has a rule for. A test holds it against the full path.

use std::cell::Cell;

use cairn_model::{Calls, Monitor};
use rom_sys::bindings::{kHashBase, kOtpBase, kRomBase, kSramBase, kUartBase};

use crate::block::{Action, Block, Quick};
use crate::bus::MAX_FETCHED_WORDS;
use crate::device_taint::DeviceTaint;
use crate::machine::{Machine, Registers, Stop};

/// Past the end of any memory if the address is not a word's.
fn word_index(address: u32, base: u32) -> usize {
    address.wrapping_sub(base).rotate_right(2) as usize
}

/// The registers that the oracle follows, and those that the monitor does.
#[derive(Clone, Copy)]
struct Watched {
    tainted: u32,
    followed: u32,
}

impl Watched {
    #[inline(always)]
    fn is_kept_by(self, instruction: &Quick) -> bool {
        instruction.keeps(self.tainted) && instruction.keeps(self.followed)
    }
}

/// How a block was left.
struct Exit {
    pc: u32,
    steps: u8,
    is_for_the_full_path: bool,
}

#[inline(always)]
fn run_block(
    block: &[Quick],
    x: &mut Registers,
    sram: &[Cell<u32>],
    rom: &[u32],
    calls: &mut Calls,
    is_plain: impl Fn(&Quick) -> bool,
) -> Exit {
    for it in block {
        let source = |which: usize| x[usize::from(it.sources[which])];
        let (a, b) = (|| source(0), || source(1));
        let (operand, sum) = (|| b() | it.immediate, || a().wrapping_add(it.immediate));
        let jump = |pc| Exit { pc, steps: it.position + 1, is_for_the_full_path: false };
        let stop =
            |is_for_the_full_path| Exit { pc: it.pc, steps: it.position, is_for_the_full_path };
        let value = match it.action {
            _ if !is_plain(it) => return stop(true),
            Action::Add => a().wrapping_add(b()),
            Action::AddImmediate => sum(),
            Action::Subtract => a().wrapping_sub(b()),
            Action::And => a() & operand(),
            Action::Or => a() | operand(),
            Action::Xor => a() ^ operand(),
            Action::ShiftLeft => a().wrapping_shl(operand()),
            Action::ShiftRight => a().wrapping_shr(operand()),
            Action::Multiply => a().wrapping_mul(b()),
            Action::SetBelow => u32::from(a() < operand()),
            Action::Equal if a() != b() => continue,
            Action::NotEqual if a() == b() => continue,
            Action::Less if a() as i32 >= b() as i32 => continue,
            Action::NotLess if (a() as i32) < b() as i32 => continue,
            Action::Below if a() >= b() => continue,
            Action::NotBelow if a() < b() => continue,
            Action::Equal
            | Action::NotEqual
            | Action::Less
            | Action::NotLess
            | Action::Below
            | Action::NotBelow
            | Action::Jump => return jump(it.immediate),
            Action::Load => match sram.get(word_index(sum(), kSramBase)) {
                Some(word) => word.get(),
                None if let Some(&word) = rom.get(word_index(sum(), kRomBase)) => word,
                None => return stop(true),
            },
            Action::Store if let Some(word) = sram.get(word_index(sum(), kSramBase)) => {
                word.set(b());
                continue;
            }
            Action::MoveStack if calls.move_stack(sum()) => sum(),
            Action::Call if calls.open(it.pc + u32::from(it.bytes)) => {
                x[usize::from(it.destination)] = it.pc + u32::from(it.bytes);
                return jump(it.immediate);
            }
            Action::Return if calls.close(a() & !1) => return jump(a() & !1),
            Action::End => return stop(false),
            _ => return stop(true),
        };
        x[usize::from(it.destination)] = value;
    }
    unreachable!("a block's last entry leaves it")
}

impl Machine<'_> {
    /// Runs to within a block of `steps` instructions since reset, or up to one that it leaves.
    #[inline(never)]
    pub fn run_quickly(&mut self, steps: u64) -> Result<(), Stop> {
        let monitor = self.chip.devices().monitor();
        if monitor.is_some_and(Monitor::has_handed_off) {
            return Ok(());
        }
        let followed = monitor.map_or(0, Monitor::followed_registers);
        let watched = Watched { tainted: self.core.taint.registers, followed };
        let may_use_devices =
            self.core.device_rights && self.core.taint.devices == DeviceTaint::default();
        while let Some(left) = self.run_blocks(steps, watched)
            && may_use_devices
            && watched.is_kept_by(&left)
            && self.use_device(&left).is_some()
        {
            self.core.pc += u32::from(left.bytes);
            self.core.steps += 1;
            if self.chip.fetched_words() > MAX_FETCHED_WORDS {
                return Err(Stop::Hang);
            }
        }
        Ok(())
    }

    /// Returns the instruction that it has left, if that is why it stopped.
    #[inline(always)]
    fn run_blocks(&mut self, steps: u64, watched: Watched) -> Option<Quick> {
        let (sram, mut calls) = self.chip.sram_and_calls();
        let core = &mut self.core;
        let (mut pc, mut left) = (core.pc, steps.saturating_sub(core.steps));
        let (allowed, mut last) = (left, None);
        let later = core.runs_second_stage.then_some(&self.code.second_stage);
        let block_at =
            |pc| self.code.rom.block(pc, self.program).or_else(|| later?.block(pc, self.program));
        while last.is_none()
            && let Some(Block { instructions, registers }) = block_at(pc)
            && instructions.len() as u64 <= left
        {
            let (x, rom) = (&mut core.x, &self.code.rom.words);
            let exit = if registers & (watched.tainted | watched.followed) == 0 {
                run_block(instructions, x, sram, rom, &mut calls, |_| true)
            } else {
                run_block(instructions, x, sram, rom, &mut calls, |it| watched.is_kept_by(it))
            };
            (pc, left) = (exit.pc, left.wrapping_sub(exit.steps.into()));
            if exit.is_for_the_full_path {
                last = Some(instructions[usize::from(exit.steps)]);
            }
        }
        (core.pc, core.steps) = (pc, core.steps + (allowed - left));
        last
    }

    /// Only the devices that neither the monitor nor the oracle has a rule for.
    #[inline(always)]
    fn use_device(&mut self, it: &Quick) -> Option<()> {
        let [base, value] = it.sources.map(|number| self.core.x[usize::from(number)]);
        let address = base.wrapping_add(it.immediate);
        [kHashBase, kOtpBase, kUartBase].contains(&(address & !0xffc)).then_some(())?;
        match it.action {
            Action::Load => self.core.x[usize::from(it.destination)] = self.chip.read(address)?,
            Action::Store => self.chip.write(address, value)?,
            _ => return None,
        }
        Some(())
    }
}
