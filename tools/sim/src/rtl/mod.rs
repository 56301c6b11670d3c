//! The `rtl` engine: the Verilated SoC.

mod model;
mod serial;

use std::path::Path;

use cairn_base::{Result, interrupt};
use cairn_iss::csr::{INTERRUPT, MCAUSE};
use rom_sys::bindings::kRomBase;

use crate::log::Log;
use crate::simulator::{Hold, Pause, Simulator};
use crate::{Access, End, Memories, Options};
use model::{Debug, Model, Probes, stop};
use serial::{Receiver, Transmitter};

/// More than an interrupt takes to reach the core, or the shadow core to catch up.
const SETTLING_CYCLES: u32 = 8;

pub(crate) struct Rtl {
    model: Model,
    cycle: u64,
    fast_forward: bool,
    /// Of the last cycle.
    probes: Probes,
    receiver: Receiver,
    transmitter: Transmitter,
    /// The last instruction, and how many times in a row it has run.
    last_pc: u32,
    runs: u32,
    /// For how many more cycles an interrupt may be on its way.
    wakeful_for: u32,
    is_released: bool,
    /// For how long it has been held with nothing under way.
    held_for: Option<u32>,
}

impl Rtl {
    pub fn new(memories: &Memories, options: &Options, waveform: Option<&Path>) -> Result<Self> {
        Ok(Self {
            model: Model::new(memories, options, waveform)?,
            cycle: 0,
            fast_forward: options.fast_forward,
            probes: Probes::default(),
            receiver: Receiver::default(),
            transmitter: Transmitter::default(),
            last_pc: 0,
            runs: 0,
            wakeful_for: 0,
            is_released: false,
            held_for: None,
        })
    }

    /// Runs one cycle, and works the UART's wires.
    fn tick(&mut self, log: &mut Log) {
        self.probes = self.model.step(self.transmitter.level());
        let it = &self.probes;
        if it.uart_tx_tick
            && let Some(byte) =
                self.receiver.sample(it.uart_tx, it.uart_ticks_per_bit, it.uart_parity)
        {
            log.print(byte);
        }
        if it.uart_rx_tick {
            self.transmitter.tick();
            self.start_typing(log);
        }
    }

    fn start_typing(&mut self, log: &mut Log) {
        let it = &self.probes;
        let may_send = it.uart_listening && it.uart_has_room && !self.transmitter.is_busy();
        if may_send && let Some(byte) = log.input.next() {
            self.transmitter.send(byte, it.uart_parity.then_some(it.uart_odd));
        }
    }

    /// Whether the core is now held, and all before its next instruction has ended.
    fn apply(&mut self, hold: Hold) -> bool {
        // Before its first fetch the core has no next instruction.
        let is_out_of_reset = self.probes.next_pc >= kRomBase || self.runs != 0;
        let holds = is_out_of_reset && !self.is_released && hold.applies_to(self.probes.next_pc);
        if holds != self.held_for.is_some() {
            self.model.debug(Debug::Hold, 0, holds.into());
        }
        // A sleeping core has not yet come to the breakpoint after its `wfi`.
        let is_still =
            self.probes.drained && (!self.probes.asleep || matches!(hold, Hold::Anywhere));
        let so_far = self.held_for.filter(|_| is_still).map_or(0, |cycles| cycles + 1);
        self.held_for = holds.then_some(so_far);
        self.held_for >= Some(SETTLING_CYCLES)
    }

    fn stopped(&self) -> Option<End> {
        let Probes { stop, stop_code, trap_pc, .. } = self.probes;
        match stop {
            stop::NONE => None,
            stop::HALT => Some(End::Halted { fault: stop_code, trap_pc }),
            stop::EXIT => Some(End::Exited { status: stop_code }),
            _ => Some(End::Alert),
        }
    }

