//! A target's control registers and traps.

use std::collections::BTreeMap;

use crate::csr::{MCAUSE, MEPC, MTVAL, MTVEC};
use crate::instruction::field;
use crate::machine::Cause;
use crate::processor::Tainted;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Trap {
    pub cause: Cause,
    /// The address, or the bits of an illegal instruction.
    pub value: u32,
    pub pc: u32,
    pub time: u64,
}

impl Trap {
    pub fn title(&self) -> &'static str {
        match self.cause {
            Cause::Fetch => "fetch",
            Cause::Illegal => "illegal instruction",
            Cause::Breakpoint => "ebreak",
            Cause::Load => "load",
            Cause::Store => "store",
            Cause::UserCall | Cause::MachineCall => "ecall",
        }
    }

    pub fn describe(&self) -> String {
        let value = self.value;
        match self.cause {
            Cause::Fetch => format!("it goes to {value:#x}, where it has no executable memory"),
            Cause::Load => format!("it reads {value:#x}, which is outside its map"),
            Cause::Store => format!("it writes {value:#x}, which is read-only or outside its map"),
            Cause::Illegal => format!("it meets the illegal instruction {value:#010x}"),
            _ => format!("it runs {}, and has no handler", self.title()),
        }
    }

    pub fn advice(&self) -> &'static str {
        match self.cause {
            Cause::Fetch => "\nAdd the memory, or list the address as `accepted`.",
            Cause::Load | Cause::Store => "\nAdd a memory or a device there.",
            Cause::Illegal => "\nCheck `isa`, and that the code is loaded.",
            _ => "",
        }
    }
}

/// Every register exists and keeps what is written, but for the counters, which count instructions.
#[derive(Clone, Default, PartialEq)]
pub(super) struct System {
    registers: BTreeMap<u32, Tainted>,
    is_in_handler: bool,
}

impl System {
    /// Gives the old value. `None` is an illegal instruction.
    pub fn access(&mut self, raw: u32, register: Tainted, time: u64) -> Option<Tainted> {
        let (number, rs1, funct3) = (raw >> 20, field(raw, 15, 5), field(raw, 12, 3));
        let (operand, taint) = if funct3 & 4 == 0 { register } else { (rs1, 0) };
        let old = match number {
            0xb00 | 0xb02 | 0xc00..=0xc02 => (time as u32, 0),
            _ => self.read(number),
        };
        let new = match (funct3 & 3, rs1) {
            (1, _) => (operand, taint),
            (_, 0) => return Some(old),
            (2, _) => (old.0 | operand, old.1 | taint),
            _ => (old.0 & !operand, old.1 | taint),
        };
        (number < 0xc00).then(|| self.registers.insert(number, new)).map(|_| old)
    }

    fn read(&self, number: u32) -> Tainted {
        self.registers.get(&number).copied().unwrap_or_default()
    }

    /// The handler's address, unless the program has set none or is in it.
    pub fn enter_handler(&mut self, trap: &Trap) -> Option<Tainted> {
        let &(vector, taint) = self.registers.get(&MTVEC).filter(|_| !self.is_in_handler)?;
        let written = [(MEPC, trap.pc), (MCAUSE, trap.cause as u32), (MTVAL, trap.value)];
        self.registers.extend(written.map(|(number, value)| (number, (value, 0))));
        self.is_in_handler = true;
        Some((vector & !3, taint))
    }

    pub fn leave_handler(&mut self) -> Tainted {
        self.is_in_handler = false;
        self.read(MEPC)
    }
}
