//! One scenario on one engine, ready to take faults.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use cairn_base::Result;
use cairn_iss::{Baseline, Effect, Ending, Fault, Iss, Step, Steps, Tracer};

use crate::format::Format;
use crate::oracle::Oracle;
use crate::rtl::Rtl;
use crate::system::System;
use crate::{Engine, Outcome, Program, Scenario, Settings, target};

pub(crate) struct Subject<'a> {
    pub system: &'a System,
    pub format: Format,
    /// It gives the RTL its list of instructions too.
    pub iss: Box<dyn Iss + 'a>,
    rtl: Option<Rtl<'a>>,
    /// A target's own addresses say how its runs end.
    oracle: Option<Oracle<'a>>,
}

impl<'a> Subject<'a> {
    pub fn new(
        system: &'a System,
        scenario: &'a Scenario,
        settings: &Settings,
        format: Format,
    ) -> Result<Self> {
        let on_chip = |program: &'a Program| {
            let (flash, otp) = (scenario.flash()?, scenario.otp()?);
            let oracle = Oracle::new(program, scenario, format)?;
            let tracks_taint = settings.engine == Engine::Iss && format.tracks_taint();
            let iss = cairn_iss::on_chip(
                program,
                flash.bytes(),
                &otp,
                settings.guards(),
                tracks_taint.then(|| oracle.signed_ranges()),
            )?;
            let rtl = (settings.engine == Engine::Rtl)
                .then(|| {
                    Rtl::new(program, flash, otp, settings, iss.steps(), format.spare_cycles())
                })
                .transpose()?;
            Ok(Self { system, format, iss, rtl, oracle: Some(oracle) })
        };
        match system {
            System::Chip(program) => {
                on_chip(program).map_err(|error: cairn_base::Error| error.within(scenario.title()))
            }
            System::Target(target) => {
                Ok(Self { system, format, iss: target.iss()?, rtl: None, oracle: None })
            }
        }
    }

    pub fn with_baseline(mut self, baseline: &Baseline) -> Self {
        self.iss.compare_with(baseline);
        self
    }

    pub fn steps(&self) -> &Steps {
        self.iss.steps()
    }

    pub fn rtl(&self) -> Option<&Rtl<'a>> {
        self.rtl.as_ref()
    }

    /// The instruction that is running when the fault strikes.
    pub fn step_of(&self, fault: &Fault) -> usize {
        match (&fault.effect, &self.rtl) {
            (Effect::FlipFlop { .. }, Some(rtl)) => rtl.step_at(fault.at),
            _ => fault.at as usize,
        }
    }

    /// Each unbroken stretch of one phase, in steps.
    pub fn phases(&self) -> Vec<(u8, Range<usize>)> {
        let mut end = 0;
        let stretches = self.steps().chunk_by(|a, b| a.phase == b.phase);
        let place = |steps: &[Rc<Step>]| {
            end += steps.len();
            (steps[0].phase, end - steps.len()..end)
        };
        stretches.map(place).collect()
    }

    pub fn fault_free(&self) -> Outcome {
        self.judge(self.rtl.as_ref().map_or(self.iss.fault_free(), Rtl::fault_free))
    }

    pub fn run(&mut self, fault: &Fault) -> Ending {
        match &mut self.rtl {
            Some(rtl) => rtl.run(fault, self.iss.steps()),
            None => self.iss.run(fault),
        }
    }

    /// Takes no short cut. Only the RTL writes a waveform, and only the iss takes a second fault.
    pub fn trace(
        &mut self,
        (fault, second): (&Fault, Option<&Fault>),
        tracer: Tracer,
        waveform: Option<&Path>,
    ) -> Result<Ending> {
        match &mut self.rtl {
            Some(rtl) => rtl.trace(fault, self.iss.steps(), tracer, waveform),
            None => Ok(self.iss.trace(fault, second, tracer)),
        }
    }

    pub fn judge(&self, ending: &Ending) -> Outcome {
        let fault_free = self.rtl.as_ref().map_or(self.iss.fault_free(), Rtl::fault_free);
        self.oracle
            .as_ref()
            .map_or_else(|| target::judge(ending), |it| it.judge(ending, fault_free))
    }
}