    /// How the core is stuck, if nothing in the chip will free it.
    fn stall(&mut self) -> Option<End> {
        let it = &self.probes;
        if it.issue {
            self.runs = if it.pc == self.last_pc { self.runs.saturating_add(1) } else { 1 };
            self.last_pc = it.pc;
        }
        let may_wake = it.may_wake || it.may_wake_on_input && self.transmitter.is_busy();
        self.wakeful_for =
            if may_wake { SETTLING_CYCLES } else { self.wakeful_for.saturating_sub(1) };
        match self.runs {
            // The core comes out of reset asleep.
            0 => None,
            _ if self.wakeful_for != 0 && (it.asleep || it.takes_interrupts) => None,
            _ if it.asleep => Some(End::Asleep { pc: self.last_pc }),
            // Twice is not enough: a `jalr` may overwrite its own target.
            3.. if it.issue => Some(End::Spinning { pc: self.last_pc }),
            _ => None,
        }
    }

    fn record(&mut self, log: &mut Log) -> Result<()> {
        let (it, cycle) = (&self.probes, self.cycle);
        log.count(it.phase.into(), 1, it.hash_busy, it.bignum_busy);
        if it.access {
            log.access(Access {
                cycle,
                address: it.access_addr,
                write: it.access_write,
                data: it.access_data,
                byte_enables: it.access_bytes,
                error: it.access_error,
            });
        }
        if it.returned {
            log.run.exception = None;
        }
        if it.issue { log.trace(cycle, it.pc, it.instruction) } else { Ok(()) }
    }
}

impl Simulator for Rtl {
    fn run(&mut self, until: u64, hold: Hold, log: &mut Log) -> Result<Pause> {
        while self.cycle < until {
            if self.apply(hold) {
                return Ok(Pause::Held);
            }
            if self.fast_forward {
                let cycles = self.model.run_signer(until - self.cycle - 1);
                log.count(self.probes.phase.into(), cycles, false, false);
                self.cycle += cycles;
            }
            self.tick(log);
            self.is_released &= !self.probes.begins;
            if self.probes.entered {
                log.enter(self.cycle, self.probes.fetch_addr);
            }

            let stall = self.stall().filter(|_| self.held_for.is_none());
            let it = &self.probes;
            let listens = it.may_wake_on_input && (it.asleep || it.takes_interrupts);
            let awaits_input = stall.is_some() && listens && log.input.wait();
            let end = self.stopped().or(stall.filter(|_| !awaits_input)).or(log.wanted_end());
            if let Some(end) = end {
                return Ok(Pause::Ended(end));
            }

            self.record(log)?;
            self.cycle += 1;
            if self.probes.trapped && self.csr(MCAUSE) & INTERRUPT == 0 {
                return Ok(Pause::Exception);
            }
            if awaits_input {
                self.start_typing(log);
                break;
            }
        }
        Ok(Pause::Time)
    }

    fn finish(&mut self, until: u64, log: &mut Log) {
        for _ in self.cycle..until {
            if self.probes.uart_idle || interrupt::is_pending() {
                break;
            }
            self.tick(log);
        }
    }

    fn cycle(&self) -> u64 {
        self.cycle
    }

    fn last_pc(&self) -> u32 {
        self.last_pc
    }

    fn register(&mut self, number: u8) -> u32 {
        self.model.register(number)
    }

    fn csr(&mut self, number: u32) -> u32 {
        self.model.debug(Debug::ReadCsr, number, 0)
    }

    fn physical(&mut self, address: u32) -> u32 {
        self.model.debug(Debug::Translate, address, 0)
    }

    fn sram_word(&mut self, address: u32) -> u32 {
        self.model.debug(Debug::ReadSram, address, 0)
    }

    fn release(&mut self) {
        self.is_released = true;
    }

    fn next_pc(&self) -> u32 {
        self.probes.next_pc
    }

    fn set_pc(&mut self, pc: u32) {
        self.probes.next_pc = pc & !1;
        self.model.debug(Debug::WritePc, 0, pc & !1);
    }

    fn set_register(&mut self, number: u8, value: u32) {
        self.model.set_register(number, value);
    }

    fn set_sram_word(&mut self, address: u32, value: u32) {
        self.model.debug(Debug::WriteSram, address, value);
    }
}
