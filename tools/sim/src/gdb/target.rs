//! A session, as GDB reads, changes and resumes it.

use std::collections::BTreeSet;

use cairn_base::{Error, Result};
use cairn_iss::csr::{MCAUSE, MEPC};
use gdbstub::common::Signal;
use gdbstub::stub::SingleThreadStopReason;
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::singlethread::*;
use gdbstub::target::ext::breakpoints::*;
use gdbstub::target::{Target, TargetError, TargetResult};
use rom_sys::bindings::{kSramBase, kSramSizeBytes};

use super::registers::{CSRS, Ibex, Registers};
use crate::End;
use crate::session::Session;
use crate::simulator::{Hold, Pause};

pub(super) type Stop = SingleThreadStopReason<u32>;

pub(super) struct Debuggee<'s, 'a> {
    pub session: &'s mut Session<'a>,
    pub end: Option<End>,
    /// One entry for each of GDB's, which may share an address.
    breakpoints: Vec<u32>,
    /// If it is set, the core stops at its next instruction and this is why.
    stopping: Option<Stop>,
    /// Where an exception or the end came. The core itself is past there.
    shown_pc: Option<u32>,
}

/// A call to the environment is part of a program's work, and is no reason to stop.
fn signal_of_exception(cause: u32) -> Option<Signal> {
    match cause {
        2 => Some(Signal::SIGILL),
        3 => Some(Signal::SIGTRAP),
        8 | 11 => None,
        _ => Some(Signal::SIGSEGV),
    }
}

fn signal_of_end(end: End) -> Signal {
    match end {
        End::CycleLimit => Signal::SIGXCPU,
        End::Spinning { .. } | End::Asleep { .. } => Signal::SIGSTOP,
        _ => Signal::SIGABRT,
    }
}

impl<'s, 'a> Debuggee<'s, 'a> {
    pub fn new(session: &'s mut Session<'a>) -> Self {
        Self { session, end: None, breakpoints: Vec::new(), stopping: None, shown_pc: None }
    }

    /// Runs to the next instruction, and stops there.
    pub fn stop_now(&mut self, reason: Stop) -> Result<Stop> {
        self.stopping = Some(reason);
        loop {
            if let Some(stop) = self.advance()? {
                return Ok(stop);
            }
        }
    }

    /// Runs for a short while.
    pub fn advance(&mut self) -> Result<Option<Stop>> {
        if let Some(end) = self.end {
            return Ok(Some(Stop::Terminated(signal_of_end(end))));
        }
        let breakpoints: BTreeSet<_> = self.breakpoints.iter().copied().collect();
        let hold = if self.stopping.is_some() { Hold::Anywhere } else { Hold::At(&breakpoints) };
        let pause = self.session.advance(hold)?;
        let simulator = &mut self.session.simulator;
        Ok(match pause {
            Pause::Time => None,
            Pause::Held => Some(self.stopping.take().unwrap_or(Stop::Signal(Signal::SIGTRAP))),
            Pause::Exception => {
                if let Some(signal) = signal_of_exception(simulator.csr(MCAUSE)) {
                    self.stopping = Some(Stop::Signal(signal));
                    self.shown_pc = Some(simulator.csr(MEPC));
                }
                None
            }
            Pause::Ended(end) => {
                self.end = Some(end);
                self.shown_pc.get_or_insert(simulator.last_pc());
                Some(match end {
                    End::Exited { status } => Stop::Exited(status.try_into().unwrap_or(u8::MAX)),
                    End::ShowedText | End::StoppedAtEntry => Stop::Exited(0),
                    // GDB may look at the chip once more.
                    _ => Stop::Signal(signal_of_end(end)),
                })
            }
        })
    }

    fn go(&mut self, stopping: Option<Stop>) -> Result<()> {
        // After an exception the core is at its handler, where a breakpoint has not yet been met.
        if self.shown_pc.take().is_none() {
            self.session.simulator.release();
        }
        self.stopping = stopping;
        Ok(())
    }

    fn registers(&mut self) -> Registers {
        let simulator = &mut self.session.simulator;
        Registers {
            x: std::array::from_fn(|number| simulator.register(number as u8)),
            pc: self.shown_pc.unwrap_or(simulator.next_pc()),
            csrs: CSRS.map(|(_, number)| simulator.csr(number)),
        }
    }

    fn add_breakpoint(&mut self, address: u32) -> TargetResult<bool, Self> {
        self.breakpoints.push(address);
        Ok(true)
    }

    fn remove_breakpoint(&mut self, address: u32) -> TargetResult<bool, Self> {
        let place = self.breakpoints.iter().position(|&it| it == address);
        Ok(place.map(|place| self.breakpoints.swap_remove(place)).is_some())
    }
}

impl Target for Debuggee<'_, '_> {
    type Arch = Ibex;
    type Error = Error;

    fn base_ops(&mut self) -> BaseOps<'_, Ibex, Error> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Debuggee<'_, '_> {
    fn read_registers(&mut self, registers: &mut Registers) -> TargetResult<(), Self> {
        *registers = self.registers();
        Ok(())
    }

    fn write_registers(&mut self, new: &Registers) -> TargetResult<(), Self> {
        let old = self.registers();
        if new.csrs != old.csrs || self.end.is_some() {
            return Err(TargetError::NonFatal);
        }
        let simulator = &mut self.session.simulator;
        (1..).zip(&new.x[1..]).for_each(|(number, &value)| simulator.set_register(number, value));
        if new.pc != old.pc {
            simulator.set_pc(new.pc);
            self.shown_pc = None;
        }
        Ok(())
    }

    fn read_addrs(&mut self, start: u32, data: &mut [u8]) -> TargetResult<usize, Self> {
        let mut count = 0;
        for (address, byte) in (start..=u32::MAX).zip(data) {
            let Some(word) = self.session.word(address & !3) else { break };
            (*byte, count) = (word.to_le_bytes()[address as usize % 4], count + 1);
        }
        if count == 0 { Err(TargetError::NonFatal) } else { Ok(count) }
    }

    /// Only SRAM can be written, as by the core.
    fn write_addrs(&mut self, start: u32, data: &[u8]) -> TargetResult<(), Self> {
        let end = u64::from(start.wrapping_sub(kSramBase)) + data.len() as u64;
        if !data.is_empty() && (end > kSramSizeBytes.into() || self.end.is_some()) {
            return Err(TargetError::NonFatal);
        }
        let simulator = &mut self.session.simulator;
        for (&byte, address) in data.iter().zip(start..) {
            let mut bytes = simulator.sram_word(address & !3).to_le_bytes();
            bytes[address as usize % 4] = byte;
            simulator.set_sram_word(address & !3, u32::from_le_bytes(bytes));
        }
        Ok(())
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

/// GDB hands back the signal that stopped the core. The core has taken that trap already.
impl SingleThreadResume for Debuggee<'_, '_> {
    fn resume(&mut self, _: Option<Signal>) -> Result<()> {
        self.go(None)
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Debuggee<'_, '_> {
    fn step(&mut self, _: Option<Signal>) -> Result<()> {
        self.go(Some(Stop::DoneStep))
    }
}

/// Both kinds are kept here and not in memory, so they work in flash and in ROM.
impl Breakpoints for Debuggee<'_, '_> {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Debuggee<'_, '_> {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.add_breakpoint(address)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.remove_breakpoint(address)
    }
}

impl HwBreakpoint for Debuggee<'_, '_> {
    fn add_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.add_breakpoint(address)
    }

    fn remove_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.remove_breakpoint(address)
    }
}
