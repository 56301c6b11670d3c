//! Cairn's chip, as a machine that takes faults.

use std::ops::Range;

use cairn_base::Result;
use cairn_model::{Devices, Guards};
use rom_sys::Otp;

use crate::csr::Csrs;
use crate::ending::{Ending, Seen};
use crate::injection::{Iss, Runs};
use crate::machine::{Machine, Stop};
use crate::processor::{Damage, Processor, Residue, Tainted};
use crate::program::Program;
use crate::recording::{MAX_STEPS, Recording};
use crate::regions::{is_flash, is_sram};
use crate::steering::Baseline;
use crate::step::{Step, unless_empty};
use crate::taint::Taint;
use crate::tap::Tap;
use crate::tracking::Tracking;

/// A boot with no fault, through the second stage if flash holds it.
pub fn boot(program: &Program, flash: &[u8], otp: &Otp) -> Result<Ending> {
    let mut machine = Machine::new(program, flash, otp, Guards::ALL, Tracking::off())?;
    let stop = machine.run_to(MAX_STEPS).err().unwrap_or(Stop::Hang);
    Ok(machine.ending(stop))
}

/// Flash outside `clean_flash` is tainted. With `None`, nothing is.
pub fn on_chip<'a>(
    program: &'a Program,
    flash: &[u8],
    otp: &Otp,
    guards: Guards,
    clean_flash: Option<Vec<Range<u32>>>,
) -> Result<Box<dyn Iss + 'a>> {
    let tracking = clean_flash.map_or_else(Tracking::off, Tracking::new);
    let new = || Machine::new(program, flash, otp, guards, tracking.clone());
    let mut machines = [new()?, new()?, new()?, new()?, new()?];
    let [reset, .., spare] = &mut machines;
    let fault_free = Recording::of(spare, reset)?;
    Ok(Box::new(Runs::new(fault_free, machines)))
}

pub(crate) struct Rest {
    csrs: Csrs,
    taint: Taint,
    devices: Devices,
    seen: Seen,
}

impl Processor for Machine<'_> {
    type Stop = Stop;
    type ShortCuts = Recording;
    type Rest = Rest;

    const HANG: Stop = Stop::Hang;

    fn time(&self) -> u64 {
        self.core.steps
    }

    fn pc(&self) -> u32 {
        self.core.pc
    }

    fn set_pc(&mut self, pc: u32) {
        self.core.pc = pc;
    }

    fn physical_pc(&self) -> u32 {
        self.physical(self.core.pc)
    }

    fn phase(&self) -> u8 {
        self.chip.devices().phase() as u8
    }

    fn register(&self, number: u8) -> Tainted {
        (self.core.x[usize::from(number)], self.core.taint.of_register(number).into())
    }

    fn set_register(&mut self, number: u8, (value, taint): Tainted) {
        self.core.x[usize::from(number)] = value;
        self.core.taint.set_register(number, taint != 0);
    }

    fn stored(&self, address: u32) -> Option<Tainted> {
        Some((self.chip.sram_word(address)?.get(), self.sram_taint.of(address).into()))
    }

    fn rest(&self) -> Rest {
        Rest {
            csrs: self.core.csrs.clone(),
            taint: self.core.taint.clone(),
            devices: self.chip.devices().clone(),
            seen: self.seen.clone(),
        }
    }

    fn has_rest(&self, Rest { csrs, taint, devices, seen }: &Rest) -> bool {
        *devices == *self.chip.devices()
            && (csrs, taint, seen) == (&self.core.csrs, &self.core.taint, &self.seen)
    }

    fn residue(&self) -> Residue {
        self.residue
    }

    fn damage(&mut self, damage: Damage) {
        match damage {
            Damage::Flip { address, bit } if let Some(word) = self.chip.sram_word(address) => {
                word.set(word.get() ^ 1 << bit)
            }
            _ => self.code.damage(damage),
        }
    }

    fn restore(&mut self, other: &Self) {
        self.code.restore(&other.code);
        self.chip.restore(&other.chip);
        self.sram_taint.restore(&other.sram_taint);
        (self.core, self.seen) = (other.core.clone(), other.seen.clone());
        self.residue = other.residue;
    }

    fn compare_with(&mut self, baseline: &Baseline) {
        self.tracking.compare_with(baseline);
    }

    fn step(&mut self, tap: &mut impl Tap) -> std::result::Result<(), Stop> {
        Machine::step(self, tap)
    }

    fn describe(&self, step: &mut Step, [fetched, loaded]: [&[u32]; 2]) {
        let fetched = fetched.iter().filter(|&&word| is_sram(word));
        let loaded = loaded.iter().filter(|&&it| is_sram(it) || self.program.word(it).is_some());
        step.data_words = unless_empty(fetched.chain(loaded).copied());
        step.is_stored = !is_flash(step.physical);
        step.is_watched =
            self.chip.devices().gate().open_code().is_some() || self.seen.steered.is_some();
    }

    fn run_to(&mut self, time: u64) -> std::result::Result<(), Stop> {
        Machine::run_to(self, time)
    }

    fn ending(&self, stop: Stop) -> Ending {
        Machine::ending(self, stop)
    }

    fn finish(&mut self, recording: &Recording, limit: u64) -> Ending {
        match self.run_until_it_rejoins(recording, limit) {
            Ok(()) => recording.ending.rejoined(self.seen.clone()),
            Err(stop) => Machine::ending(self, stop),
        }
    }
}
