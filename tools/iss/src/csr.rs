//! The control registers that can change a run. The others exist, and read as zero.

use cairn_model::{EXTERNAL_INTERRUPT, SOFTWARE_INTERRUPT, TIMER_INTERRUPT};
use rom_sys::bindings::kRomBase;

use crate::pmp::{EXECUTE, Pmp};

pub const MSTATUS: u32 = 0x300;
const MISA: u32 = 0x301;
pub const MIE: u32 = 0x304;
pub const MTVEC: u32 = 0x305;
pub const MSCRATCH: u32 = 0x340;
pub const MEPC: u32 = 0x341;
pub const MCAUSE: u32 = 0x342;
pub const MTVAL: u32 = 0x343;
pub const MIP: u32 = 0x344;
const PMPCFG: u32 = 0x3a0;
const LAST_PMPCFG: u32 = 0x3a3;
const PMPADDR: u32 = 0x3b0;
const LAST_PMPADDR: u32 = 0x3bf;
const MSECCFG: u32 = 0x747;
const MCYCLE: u32 = 0xb00;
const MINSTRET: u32 = 0xb02;
const MCYCLEH: u32 = 0xb80;
const MINSTRETH: u32 = 0xb82;
const MARCHID: u32 = 0xf12;

/// In `mcause`.
pub const INTERRUPT: u32 = 1 << 31;

// In `mstatus`.
const INTERRUPTS_ON: u32 = 1 << 3;
const INTERRUPTS_WERE_ON: u32 = 1 << 7;
pub(crate) const PREVIOUS_MODE_MACHINE: u32 = 3 << 11;
const MODIFY_PRIVILEGE: u32 = 1 << 17;
const TIMEOUT_WAIT: u32 = 1 << 21;

/// RV32IMC with user mode, and with extensions that are not standard.
const IBEX_ISA: u32 = 0x4090_1104;
const IBEX_ARCHITECTURE: u32 = 22;
const FAST_INTERRUPTS: u32 = 0x7fff << 16;

/// A bit of its own for each register that keeps what is written to it.
pub(crate) fn taint_bit(number: u32) -> u32 {
    let others = [MSTATUS, MTVEC, MSCRATCH, MEPC, MCAUSE, MSECCFG, MIE, MTVAL];
    let counters = [MCYCLE, MCYCLEH, MINSTRET, MINSTRETH];
    let pmp = (PMPCFG..=LAST_PMPCFG).chain(PMPADDR..=LAST_PMPADDR);
    let mut kept = others.into_iter().chain(counters).chain(pmp);
    kept.position(|it| it == number).map_or(0, |index| 1 << index)
}

/// Whether a write may leave some of the old value.
pub(crate) fn may_be_locked(number: u32) -> bool {
    matches!(number, PMPCFG..=LAST_PMPADDR | MSECCFG)
}

/// What the registers show that is not theirs.
#[derive(Clone, Copy)]
pub(crate) struct Outside {
    pub cycles: u64,
    pub instructions: u64,
    pub interrupts: u32,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Csrs {
    pub pmp: Pmp,
    pub in_machine_mode: bool,
    pub enabled_interrupts: u32,
    status: u32,
    in_exception: bool,
    vector: u32,
    scratch: u32,
    trap_pc: u32,
    cause: u32,
    trap_value: u32,
    /// What writes have added to `mcycle` and to `minstret`.
    counter_offsets: [u64; 2],
}

impl Csrs {
    pub fn at_reset() -> Self {
        Self {
            pmp: Pmp::at_reset(),
            in_machine_mode: true,
            enabled_interrupts: 0,
            status: INTERRUPTS_WERE_ON,
            in_exception: false,
            vector: kRomBase,
            scratch: 0,
            trap_pc: 0,
            cause: 0,
            trap_value: 0,
            counter_offsets: [0; 2],
        }
    }

    /// Which counter it is, that counter's value, and where the register starts in it.
    fn counter(&self, number: u32, outside: Outside) -> (usize, u64, u32) {
        let which = usize::from(matches!(number, MINSTRET | MINSTRETH));
        let count = [outside.cycles, outside.instructions][which];
        (which, count.wrapping_add(self.counter_offsets[which]), 32 * u32::from(number >= MCYCLEH))
    }

