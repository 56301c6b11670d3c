//! How each instruction moves taint, and when that steers the run. A branch moves none: the ROM's
//! work is to branch on the attacker's bytes.

use crate::csr::{self, MCAUSE, MEPC, MTVAL, MTVEC};
use crate::device_taint::{is_bignum_integer, takes_an_address};
use crate::instruction::{Decoded, Op, STACK_POINTER};
use crate::machine::{Machine, Transfer};
use crate::regions::{is_device, is_flash, is_sram};
use crate::steering::{Event, Steering};
use crate::tap::Tap;

impl Machine<'_> {
    /// For a word that the bus has just given: the event, if the word is tainted.
    #[inline(always)]
    fn taint_of_read(&self, Transfer { physical, source, .. }: Transfer) -> Option<Event> {
        if is_sram(physical) {
            self.sram_taint.of(physical).then_some(Event::SramLoad)
        } else if is_flash(physical) {
            self.tracking.taints_flash(physical).then_some(Event::FlashLoad)
        } else {
            let from_image = source.is_some_and(|word| self.tracking.taints_flash(word))
                || self.program.uses_layer2() && is_bignum_integer(physical);
            (from_image || self.core.taint.devices.of(physical)).then_some(Event::DeviceLoad)
        }
    }

    /// For the instruction at `pc`, which has just run. Unless it `completed`, it wrote no register.
    #[inline(always)]
    pub fn track(&mut self, pc: u32, decoded: &Decoded, completed: bool, tap: &mut impl Tap) {
        let [first, second, third] = decoded.sources.map(|n| self.core.taint.of_register(n));
        // This counts even if the access was refused, for other bytes give another address.
        if first && matches!(decoded.op, Op::Load { .. } | Op::Store { .. }) {
            self.note(pc, Event::Address, tap);
        }
        let result = match decoded.op {
            Op::Store { .. } => return self.track_store(pc, first | tap.store_taint(second), tap),
            _ if !completed => return,
            Op::Load { .. } => self.track_load(pc, tap) | first,
            Op::JumpRegister => {
                if first {
                    self.note(pc, Event::ProgramCounter, tap);
                }
                false
            }
            // The first ROM picks its slot this way, so all its boots would be steered.
            Op::SetLessThan { .. } if !self.program.uses_layer2() => false,
            Op::Mret => return self.track_jump_through(MEPC, pc, tap),
            Op::Csr(funct3) => self.track_csr(funct3, decoded.raw >> 20, first),
            _ => first | second | third,
        };
        self.core.taint.set_register(decoded.rd, result);
        if result && decoded.rd == STACK_POINTER {
            self.note(pc, Event::StackPointer, tap);
        }
    }

    #[cold]
    pub fn track_trap(&mut self, pc: u32, tap: &mut impl Tap) {
        // A tainted address in mtval has been noted already.
        self.core.taint.csrs &= !([MEPC, MCAUSE, MTVAL].map(csr::taint_bit).iter().sum::<u32>());
        self.track_jump_through(MTVEC, pc, tap);
    }

    #[inline(always)]
    fn track_load(&mut self, pc: u32, tap: &mut impl Tap) -> bool {
        let mut tainted = false;
        for transfer in self.transfers.into_iter().flatten() {
            self.residue.load_taint = tap.load_taint(self.taint_of_read(transfer));
            if let Some(event) = self.residue.load_taint {
                self.note(pc, event, tap);
                tainted = true;
            }
        }
        tainted
    }

    #[inline(always)]
    fn track_store(&mut self, pc: u32, tainted: bool, tap: &mut impl Tap) {
        for Transfer { physical, is_whole, .. } in self.transfers.into_iter().flatten() {
            if is_device(physical) {
                self.core.taint.devices.write(physical, tainted);
                if tainted && takes_an_address(physical) {
                    self.note(pc, Event::Address, tap);
                }
            } else if is_whole || tainted {
                self.sram_taint.set(physical, tainted);
            }
        }
    }

    /// Returns the taint of the value that was read.
    #[cold]
    fn track_csr(&mut self, funct3: u8, number: u32, operand: bool) -> bool {
        let (csrs, bit) = (&mut self.core.taint.csrs, csr::taint_bit(number));
        let old = *csrs & bit != 0;
        if operand {
            *csrs |= bit;
        } else if funct3 & 3 == 1 && !csr::may_be_locked(number) {
            *csrs &= !bit;
        }
        old
    }

    #[cold]
    fn track_jump_through(&mut self, number: u32, pc: u32, tap: &mut impl Tap) {
        if self.core.taint.csrs & csr::taint_bit(number) != 0 {
            self.note(pc, Event::ProgramCounter, tap);
        }
    }

    #[inline(never)]
    fn note(&mut self, pc: u32, event: Event, tap: &mut impl Tap) {
        tap.taint_event(pc, event);
        if self.tracking.counts(pc, event) {
            self.seen.steer(Steering { at: self.core.steps, pc, event });
        }
    }
}
