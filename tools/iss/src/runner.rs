//! Runs the ROM and then its firmware, with time and interrupts, and with no fault or taint.

use cairn_base::Result;
use cairn_model::{Chip, EXTERNAL_INTERRUPT, Guards, SOFTWARE_INTERRUPT, TIMER_INTERRUPT};
use rom_sys::Otp;
use rom_sys::bindings::{kControlBase, kGateBase};

use crate::csr::{INTERRUPT, MSTATUS, PREVIOUS_MODE_MACHINE};
use crate::decode::decode;
use crate::instruction::{Decoded, Op};
use crate::machine::{Break, Machine, Stop};
use crate::program::Program;
use crate::regions::is_device;
use crate::tracking::Tracking;

const CACHED_INSTRUCTIONS: usize = 1 << 15;

/// Why [`Runner::run`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Time,
    /// The gate has let a stage start, at this physical address. Its first instruction is next.
    Entered(u32),
    Device(DeviceAccess),
    Woke,
    Interrupted,
    Exception,
    /// An `mret`.
    Returned,
    /// Only an interrupt takes it further, for it has run `wfi`.
    Asleep,
    /// The same, for an instruction that jumps to itself.
    Spinning,
    /// The control block says why.
    Stopped,
    Alert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeviceAccess {
    pub address: u32,
    pub write: bool,
    pub data: u32,
}

/// An instruction that could be fetched from `pc`, and still can while `epoch` lasts.
#[derive(Clone, Copy)]
struct Fetched {
    pc: u32,
    epoch: u64,
    decoded: Decoded,
}