    /// As machine mode sees it. `None` is an illegal instruction.
    pub fn read(&self, number: u32, outside: Outside) -> Option<u32> {
        Some(match number {
            MSTATUS => self.status,
            MISA => IBEX_ISA,
            MIE => self.enabled_interrupts,
            MTVEC => self.vector | 1,
            MSCRATCH => self.scratch,
            MEPC => self.trap_pc,
            MCAUSE => self.cause,
            MTVAL => self.trap_value,
            MIP => outside.interrupts,
            PMPCFG..=LAST_PMPCFG => {
                u32::from_le_bytes(self.pmp.config.as_chunks().0[(number - PMPCFG) as usize])
            }
            PMPADDR..=LAST_PMPADDR => self.pmp.address[(number - PMPADDR) as usize],
            MSECCFG => self.pmp.security,
            MCYCLE | MCYCLEH | MINSTRET | MINSTRETH => {
                let (_, count, shift) = self.counter(number, outside);
                (count >> shift) as u32
            }
            MARCHID => IBEX_ARCHITECTURE,
            0x306 | 0x30a | 0x310 | 0x31a | 0x320 | 0x323..=0x33f => 0,
            0x5a8 | 0x757 | 0x7a0..=0x7a3 | 0x7a8 | 0x7aa | 0x7c0 | 0x7c1 => 0,
            0xb03..=0xb1f | 0xb83..=0xb9f | 0xf11 | 0xf13..=0xf15 => 0,
            _ => return None,
        })
    }

    /// Only for a register that can be read.
    pub fn write(&mut self, number: u32, value: u32, outside: Outside) -> Option<()> {
        match number {
            MSTATUS => {
                let is_machine = !value & PREVIOUS_MODE_MACHINE == 0;
                let kept = INTERRUPTS_ON | INTERRUPTS_WERE_ON | MODIFY_PRIVILEGE | TIMEOUT_WAIT;
                self.status = value & kept | (u32::from(is_machine) * PREVIOUS_MODE_MACHINE);
            }
            MIE => {
                self.enabled_interrupts = value
                    & (SOFTWARE_INTERRUPT | TIMER_INTERRUPT | EXTERNAL_INTERRUPT | FAST_INTERRUPTS)
            }
            MTVEC => self.vector = value & !0xff,
            MSCRATCH => self.scratch = value,
            MEPC => self.trap_pc = value & !1,
            // Ibex's own interrupts have every bit set above their number.
            MCAUSE => self.cause = [0, 0, INTERRUPT, !0x1f][value as usize >> 30] | value & 0x1f,
            MTVAL => self.trap_value = value,
            PMPCFG..=LAST_PMPCFG => self.pmp.write_config((number - PMPCFG) as usize, value),
            PMPADDR..=LAST_PMPADDR => self.pmp.write_address((number - PMPADDR) as usize, value),
            MSECCFG => self.pmp.write_security(value),
            MCYCLE | MCYCLEH | MINSTRET | MINSTRETH => {
                let (which, count, shift) = self.counter(number, outside);
                let new = count & !(u64::from(u32::MAX) << shift) | u64::from(value) << shift;
                let offset = &mut self.counter_offsets[which];
                *offset = offset.wrapping_add(new.wrapping_sub(count));
            }
            0xc00.. => return None,
            _ => {}
        }
        Some(())
    }

    /// Whether ePMP gives these bytes all of `rights`, in the mode that each would be asked in.
    pub fn allows(&self, address: u32, bytes: u32, rights: u8) -> bool {
        let data_is_machines = match self.status & MODIFY_PRIVILEGE {
            0 => self.in_machine_mode,
            _ => self.status & PREVIOUS_MODE_MACHINE != 0,
        };
        [(rights & EXECUTE, self.in_machine_mode), (rights & !EXECUTE, data_is_machines)]
            .into_iter()
            .all(|(rights, mode)| rights == 0 || self.pmp.allows_in(mode, address, bytes, rights))
    }

    pub fn takes_interrupts(&self) -> bool {
        self.status & INTERRUPTS_ON != 0 || !self.in_machine_mode
    }

    pub fn may_sleep(&self) -> bool {
        self.in_machine_mode || self.status & TIMEOUT_WAIT == 0
    }

    /// The handler's address, or `None` for an exception within an exception.
    pub fn trap(&mut self, pc: u32, cause: u32, value: u32) -> Option<u32> {
        (self.trap_pc, self.cause, self.trap_value) = (pc, cause, value);
        let was_machine = std::mem::replace(&mut self.in_machine_mode, true);
        self.status = self.status & (MODIFY_PRIVILEGE | TIMEOUT_WAIT)
            | (u32::from(self.status & INTERRUPTS_ON != 0) * INTERRUPTS_WERE_ON)
            | (u32::from(was_machine) * PREVIOUS_MODE_MACHINE);
        if cause & INTERRUPT != 0 {
            return Some(self.vector + 4 * (cause & !INTERRUPT));
        }
        (!std::mem::replace(&mut self.in_exception, true)).then_some(self.vector)
    }

    pub fn leave_trap(&mut self) -> u32 {
        self.in_machine_mode = self.status & PREVIOUS_MODE_MACHINE != 0;
        let kept = TIMEOUT_WAIT | (u32::from(self.in_machine_mode) * MODIFY_PRIVILEGE);
        self.status = self.status & kept
            | (u32::from(self.status & INTERRUPTS_WERE_ON != 0) * INTERRUPTS_ON)
            | INTERRUPTS_WERE_ON;
        self.in_exception = false;
        self.trap_pc
    }
}
