//! The control registers that can change a boot. The others exist, and read as zero.

use rom_sys::bindings::kRomBase;

use crate::pmp::Pmp;

const MSTATUS: u32 = 0x300;
pub(crate) const MTVEC: u32 = 0x305;
const MSCRATCH: u32 = 0x340;
pub(crate) const MEPC: u32 = 0x341;
pub(crate) const MCAUSE: u32 = 0x342;
const PMPCFG: u32 = 0x3a0;
const LAST_PMPCFG: u32 = 0x3a3;
const PMPADDR: u32 = 0x3b0;
const LAST_PMPADDR: u32 = 0x3bf;
const MSECCFG: u32 = 0x747;

const PREVIOUS_MODE_MACHINE: u32 = 3 << 11;

/// A bit of its own for each register that keeps what is written to it.
pub(crate) fn taint_bit(number: u32) -> u32 {
    let others = [MSTATUS, MTVEC, MSCRATCH, MEPC, MCAUSE, MSECCFG];
    let mut kept = others.into_iter().chain(PMPCFG..=LAST_PMPCFG).chain(PMPADDR..=LAST_PMPADDR);
    kept.position(|it| it == number).map_or(0, |index| 1 << index)
}

/// Whether a write may leave some of the old value.
pub(crate) fn may_be_locked(number: u32) -> bool {
    matches!(number, PMPCFG..=LAST_PMPADDR | MSECCFG)
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Csrs {
    pub pmp: Pmp,
    pub in_machine_mode: bool,
    returns_to_machine_mode: bool,
    in_trap: bool,
    vector: u32,
    scratch: u32,
    trap_pc: u32,
    cause: u32,
}

impl Csrs {
    pub fn at_reset() -> Self {
        Self {
            pmp: Pmp::at_reset(),
            in_machine_mode: true,
            returns_to_machine_mode: false,
            in_trap: false,
            vector: kRomBase,
            scratch: 0,
            trap_pc: 0,
            cause: 0,
        }
    }

    /// `None` is an illegal instruction.
    pub fn read(&self, number: u32) -> Option<u32> {
        let value = match number {
            MSTATUS => u32::from(self.returns_to_machine_mode) * PREVIOUS_MODE_MACHINE,
            MTVEC => self.vector | 1,
            MSCRATCH => self.scratch,
            MEPC => self.trap_pc,
            MCAUSE => self.cause,
            PMPCFG..=LAST_PMPCFG => {
                u32::from_le_bytes(self.pmp.config.as_chunks().0[(number - PMPCFG) as usize])
            }
            PMPADDR..=LAST_PMPADDR => self.pmp.address[(number - PMPADDR) as usize],
            MSECCFG => self.pmp.security,
            0x301 | 0x304 | 0x306 | 0x30a | 0x310 | 0x31a | 0x320 | 0x323..=0x33f => 0,
            0x343 | 0x344 | 0x5a8 | 0x757 | 0x7a0..=0x7a3 | 0x7a8 | 0x7aa | 0x7c0 | 0x7c1 => 0,
            0xb00 | 0xb02..=0xb1f | 0xb80 | 0xb82..=0xb9f | 0xf11..=0xf15 => 0,
            _ => return None,
        };
        self.in_machine_mode.then_some(value)
    }

    /// Only for a register that can be read.
    pub fn write(&mut self, number: u32, value: u32) -> Option<()> {
        match number {
            MSTATUS => self.returns_to_machine_mode = !value & PREVIOUS_MODE_MACHINE == 0,
            MTVEC => self.vector = value & !0xff,
            MSCRATCH => self.scratch = value,
            MEPC => self.trap_pc = value & !1,
            MCAUSE => self.cause = value & 0x1f,
            PMPCFG..=LAST_PMPCFG => self.pmp.write_config((number - PMPCFG) as usize, value),
            PMPADDR..=LAST_PMPADDR => self.pmp.write_address((number - PMPADDR) as usize, value),
            MSECCFG => self.pmp.write_security(value),
            0xc00.. => return None,
            _ => {}
        }
        Some(())
    }

    /// The handler's address, or `None` for a trap within a trap.
    pub fn trap(&mut self, pc: u32, cause: u32) -> Option<u32> {
        (self.trap_pc, self.cause) = (pc, cause);
        self.returns_to_machine_mode = std::mem::replace(&mut self.in_machine_mode, true);
        (!std::mem::replace(&mut self.in_trap, true)).then_some(self.vector)
    }

    pub fn leave_trap(&mut self) -> u32 {
        self.in_machine_mode = std::mem::take(&mut self.returns_to_machine_mode);
        self.in_trap = false;
        self.trap_pc
    }
}