pub struct Runner<'a> {
    machine: Machine<'a>,
    fetched: Box<[Fetched]>,
    /// Grows when ePMP, the mode, a window or the gate may have changed.
    epoch: u64,
    /// How far the devices' time has come.
    devices_clock: u64,
    is_asleep: bool,
    /// The address and the bits of the last instruction that began.
    last: (u32, u32),
    /// How many times in a row that one has led back to itself.
    repeats: u32,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, flash: &[u8], otp: &Otp) -> Result<Self> {
        let mut machine = Machine::new(program, flash, otp, Guards::ALL, Tracking::off())?;
        machine.runs_firmware = true;
        let nothing = Fetched { pc: 0, epoch: 0, decoded: Decoded::bare(Op::Illegal) };
        Ok(Self {
            last: (machine.core.pc, 0),
            machine,
            fetched: vec![nothing; CACHED_INSTRUCTIONS].into(),
            epoch: 1,
            devices_clock: 0,
            is_asleep: false,
            repeats: 0,
        })
    }

    /// One for each instruction, and those spent waiting.
    #[inline]
    pub fn clock(&self) -> u64 {
        self.machine.core.steps + self.machine.core.idle_clocks
    }

    /// Runs until the clock is `until`, unless something happens first.
    pub fn run(&mut self, until: u64) -> Pause {
        self.catch_up();
        let csrs = &self.machine.core.csrs;
        let pending = self.machine.chip.interrupts() & csrs.enabled_interrupts;
        if self.is_asleep {
            self.is_asleep = pending == 0;
            return if self.is_asleep { Pause::Asleep } else { Pause::Woke };
        }
        let urgent = [EXTERNAL_INTERRUPT, SOFTWARE_INTERRUPT, TIMER_INTERRUPT]
            .into_iter()
            .find(|line| pending & line != 0 && csrs.takes_interrupts());
        if let Some(line) = urgent {
            return self.interrupt(line.trailing_zeros());
        }

        let next = self.clocks_to_interrupt().unwrap_or(u64::MAX);
        for _ in 0..next.min(until.saturating_sub(self.clock())) {
            if let Some(pause) = self.step() {
                return pause;
            }
        }
        Pause::Time
    }

    /// Until time alone may raise an interrupt that `mie` allows.
    pub fn clocks_to_interrupt(&mut self) -> Option<u64> {
        self.catch_up();
        let wanted = self.machine.core.csrs.enabled_interrupts;
        self.machine.chip.clocks_to_interrupt(wanted).map(|clocks| clocks.max(1))
    }

    /// Lets time pass with no instruction.
    pub fn wait(&mut self, clocks: u64) {
        self.machine.core.idle_clocks += clocks;
    }

    fn catch_up(&mut self) {
        let now = self.clock();
        self.machine.chip.advance(now - std::mem::replace(&mut self.devices_clock, now));
    }

    fn interrupt(&mut self, number: u32) -> Pause {
        let core = &mut self.machine.core;
        let was_machine = core.csrs.in_machine_mode;
        core.pc = core.csrs.trap(core.pc, INTERRUPT | number, 0).expect("it is no exception");
        core.review_rights();
        self.epoch += u64::from(!was_machine);
        match self.machine.show_monitor(&Decoded::bare(Op::Illegal), 0, true) {
            Ok(()) => Pause::Interrupted,
            Err(_) => Pause::Alert,
        }
    }

    #[inline(always)]
    fn step(&mut self) -> Option<Pause> {
        let pc = self.machine.core.pc;
        let Fetched { pc: cached, epoch, decoded } =
            self.fetched[pc as usize / 2 % CACHED_INSTRUCTIONS];
        if (cached, epoch) != (pc, self.epoch) {
            return self.fetch_and_run();
        }
        self.execute(&decoded)
    }

    #[inline(never)]
    fn fetch_and_run(&mut self) -> Option<Pause> {
        let pc = self.machine.core.pc;
        let was_running = self.machine.chip.devices().gate().is_running();
        let decoded = match self.machine.fetch(&mut ()) {
            Ok(raw) => decode(raw),
            Err(reason) => {
                self.last = (pc, 0);
                let result = self.machine.fail_fetch(reason, &mut ());
                return Some(self.after_break(result));
            }
        };
        if !was_running && self.machine.chip.devices().gate().is_running() {
            return Some(Pause::Entered(self.machine.physical(pc)));
        }
        self.fetched[pc as usize / 2 % CACHED_INSTRUCTIONS] =
            Fetched { pc, epoch: self.epoch, decoded };
        self.execute(&decoded)
    }

    #[inline(always)]
    fn execute(&mut self, decoded: &Decoded) -> Option<Pause> {
        let core = &self.machine.core;
        let pc = core.pc;
        let address = core.x[usize::from(decoded.sources[0])].wrapping_add(decoded.immediate);
        self.last = (pc, decoded.raw);
        let is_plain = match decoded.op {
            Op::Load { .. } | Op::Store { .. } => {
                !is_device(address) || !is_device(self.machine.physical(address))
            }
            Op::Csr(_) | Op::Mret | Op::Wfi => false,
            _ => true,
        };
        if !is_plain {
            return Some(self.execute_with_effects(decoded, address));
        }
        if let Err(pause) = self.complete(decoded, address) {
            return Some(pause);
        }
        // Once is not enough: a `jalr` may overwrite its own target.
        self.repeats = if self.machine.core.pc == pc { self.repeats.min(1) + 1 } else { 0 };
        (self.repeats == 2).then_some(Pause::Spinning)
    }

    #[inline(always)]
    fn complete(&mut self, decoded: &Decoded, address: u32) -> std::result::Result<(), Pause> {
        let machine = &mut self.machine;
        let result = machine.execute(decoded, &mut ());
        let trapped = matches!(result, Err(Break::Trap(_)));
        machine.show_monitor(decoded, address, trapped).map_err(|_| Pause::Alert)?;
        let retired = machine.retire(result, decoded.raw, &mut ());
        result.map_err(|_| self.after_break(retired))
    }

    #[cold]
    fn after_break(&mut self, retired: std::result::Result<(), Stop>) -> Pause {
        // A handler runs in machine mode. Only a trap from there leaves every right as it was.
        let status = self.csr(MSTATUS).expect("the core has it");
        self.epoch += u64::from(status & PREVIOUS_MODE_MACHINE == 0);
        match retired {
            Ok(()) => Pause::Exception,
            Err(Stop::Halted(_)) => Pause::Stopped,
            Err(_) => Pause::Alert,
        }
    }

    /// An instruction that may need the time, or may change what is pending or what can be fetched.
    #[inline(never)]
    fn execute_with_effects(&mut self, decoded: &Decoded, address: u32) -> Pause {
        self.catch_up();
        let stored = self.register(decoded.sources[1]);
        let rights = |it: &Self| {
            let csrs = &it.machine.core.csrs;
            (csrs.pmp.clone(), csrs.in_machine_mode)
        };
        let before = rights(self);
        if let Err(pause) = self.complete(decoded, address) {
            return pause;
        }
        self.epoch += u64::from(before != rights(self));
        self.repeats = 0;
        match decoded.op {
            Op::Load { .. } => Pause::Device(DeviceAccess {
                address,
                write: false,
                data: self.register(decoded.rd),
            }),
            Op::Store { .. } => {
                self.epoch += u64::from([kControlBase, kGateBase].contains(&(address & !0xfff)));
                Pause::Device(DeviceAccess { address, write: true, data: stored })
            }
            Op::Mret => Pause::Returned,
            _ => {
                self.is_asleep = matches!(decoded.op, Op::Wfi);
                Pause::Time
            }
        }
    }
}

/// For a host and a debugger.
impl Runner<'_> {
    pub fn chip(&mut self) -> &mut Chip {
        &mut self.machine.chip
    }

    pub fn pc(&self) -> u32 {
        self.machine.core.pc
    }

    pub fn set_pc(&mut self, pc: u32) {
        (self.machine.core.pc, self.is_asleep) = (pc & !1, false);
    }

    /// The address and the bits of the last instruction that began.
    pub fn last_instruction(&self) -> (u32, u32) {
        self.last
    }

    pub fn instructions(&self) -> u64 {
        self.machine.core.steps
    }

    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    pub fn register(&self, number: u8) -> u32 {
        self.machine.core.x[usize::from(number)]
    }

    pub fn set_register(&mut self, number: u8, value: u32) {
        self.machine.core.x[usize::from(number)] = if number == 0 { 0 } else { value };
    }

    pub fn csr(&self, number: u32) -> Option<u32> {
        self.machine.core.csrs.read(number, self.machine.outside())
    }

    pub fn takes_interrupts(&self) -> bool {
        self.machine.core.csrs.takes_interrupts()
    }

    pub fn physical(&self, address: u32) -> u32 {
        self.machine.physical(address)
    }
}
