//! Runs with one fault each, from the run with none.

use std::ops::Range;

use cairn_base::Result;
use cairn_model::Guards;
use rom_sys::Otp;

use crate::ending::Ending;
use crate::fault::{Change, Effect, Fault, Wire};
use crate::machine::{Machine, Stop};
use crate::program::Program;
use crate::recording::{MAX_STEPS, Recording};
use crate::steering::Baseline;
use crate::step::{Step, Tracer};
use crate::tap::Injector;
use crate::tracking::Tracking;

/// A run hangs if it takes this much more than four times the run with no fault. That leaves room
/// for a boot of both slots, or for a stray loop to run over the whole of SRAM.
const SPARE_STEPS: u64 = 1_000_000;

/// A boot with no fault, through the second stage if flash holds it.
pub fn boot(program: &Program, flash: &[u8], otp: &Otp) -> Result<Ending> {
    let mut machine = Machine::new(program, flash, otp, Guards::ALL, Tracking::off())?;
    let stop = machine.run_to(MAX_STEPS).err().unwrap_or(Stop::Hang);
    Ok(machine.ending(stop))
}

pub struct Iss<'a> {
    recording: Recording,
    reset: Machine<'a>,
    /// The fault-free run, as far as the last fault. Faults come in order, so it seldom goes back.
    walker: Machine<'a>,
    faulted: Machine<'a>,
}

impl<'a> Iss<'a> {
    /// Flash outside `clean_flash` is tainted. With `None`, nothing is.
    pub fn new(
        program: &'a Program,
        flash: &[u8],
        otp: &Otp,
        guards: Guards,
        clean_flash: Option<Vec<Range<u32>>>,
    ) -> Result<Self> {
        let tracking = clean_flash.map_or_else(Tracking::off, Tracking::new);
        let machine = || Machine::new(program, flash, otp, guards, tracking.clone());
        let (reset, walker, mut faulted) = (machine()?, machine()?, machine()?);
        Ok(Self { recording: Recording::new(&mut faulted, &reset)?, reset, walker, faulted })
    }

    pub fn steps(&self) -> &[Step] {
        &self.recording.steps
    }

    pub fn fault_free(&self) -> &Ending {
        &self.recording.ending
    }

    /// What this scenario adds to a campaign's baseline.
    pub fn taint_events(&self) -> &Baseline {
        &self.recording.taint_events
    }

    /// From now on, any other event steers a faulted run.
    pub fn compare_with(&mut self, baseline: &Baseline) {
        self.faulted.tracking.compare_with(baseline);
    }

    pub fn run(&mut self, fault: &Fault) -> Ending {
        let result = self.inject(fault, &mut |_| {}).and_then(|()| self.run_until_it_rejoins());
        match result {
            Ok(()) => self.recording.ending.rejoined(self.faulted.seen.clone()),
            Err(stop) => self.faulted.ending(stop),
        }
    }

    /// Runs to the end with no short cut, and shows each instruction from the fault on.
    pub fn trace(&mut self, fault: &Fault, tracer: Tracer) -> Ending {
        let mut result = self.inject(fault, tracer);
        while result.is_ok() && self.faulted.core.steps < self.step_limit() {
            tracer((self.faulted.core.steps, self.faulted.core.pc));
            result = self.faulted.step(&mut ());
        }
        self.faulted.ending(result.err().unwrap_or(Stop::Hang))
    }

    fn step_limit(&self) -> u64 {
        4 * self.recording.steps.len() as u64 + SPARE_STEPS
    }

    fn inject(&mut self, fault: &Fault, tracer: Tracer) -> std::result::Result<(), Stop> {
        if self.walker.core.steps > fault.at {
            self.walker.restore(&self.reset);
        }
        self.walker.run_to(fault.at)?;
        let machine = &mut self.faulted;
        machine.restore(&self.walker);

        let mut injector = Injector::new(&fault.effect, machine.physical(machine.core.pc));
        let mut last_pc = machine.core.pc;
        match fault.effect {
            Effect::Register { number, change } => {
                let register = &mut machine.core.x[usize::from(number)];
                *register = change.apply(*register);
                if matches!(change, Change::Zeros | Change::Ones) {
                    machine.core.taint.set_register(number, false);
                }
            }
            Effect::Memory { address, bit } => machine.flip(address, bit),
            // The wrong word is run to its end, unless something in it jumps.
            Effect::Bus { wire: Wire::FetchAddress(word), .. } => {
                last_pc = (last_pc | 2) + 4 * word
            }
            _ => {}
        }
        loop {
            let pc = machine.core.pc;
            tracer((machine.core.steps, pc));
            machine.step(&mut injector)?;
            if !(pc + 2..=last_pc).contains(&machine.core.pc) {
                return Ok(());
            }
        }
    }

    /// The checkpoints that it tries grow further apart, for most runs rejoin soon or never.
    fn run_until_it_rejoins(&mut self) -> std::result::Result<(), Stop> {
        let Recording { checkpoints, spacing, usage, .. } = &self.recording;
        // A flipped word of the ROM is live state until it has been read for the last time.
        let last_read = self.faulted.rom.flipped().and_then(|word| usage.rom.get(&word)?.last());
        let (mut next, mut stride) = (self.faulted.core.steps.div_ceil(*spacing) as usize, 1);
        while let Some(checkpoint) = checkpoints.get(next) {
            self.faulted.run_to(checkpoint.core.steps)?;
            if last_read < Some(checkpoint.core.steps) && checkpoint.matches(&self.faulted) {
                return Ok(());
            }
            (next, stride) = match self.faulted.leap(&self.recording, next) {
                same if same == next => (next + stride, (2 * stride).min(32)),
                later => (later + 1, 1),
            };
        }
        self.faulted.run_to(self.step_limit())?;
        Err(Stop::Hang)
    }
}
