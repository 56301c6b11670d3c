//! Runs a target's instructions, and follows the attacker's bytes through them.

use super::hart::{CACHED_INSTRUCTIONS, Fetched, Hart, Stop};
use super::memory::bytes_of;
use super::system::Trap;
use crate::decode::decode;
use crate::instruction::{Decoded, Op, STACK_POINTER, field, sign_extend};
use crate::lanes::lanes;
use crate::machine::Cause;
use crate::processor::edited;
use crate::steering::{Event, Steering};
use crate::tap::Tap;

const ATOMIC_WORD: u32 = 0x202f;

/// With the value for `mtval`.
type Exception = (Cause, u32);

impl Hart {
    #[inline(always)]
    pub fn run_quickly(&mut self, time: u64) -> Result<(), Stop> {
        while self.time < time {
            let Fetched { pc, epoch, usual, decoded } =
                self.fetched[self.pc as usize / 2 % CACHED_INSTRUCTIONS];
            if (pc, epoch) == (self.pc, self.epoch) {
                self.usual = usual;
                let result = self.execute(&decoded, &mut ());
                self.retire(result, &mut ())?;
            } else {
                self.fetch_and_run(&mut ())?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub fn fetch_and_run<T: Tap>(&mut self, tap: &mut T) -> Result<(), Stop> {
        if let Some(&verdict) = self.board.verdicts.get(&self.pc) {
            return Err(Stop::Reached(verdict));
        }
        let usual = self.usual_events.as_ref();
        self.usual = usual.map_or(u8::MAX, |events| events.get(&self.pc).map_or(0, |&bits| bits));
        let result = self.fetch(tap).and_then(|decoded| self.execute(&decoded, tap));
        self.retire(result, tap)
    }

    fn fetch<T: Tap>(&mut self, tap: &mut T) -> Result<Decoded, Exception> {
        let (pc, extensions) = (self.pc, self.board.extensions);
        let mut half = |address: u32| {
            let (word, taint) = self.memory.fetch(tap.fetch_address(address & !3))?;
            let word = tap.fetched_word(address & !3, word);
            Some((word, word >> (8 * (address % 4)) & 0xffff, taint >> (address % 4) & 3 != 0))
        };
        let is_aligned = extensions.compressed || pc.is_multiple_of(4);
        let low = half(pc).filter(|_| is_aligned).ok_or((Cause::Fetch, pc))?;
        let high = half(pc.wrapping_add(2));
        let raw = low.1 | high.map_or(0, |high| high.1) << 16;
        let raw = tap.instruction(edited(&self.damages, pc, raw));
        let last = if raw & 3 == 3 { high.ok_or((Cause::Fetch, pc.wrapping_add(2)))? } else { low };
        self.residue.fetched = last.0;

        let mut decoded = decode(raw);
        if !extensions.allow(&decoded) {
            decoded =
                Decoded { raw: decoded.raw, bytes: decoded.bytes, ..Decoded::bare(Op::Illegal) };
        }
        if low.2 || last.2 {
            self.note(Event::ProgramCounter, tap);
        } else if T::IDLE {
            self.fetched[pc as usize / 2 % CACHED_INSTRUCTIONS] =
                Fetched { pc, epoch: self.epoch, usual: self.usual, decoded };
            for word in [pc & !3, pc.wrapping_add(2) & !3] {
                let (least, greatest) = self.writable_code;
                if self.memory.writable(word).is_some() {
                    self.writable_code = (least.min(word), greatest.max(word));
                }
            }
        }
        Ok(decoded)
    }

    /// A success says whether the core will never move again.
    #[inline(always)]
    fn retire(&mut self, result: Result<bool, Exception>, tap: &mut impl Tap) -> Result<(), Stop> {
        let result = match result {
            Ok(false) => Ok(()),
            Ok(true) => Err(Stop::Hang),
            Err(exception) => self.trap(exception, tap),
        };
        self.time = self.time.wrapping_add(1);
        result
    }

    #[cold]
    fn trap(&mut self, (cause, value): Exception, tap: &mut impl Tap) -> Result<(), Stop> {
        tap.trap();
        let trap = Trap { cause, value, pc: self.pc, time: self.time };
        let handler = self.rest.system.enter_handler(&trap);
        if handler.is_none() || !matches!(cause, Cause::MachineCall | Cause::Breakpoint) {
            self.rest.trap.get_or_insert(trap);
        }
        let (address, taint) = handler.ok_or(Stop::Trapped)?;
        if taint != 0 {
            self.note(Event::ProgramCounter, tap);
        }
        self.pc = address;
        Ok(())
    }

    #[inline(always)]
    fn execute(&mut self, decoded: &Decoded, tap: &mut impl Tap) -> Result<bool, Exception> {
        let sources = decoded.sources.map(|number| usize::from(number % 32));
        let ([a, b, c], [first, second, third]) =
            (sources.map(|n| self.x[n]), sources.map(|n| self.taint[n]));
        let (computed, mut next) = decoded.compute(self.pc, [a, b, c]);
        let (address, mut rd) = (a.wrapping_add(decoded.immediate), decoded.rd % 32);
        let illegal = (Cause::Illegal, decoded.raw);
        let (value, tainted) = match decoded.op {
            Op::Load { bytes, signed } => {
                let (value, tainted) = self.load((address, first), bytes.into(), tap)?;
                (if signed { sign_extend(value, 8 * u32::from(bytes)) } else { value }, tainted)
            }
            Op::Store { bytes } => {
                self.store((address, first), bytes.into(), (b, second), tap)?;
                (0, false)
            }
            Op::Jump | Op::Branch(_) if next == self.pc => return Ok(true),
            Op::JumpRegister => {
                if first {
                    self.note(Event::ProgramCounter, tap);
                }
                (computed, false)
            }
            Op::Csr(_) => {
                let old = self.rest.system.access(decoded.raw, (a, first.into()), self.time);
                old.map(|(value, taint)| (value, taint != 0)).ok_or(illegal)?
            }
            Op::Mret => {
                let (address, taint) = self.rest.system.leave_handler();
                if taint != 0 {
                    self.note(Event::ProgramCounter, tap);
                }
                next = address & !1;
                (0, false)
            }
            Op::Wfi => return Ok(true),
            Op::Ecall => return Err((Cause::MachineCall, 0)),
            Op::Ebreak => return Err((Cause::Breakpoint, 0)),
            Op::Illegal if self.board.extensions.atomic && decoded.raw & 0x707f == ATOMIC_WORD => {
                rd = field(decoded.raw, 7, 5) as u8;
                self.atomic(decoded.raw, tap)?
            }
            Op::Illegal => return Err(illegal),
            _ => (computed, first | second | third),
        };
        if tainted && rd == STACK_POINTER {
            self.note(Event::StackPointer, tap);
        }
        (self.x[usize::from(rd % 32)], self.taint[usize::from(rd % 32)]) = (value, tainted);
        (self.x[0], self.taint[0], self.pc) = (0, false, next);
        Ok(false)
    }

    #[inline(always)]
    fn load(
        &mut self,
        (address, is_chosen): (u32, bool),
        bytes: u32,
        tap: &mut impl Tap,
    ) -> Result<(u32, bool), Exception> {
        if is_chosen {
            self.note(Event::Address, tap);
        }
        let (mut both, mut tainted) = (0, false);
        for (word, shift, mask) in lanes(address, bytes) {
            let word = tap.data_address(word, false);
            let found = self.memory.read(word).or_else(|| Some((self.read_device(word)?, 0)));
            let (value, taint) = found.ok_or((Cause::Load, address))?;
            let event = |bytes: u8| tap.load_taint((taint & bytes != 0).then_some(Event::Load));
            tainted |= event(bytes_of(mask)).is_some();
            self.residue.load_taint = event(0xf);
            self.residue.loaded = tap.data(value);
            both |= u64::from(self.residue.loaded & mask) << shift;
        }
        if tainted {
            self.note(Event::Load, tap);
        }
        Ok(((both >> (8 * (address % 4))) as u32, tainted || is_chosen))
    }

    #[inline(always)]
    fn store(
        &mut self,
        (address, is_chosen): (u32, bool),
        bytes: u32,
        (value, tainted): (u32, bool),
        tap: &mut impl Tap,
    ) -> Result<(), Exception> {
        if is_chosen {
            self.note(Event::Address, tap);
        }
        let tainted = is_chosen || tap.store_taint(tainted);
        for (word, _, mask) in lanes(address, bytes) {
            let word = tap.data_address(word, mask == u32::MAX);
            let mask = if tap.drops_store() { 0 } else { mask };
            let value = tap.data(value.rotate_left(8 * (address % 4)));
            let (least, greatest) = self.writable_code;
            match self.memory.write(word, value, mask, tainted) {
                Some(true) if (least..=greatest).contains(&word) => self.forget_code(),
                None if self.device_at(word).is_none() => return Err((Cause::Store, address)),
                _ => {}
            }
        }
        Ok(())
    }

    fn device_at(&self, address: u32) -> Option<usize> {
        self.board.devices.iter().position(|device| device.addresses.contains(&address))
    }

    #[cold]
    fn read_device(&mut self, address: u32) -> Option<u32> {
        let number = self.device_at(address)?;
        let (device, reads) = (&self.board.devices[number], &mut self.rest.device_reads[number]);
        let value = device.reads.wrapping_add(device.step.wrapping_mul(*reads));
        *reads = reads.wrapping_add((device.step != 0).into());
        Some(value)
    }

    /// The A extension. The decoder is Ibex's, which has none.
    #[cold]
    fn atomic(&mut self, raw: u32, tap: &mut impl Tap) -> Result<(u32, bool), Exception> {
        let [address, operand] =
            [15, 20].map(|low| field(raw, low, 5) as usize).map(|n| (self.x[n], self.taint[n]));
        let combine: fn(u32, u32) -> u32 = match raw >> 27 {
            0x02 if field(raw, 20, 5) == 0 => {
                self.rest.reservation = Some(address.0);
                return self.load(address, 4, tap);
            }
            0x03 if self.rest.reservation.take() != Some(address.0) => return Ok((1, false)),
            0x03 => return self.store(address, 4, operand, tap).map(|()| (0, false)),
            0x00 => u32::wrapping_add,
            0x01 => |_, new| new,
            0x04 => |old, new| old ^ new,
            0x08 => |old, new| old | new,
            0x0c => |old, new| old & new,
            0x10 => |old, new| (old as i32).min(new as i32) as u32,
            0x14 => |old, new| (old as i32).max(new as i32) as u32,
            0x18 => u32::min,
            0x1c => u32::max,
            _ => return Err((Cause::Illegal, raw)),
        };
        if !address.0.is_multiple_of(4) {
            return Err((Cause::Store, address.0));
        }
        let old = self.load(address, 4, tap)?;
        self.store(address, 4, (combine(old.0, operand.0), old.1 | operand.1), tap).map(|()| old)
    }

    #[inline(always)]
    fn note(&mut self, event: Event, tap: &mut impl Tap) {
        tap.taint_event(self.pc, event);
        let is_new = self.usual >> event as u8 & 1 == 0 && self.rest.seen.steered.is_none();
        if event.always_counts() || is_new {
            self.rest.seen.steer(Steering { at: self.time, pc: self.pc, event });
        }
    }
}
