//! Runs the core, one instruction at a time.

use cairn_model::{Class, Retired};

use crate::decode::decode;
use crate::ending::{End, Ending};
use crate::instruction::{Decoded, Op, field, sign_extend};
use crate::machine::{Break, Cause, Machine, Stop};
use crate::tap::Tap;

impl Machine<'_> {
    pub fn ending(&self, stop: Stop) -> Ending {
        let end = match stop {
            Stop::Entered => End::Entered {
                address: self.physical(self.core.pc),
                mapping: self.core.csrs.pmp.mapping(self.windows()),
            },
            Stop::Halted(fault) => End::Halted { fault },
            Stop::GateShut => End::GateShut,
            Stop::Monitor => End::Monitor,
            Stop::Alert => End::Alert,
            Stop::Hang => End::Hang,
        };
        Ending { end, seen: self.seen.clone() }
    }

    /// Runs with no new fault until `steps` instructions have begun since reset.
    pub fn run_to(&mut self, steps: u64) -> Result<(), Stop> {
        self.run_until(steps, |_| false)
    }

    /// The same, unless an instruction that takes the full path brings it to a goal first.
    #[inline(always)]
    pub fn run_until(&mut self, steps: u64, is_there: impl Fn(&Self) -> bool) -> Result<(), Stop> {
        while !is_there(self) {
            if self.sram_taint.is_clean() && self.core.usual_rights {
                self.run_quickly(steps)?;
            }
            if self.core.steps >= steps {
                return Ok(());
            }
            let pc = self.core.pc;
            let later =
                || self.code.second_stage.decoded(pc).filter(|_| self.core.runs_second_stage);
            match self.code.rom.decoded(pc).or_else(later) {
                Some(decoded) if self.core.usual_rights => {
                    self.pass_mark();
                    self.run_watched(&decoded, &mut ())?;
                }
                _ => self.step(&mut ())?,
            }
        }
        Ok(())
    }

    /// Fetches, decodes and runs one instruction, through `tap`.
    #[inline(never)]
    pub fn step(&mut self, tap: &mut impl Tap) -> Result<(), Stop> {
        self.pass_mark();
        match self.fetch(tap) {
            Ok(raw) => self.run_watched(&decode(raw), tap),
            Err(reason) => self.fail_fetch(reason, tap),
        }
    }

    pub fn fail_fetch(&mut self, reason: Break, tap: &mut impl Tap) -> Result<(), Stop> {
        if matches!(reason, Break::Trap(_)) {
            self.show_monitor(&Decoded::bare(Op::Illegal), 0, true)?;
        }
        self.retire(Err(reason), 0, tap)
    }

    #[inline(always)]
    fn pass_mark(&mut self) {
        if let Some(mark) = self.program.mark(self.core.pc) {
            self.seen.pass(mark, self.core.x[11], self.core.x[12]);
        }
    }

    /// Every instruction comes here that `run_quickly` does not take.
    #[inline(always)]
    fn run_watched(&mut self, decoded: &Decoded, tap: &mut impl Tap) -> Result<(), Stop> {
        let pc = self.core.pc;
        let address =
            self.core.x[usize::from(decoded.sources[0] % 32)].wrapping_add(decoded.immediate);
        let result = self.execute(decoded, tap);
        // What the monitor stops, it stops whatever the bytes are, so that steers nothing.
        self.show_monitor(decoded, address, matches!(result, Err(Break::Trap(_))))?;
        self.track(pc, decoded, result.is_ok(), tap);
        self.retire(result, decoded.raw, tap)
    }

    #[inline(always)]
    pub fn show_monitor(
        &mut self,
        decoded: &Decoded,
        address: u32,
        trapped: bool,
    ) -> Result<(), Stop> {
        let &Decoded { raw, sources, rd, .. } = decoded;
        let (value, next_pc) = (self.core.x[usize::from(rd % 32)], self.core.pc);
        let class = Class::of(raw);
        let retired = Retired { class, trapped, sources, destination: rd, value, next_pc, address };
        self.chip.retire(&retired).map_err(|_| Stop::Monitor)
    }

    #[inline(always)]
    pub fn retire(
        &mut self,
        result: Result<(), Break>,
        raw: u32,
        tap: &mut impl Tap,
    ) -> Result<(), Stop> {
        let result = match result {
            Ok(()) => Ok(()),
            Err(Break::Stop(stop)) => Err(stop),
            Err(Break::Trap(cause)) => self.trap(cause, raw, tap),
        };
        self.core.steps = self.core.steps.wrapping_add(1);
        result
    }

    #[cold]
    fn trap(&mut self, cause: Cause, raw: u32, tap: &mut impl Tap) -> Result<(), Stop> {
        tap.trap();
        let pc = self.core.pc;
        let value = match cause {
            Cause::Fetch | Cause::Load | Cause::Store => self.last_address,
            Cause::Illegal => raw,
            Cause::Breakpoint | Cause::UserCall | Cause::MachineCall => 0,
        };
        self.core.pc = self.core.csrs.trap(pc, cause as u32, value).ok_or(Stop::Alert)?;
        self.review_rights();
        self.track_trap(pc, tap);
        Ok(())
    }

    #[inline(always)]
    pub fn execute(&mut self, decoded: &Decoded, tap: &mut impl Tap) -> Result<(), Break> {
        let &Decoded { raw, op, rd, sources, immediate, .. } = decoded;
        let source = |which: usize| self.core.x[usize::from(sources[which] % 32)];
        let (a, b, pc) = (source(0), source(1), self.core.pc);
        let (computed, mut next) = decoded.compute(pc, [a, b, source(2)]);
        let result = match op {
            Op::Load { bytes, signed } => {
                let value = self.load(a.wrapping_add(immediate), bytes.into(), tap)?;
                if signed { sign_extend(value, 8 * u32::from(bytes)) } else { value }
            }
            Op::Store { bytes } => {
                self.store(a.wrapping_add(immediate), bytes.into(), b, tap)?;
                0
            }
            Op::Csr(funct3) => self.csr(funct3, raw, a).ok_or(Break::Trap(Cause::Illegal))?,
            Op::Mret if self.core.csrs.in_machine_mode => {
                next = self.core.csrs.leave_trap();
                self.review_rights();
                0
            }
            Op::Ecall if self.core.csrs.in_machine_mode => Err(Break::Trap(Cause::MachineCall))?,
            Op::Ecall => Err(Break::Trap(Cause::UserCall))?,
            Op::Ebreak => Err(Break::Trap(Cause::Breakpoint))?,
            Op::Wfi if !self.runs_firmware => Err(Break::Stop(Stop::Hang))?,
            Op::Wfi if self.core.csrs.may_sleep() => 0,
            Op::Mret | Op::Wfi | Op::Illegal => Err(Break::Trap(Cause::Illegal))?,
            _ => computed,
        };
        self.core.x[usize::from(rd % 32)] = result;
        (self.core.x[0], self.core.pc) = (0, next);
        Ok(())
    }

    #[cold]
    fn csr(&mut self, funct3: u8, raw: u32, register: u32) -> Option<u32> {
        let (number, rs1) = (raw >> 20, field(raw, 15, 5));
        let operand = if funct3 & 4 == 0 { register } else { rs1 };
        let (outside, csrs) = (self.outside(), &mut self.core.csrs);
        let old = csrs.read(number, outside).filter(|_| csrs.in_machine_mode)?;
        match (funct3 & 3, rs1) {
            (1, _) => csrs.write(number, operand, outside)?,
            (_, 0) => return Some(old),
            (2, _) => csrs.write(number, old | operand, outside)?,
            _ => csrs.write(number, old & !operand, outside)?,
        }
        self.review_rights();
        Some(old)
    }
}
