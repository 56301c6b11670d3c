//! The `rtl` engine: faults in the Verilated SoC.

mod bench;
mod chip;
mod injection;
mod recording;
mod signals;

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use cairn_base::{Result, interrupt};
use cairn_formats::Flash;
use cairn_iss::{End, Ending, Fault, Steps, Tracer};
use cairn_sim::Memories;
use rom_sys::Otp;

use crate::{Program, Settings};
use bench::Bench;
use chip::Chip;
use injection::Injection;
use recording::Recording;

/// In the names of flip-flops that the first release did not have, or did not flip.
const LATER_PARTS: [&str; 9] = [
    "u_monitor.",
    "u_image.",
    "u_firewall.",
    ".u_entry.",
    ".u_stage.",
    ".u_manifest.",
    "fresh_inverse_q",
    "u_node.loaded_q",
    "came_from_right_o",
];

pub(crate) struct Rtl<'a> {
    program: &'a Program,
    flash: Flash,
    otp: Otp,
    settings: Settings,
    chip: Chip<'a>,
    recording: Recording,
    /// A run hangs if it takes this much more than twice the run with no fault.
    spare_cycles: u64,
}

fn at_reset<'a>(
    program: &'a Program,
    (flash, otp): (&Flash, &Otp),
    settings: &Settings,
    waveform: Option<&Path>,
) -> Result<Chip<'a>> {
    let memories = Memories::new(program.rom(), flash.bytes(), otp)?;
    let mut bench = Bench::new(&memories, !settings.no_lockstep, waveform);
    settings.tie_offs.iter().for_each(|&check| signals::tie_off(&mut bench, check));
    Ok(Chip::new(program, flash.bytes(), bench))
}

impl<'a> Rtl<'a> {
    pub fn new(
        program: &'a Program,
        flash: Flash,
        otp: Otp,
        settings: &Settings,
        steps: &Steps,
        spare_cycles: u64,
    ) -> Result<Self> {
        let mut chip = at_reset(program, (&flash, &otp), settings, None)?;
        let recording = Recording::new(&mut chip, steps)?;
        Ok(Self { program, flash, otp, settings: settings.clone(), chip, recording, spare_cycles })
    }

    pub fn fault_free(&self) -> &Ending {
        &self.recording.ending
    }

    /// Names, and sizes in bits.
    pub fn registers(&self) -> impl Iterator<Item = (Rc<str>, u32)> {
        let uses_layer2 = self.program.uses_layer2();
        self.chip.bench.registers().filter_map(move |(name, bits)| match &*name {
            _ if uses_layer2 => Some((name, bits)),
            // Without layer 2 they are those of the first release, whose campaigns can then resume.
            "u_gate.u_regs.pending_rd_addr" => Some((name, bits - 1)),
            _ => (!LATER_PARTS.iter().any(|part| name.contains(part))).then_some((name, bits)),
        })
    }

    /// The steps share out every cycle of the run.
    pub fn cycles_of(&self, step: usize) -> Range<u64> {
        let Recording { issues, cycles, .. } = &self.recording;
        let start = step.checked_sub(1).map_or(0, |last| issues[last] + 1);
        start..if step + 1 == issues.len() { *cycles } else { issues[step] + 1 }
    }

    pub fn step_at(&self, cycle: u64) -> usize {
        let issues = &self.recording.issues;
        issues.partition_point(|&issue| issue < cycle).min(issues.len() - 1)
    }

    fn cycle_limit(&self) -> u64 {
        2 * self.recording.cycles + self.spare_cycles
    }

    pub fn run(&mut self, fault: &Fault, steps: &Steps) -> Ending {
        let injections = injection::plan(fault, steps, &self.recording, &self.chip);
        let (limit, chip, Recording { states, ending, .. }) =
            (self.cycle_limit(), &mut self.chip, &self.recording);
        let start = injections.first().map_or(0, |first| first.cycle);
        let next = states.partition_point(|state| state.cycle <= start);
        chip.restore(&states[next - 1]);

        let mut until_it_rejoins = || {
            inject(chip, &injections, limit, &mut |_| {})?;
            for state in &states[next..] {
                chip.run_to(state.cycle)?;
                if chip.cycle == state.cycle && chip.bench.save() == state.snapshot {
                    return Ok(());
                }
            }
            chip.run_to(limit).and(Err(End::Hang))
        };
        match until_it_rejoins() {
            Ok(()) => ending.rejoined(chip.seen.clone()),
            Err(end) => Ending { end, seen: chip.seen.clone() },
        }
    }

    /// Runs from reset to the end, and shows each instruction from the fault on.
    pub fn trace(
        &self,
        fault: &Fault,
        steps: &Steps,
        tracer: Tracer,
        waveform: Option<&Path>,
    ) -> Result<Ending> {
        let mut chip = at_reset(self.program, (&self.flash, &self.otp), &self.settings, waveform)?;
        let injections = injection::plan(fault, steps, &self.recording, &chip);
        let limit = self.cycle_limit();
        let mut result = inject(&mut chip, &injections, limit, tracer);
        loop {
            match result {
                Ok(()) => result = traced_step(&mut chip, limit, tracer),
                Err(end) => return Ok(Ending { end, seen: chip.seen }),
            }
        }
    }
}

fn traced_step(chip: &mut Chip, limit: u64, tracer: Tracer) -> std::result::Result<(), End> {
    chip.issued().inspect(|&pc| tracer((chip.cycle, pc)));
    if chip.cycle < limit { step_unless_interrupted(chip) } else { Err(End::Hang) }
}

/// A signal waits only while a replay is recorded, and ends the program before any outcome is shown.
fn step_unless_interrupted(chip: &mut Chip) -> std::result::Result<(), End> {
    if interrupt::is_pending() { Err(End::Hang) } else { chip.step() }
}

fn inject(
    chip: &mut Chip,
    injections: &[Injection],
    limit: u64,
    tracer: Tracer,
) -> std::result::Result<(), End> {
    injections.iter().try_for_each(|injection| {
        (chip.cycle..injection.cycle).try_for_each(|_| step_unless_interrupted(chip))?;
        injection.apply(chip, &mut |chip| traced_step(chip, limit, tracer))
    })
}
