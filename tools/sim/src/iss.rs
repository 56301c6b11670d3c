//! The `iss` engine: the instruction simulator over the device model. An instruction takes one
//! cycle, and the engines and the UART take none.

use cairn_base::Result;
use cairn_iss::csr::{MEPC, MIE};
use cairn_iss::{DeviceAccess, Pause as Event, Program, Runner};
use cairn_model::{EXTERNAL_INTERRUPT, Stop};

use crate::log::Log;
use crate::simulator::{Hold, Pause, Simulator};
use crate::{Access, End, Memories};

/// At a time. The line loopback takes input without end.
const MAX_ECHO_BYTES: usize = 4096;

pub(crate) struct Iss<'a> {
    runner: Runner<'a>,
    is_released: bool,
}

impl<'a> Iss<'a> {
    pub fn new(program: &'a Program, memories: &Memories) -> Result<Self> {
        let runner = Runner::new(program, memories.flash(), &memories.otp())?;
        Ok(Self { runner, is_released: false })
    }

    fn work_the_uart(&mut self, log: &mut Log) {
        let chip = self.runner.chip();
        while chip.wants_input()
            && chip.console().len() < MAX_ECHO_BYTES
            && let Some(byte) = log.input.next()
        {
            chip.take_input(byte);
        }
        for byte in chip.take_console() {
            log.print(byte);
        }
    }

    /// Runs until `until` or the next event, and logs the instructions.
    fn advance(&mut self, until: u64, log: &mut Log) -> Result<Event> {
        let (start, instructions) = (self.cycle(), self.runner.instructions());
        let phase = self.runner.chip().devices().phase();
        let event = self.runner.run(until);
        log.count(phase, self.cycle() - start, false, false);
        if self.runner.instructions() != instructions {
            self.is_released = false;
            let (pc, bits) = self.runner.last_instruction();
            log.trace(start, pc, bits)?;
        }
        Ok(event)
    }

    /// The core will do nothing more unless it is interrupted.
    fn idle(&mut self, end: End, until: u64, log: &mut Log) -> Option<Pause> {
        let enabled = self.csr(MIE);
        let runner = &mut self.runner;
        if !runner.is_asleep() && !runner.takes_interrupts() {
            return Some(Pause::Ended(end));
        }
        if runner.chip().interrupts() & enabled != 0 {
            return None;
        }
        if let Some(clocks) = runner.clocks_to_interrupt() {
            let clocks = clocks.min(until.saturating_sub(runner.clock()));
            log.count(runner.chip().devices().phase(), clocks, false, false);
            runner.wait(clocks);
            return None;
        }
        let listens = enabled & EXTERNAL_INTERRUPT != 0 && runner.chip().wants_input();
        Some(if listens && log.input.wait() { Pause::Time } else { Pause::Ended(end) })
    }

    fn stopped(&mut self) -> End {
        match self.runner.chip().devices().stop() {
            Some(Stop::Halt(fault)) => End::Halted { fault, trap_pc: self.csr(MEPC) },
            Some(Stop::Exit(status)) => End::Exited { status },
            None => End::Alert,
        }
    }
}

impl Simulator for Iss<'_> {
    fn run(&mut self, until: u64, hold: Hold, log: &mut Log) -> Result<Pause> {
        let sees_each_instruction = log.is_tracing() || !matches!(hold, Hold::Never);
        self.work_the_uart(log);
        while self.cycle() < until {
            // A sleeping core has not yet come to the breakpoint after its `wfi`.
            let is_there = !self.runner.is_asleep() || matches!(hold, Hold::Anywhere);
            if is_there && !self.is_released && hold.applies_to(self.next_pc()) {
                return Ok(Pause::Held);
            }
            let cycle = self.cycle();
            let event = self.advance(if sees_each_instruction { cycle + 1 } else { until }, log)?;
            let pc = self.last_pc();
            let pause = match event {
                Event::Time | Event::Interrupted | Event::Woke => None,
                Event::Entered(address) => {
                    log.enter(self.cycle(), address);
                    None
                }
                Event::Device(DeviceAccess { address, write, data }) => {
                    let cycle = self.cycle() - 1;
                    log.access(Access {
                        cycle,
                        address,
                        write,
                        data,
                        byte_enables: 15,
                        error: false,
                    });
                    self.work_the_uart(log);
                    None
                }
                Event::Returned => {
                    log.run.exception = None;
                    None
                }
                Event::Exception => Some(Pause::Exception),
                Event::Asleep => self.idle(End::Asleep { pc }, until, log),
                Event::Spinning => self.idle(End::Spinning { pc }, until, log),
                Event::Stopped | Event::Alert => Some(Pause::Ended(self.stopped())),
            };
            if let Some(pause) = pause.or(log.wanted_end().map(Pause::Ended)) {
                return Ok(pause);
            }
        }
        Ok(Pause::Time)
    }

    fn finish(&mut self, _: u64, _: &mut Log) {}

    fn cycle(&self) -> u64 {
        self.runner.clock()
    }

    fn last_pc(&self) -> u32 {
        self.runner.last_instruction().0
    }

    fn register(&mut self, number: u8) -> u32 {
        self.runner.register(number)
    }

    fn csr(&mut self, number: u32) -> u32 {
        self.runner.csr(number).expect("the core has this CSR")
    }

    fn physical(&mut self, address: u32) -> u32 {
        self.runner.physical(address)
    }

    fn sram_word(&mut self, address: u32) -> u32 {
        self.runner.chip().sram_word(address).expect("it is in SRAM").get()
    }

    fn release(&mut self) {
        self.is_released = true;
    }

    fn next_pc(&self) -> u32 {
        self.runner.pc()
    }

    fn set_pc(&mut self, pc: u32) {
        self.runner.set_pc(pc);
    }

    fn set_register(&mut self, number: u8, value: u32) {
        self.runner.set_register(number, value);
    }

    fn set_sram_word(&mut self, address: u32, value: u32) {
        self.runner.chip().sram_word(address).expect("it is in SRAM").set(value);
    }
}
