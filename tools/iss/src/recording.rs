//! The run with no fault: its instructions, and checkpoints at which a faulted run may rejoin it.

use std::collections::BTreeSet;

use cairn_base::{Result, bail};
use cairn_model::Devices;

use crate::ending::Ending;
use crate::injection::FaultFree;
use crate::machine::{Core, Machine};
use crate::processor::Processor;
use crate::program::Program;
use crate::recorder::{Recorder, Touch};
use crate::regions::is_sram;
use crate::step::Steps;
use crate::usage::Usage;

/// Cairn's ROM takes about a fortieth of this, whatever the image's size.
pub(crate) const MAX_STEPS: u64 = 2_000_000;

/// A run hangs if it takes this much more than four times the run with no fault. That leaves room
/// for a boot of both slots, or for a stray loop to run over the whole of SRAM.
const SPARE_STEPS: u64 = 1_000_000;

const MAX_CHECKPOINTS: u64 = 1024;

/// All that the rest of the run depends on.
pub(crate) struct Checkpoint {
    pub core: Core,
    live_registers: u32,
    /// Addresses, values and taint.
    live_sram: Vec<(u32, u32, bool)>,
    pub devices: Devices,
    /// The value of each word in [`Usage::sram`].
    pub sram: Vec<u32>,
    pub fetched_words: u64,
    pub is_clean: bool,
}

impl Checkpoint {
    /// Whether neither has any taint, and they differ at most in registers and stored words.
    pub fn is_alike(&self, machine: &Machine) -> bool {
        self.core.pc == machine.core.pc
            && self.is_clean
            && machine.is_clean()
            && self.core.csrs == machine.core.csrs
            && self.devices == *machine.chip.devices()
    }

    pub fn matches(&self, machine: &Machine) -> bool {
        let same_register = |n: usize| self.core.x[n] == machine.core.x[n];
        let same_word = |&(address, value, tainted): &(u32, u32, bool)| {
            machine.chip.sram_word(address).is_some_and(|word| word.get() == value)
                && machine.sram_taint.of(address) == tainted
        };
        let (ours, theirs) = (&self.core.taint, &machine.core.taint);
        self.core.pc == machine.core.pc
            && (0..32).all(|n| self.live_registers >> n & 1 == 0 || same_register(n))
            && (ours.registers ^ theirs.registers) & self.live_registers == 0
            && (ours.csrs, &ours.devices) == (theirs.csrs, &theirs.devices)
            && self.core.csrs == machine.core.csrs
            && self.devices == *machine.chip.devices()
            && self.live_sram.iter().all(same_word)
    }
}

pub(crate) struct Recording {
    pub ending: Ending,
    /// One before every `spacing`th instruction.
    pub checkpoints: Vec<Checkpoint>,
    pub spacing: u64,
    pub usage: Usage,
    /// The code and the first instruction of each phase, with its time.
    pub phase_starts: Vec<((u32, u32), u64)>,
}

/// Of SRAM, with the step of each.
type Touches = Vec<(usize, Touch)>;

impl Recording {
    /// `machine` is used up, and `reset` is where it starts.
    pub fn of<'a>(
        machine: &mut Machine<'a>,
        reset: &Machine<'a>,
    ) -> Result<FaultFree<Machine<'a>>> {
        let (mut recorder, mut touches, mut times) = (Recorder::default(), Touches::new(), 0..);
        let (steps, stop) = recorder.record(machine, MAX_STEPS, |seen| {
            let step = times.next().expect("it has no end");
            touches
                .extend(seen.touches.iter().filter(|it| is_sram(it.address)).map(|&it| (step, it)));
        });
        if let Some(step) = steps.iter().find(|step| step.bytes == 0) {
            bail!(Other, "with no fault, the ROM cannot fetch from {:#x}", step.pc);
        }
        let Some(stop) = stop else {
            bail!(
                Other,
                "with no fault, the ROM neither halts nor starts an image within {MAX_STEPS} instructions"
            );
        };
        let ending = machine.ending(stop);
        let spacing = (steps.len() as u64).div_ceil(MAX_CHECKPOINTS).max(64);

        let usage = usage(machine.program, &steps, &touches);
        machine.restore(reset);
        let mut checkpoints = Vec::new();
        for (live_registers, live_words) in liveness(&steps, touches, spacing) {
            let reached = machine.run_to(checkpoints.len() as u64 * spacing);
            assert!(reached.is_ok(), "the run repeats itself");
            let value = |address| {
                let word = machine.chip.sram_word(address).expect("SRAM");
                (address, word.get(), machine.sram_taint.of(address))
            };
            checkpoints.push(Checkpoint {
                core: machine.core.clone(),
                live_registers,
                live_sram: live_words.into_iter().map(value).collect(),
                devices: machine.chip.devices().clone(),
                sram: usage.sram.keys().map(|&address| value(address).1).collect(),
                fetched_words: machine.chip.fetched_words(),
                is_clean: machine.is_clean(),
            });
        }
        let changes = (1..).zip(steps.array_windows()).filter(|(_, [a, b])| a.phase != b.phase);
        let phase_starts =
            changes.map(|(time, [_, it])| ((it.phase.into(), it.pc), time)).collect();
        Ok(FaultFree {
            limit: 4 * steps.len() as u64 + SPARE_STEPS,
            steps,
            short_cuts: Self { ending: ending.clone(), checkpoints, spacing, usage, phase_starts },
            ending,
            taint_events: recorder.taint_events,
        })
    }
}

fn usage(program: &Program, steps: &Steps, touches: &Touches) -> Usage {
    let mut usage = Usage::default();
    for (step, touch) in touches {
        usage.sram.entry(touch.address).or_default().add(*step, touch.overwrites);
    }
    for (index, step) in steps.iter().enumerate() {
        step.sources.iter().for_each(|&n| usage.registers[usize::from(n)].add(index, false));
        // An instruction that traps writes nothing.
        let writes = steps.get(index + 1).is_some_and(|next| next.follows_on);
        usage.registers[usize::from(step.destination)].add(index, writes);
        for word in step.stored_words().filter(|&word| !is_sram(word)) {
            usage.rom.entry(word).or_default().add(index, false);
        }
        usage.instructions.entry(step.pc).or_default().add(index, false);
        if step.is_watched || program.mark(step.pc).is_some() {
            usage.watched.add(index, false);
        }
    }
    usage
}

/// For each checkpoint, the registers and the words that are read before they are next written.
fn liveness(steps: &Steps, mut touches: Touches, spacing: u64) -> Vec<(u32, Vec<u32>)> {
    let (mut registers, mut words) = (0, BTreeSet::new());
    let mut live = Vec::new();
    for (index, step) in steps.iter().enumerate().rev() {
        // An instruction that traps writes nothing.
        if steps.get(index + 1).is_some_and(|next| next.follows_on) {
            registers &= !(1 << step.destination);
        }
        registers = step.sources.iter().fold(registers, |set, source| set | 1 << source);
        while let Some((_, touch)) = touches.pop_if(|(step, _)| *step == index) {
            if touch.overwrites {
                words.remove(&touch.address);
            } else {
                words.insert(touch.address);
            }
        }
        if (index as u64).is_multiple_of(spacing) {
            live.push((registers, words.iter().copied().collect()));
        }
    }
    live.reverse();
    live
}
