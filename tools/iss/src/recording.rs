//! The run with no fault: its instructions, and checkpoints at which a faulted run may rejoin it.

use std::collections::BTreeSet;

use cairn_base::{Error, Result};
use cairn_model::{Devices, Flips};

use crate::decode::decode;
use crate::ending::Ending;
use crate::instruction::Op;
use crate::machine::{Core, Machine, Stop};
use crate::program::Program;
use crate::regions::is_sram;
use crate::steering::{Baseline, Event};
use crate::step::{Access, Step};
use crate::tap::Tap;
use crate::usage::Usage;

/// Cairn's ROM takes about a fortieth of this, whatever the image's size.
pub(crate) const MAX_STEPS: u64 = 2_000_000;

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
    pub steps: Vec<Step>,
    pub ending: Ending,
    /// One before every `spacing`th instruction.
    pub checkpoints: Vec<Checkpoint>,
    pub spacing: u64,
    pub usage: Usage,
    pub taint_events: Baseline,
}

/// A word of SRAM that an instruction, or the hash engine for it, reads or overwrites.
struct Touch {
    step: usize,
    address: u32,
    overwrites: bool,
}

#[derive(Default)]
struct Recorder {
    step: usize,
    raw: Option<u32>,
    engine_fetches: u32,
    image_accesses: u32,
    engine_words: Vec<u32>,
    touches: Vec<Touch>,
    taint_events: Baseline,
}

impl Tap for Recorder {
    fn instruction(&mut self, raw: u32) -> u32 {
        *self.raw.insert(raw)
    }

    fn data_address(&mut self, address: u32, overwrites: bool) -> u32 {
        if is_sram(address) {
            self.touches.push(Touch { step: self.step, address, overwrites });
        }
        address
    }

    fn engine_fetch(&mut self, address: u32) -> Flips {
        self.engine_fetches += 1;
        self.engine_words.extend(is_sram(address).then_some(address));
        self.data_address(address, false);
        Flips::default()
    }

    fn image_access(&mut self) -> Flips {
        self.image_accesses += 1;
        Flips::default()
    }

    fn taint_event(&mut self, pc: u32, event: Event) {
        self.taint_events.extend([(pc, event)]);
    }
}

impl Recording {
    /// `machine` is used up, and `reset` is where it starts.
    pub fn new<'a>(machine: &mut Machine<'a>, reset: &Machine<'a>) -> Result<Self> {
        let mut recorder = Recorder::default();
        let mut steps = Vec::new();
        let stop = record(machine, &mut recorder, &mut steps)?;
        let ending = machine.ending(stop);
        let spacing = (steps.len() as u64).div_ceil(MAX_CHECKPOINTS).max(64);

        let usage = usage(machine.program, &steps, &recorder.touches);
        machine.restore(reset);
        let mut checkpoints = Vec::new();
        for (live_registers, live_words) in liveness(&steps, recorder.touches, spacing) {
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
        let taint_events = recorder.taint_events;
        Ok(Self { steps, ending, checkpoints, spacing, usage, taint_events })
    }
}

fn record(machine: &mut Machine, recorder: &mut Recorder, steps: &mut Vec<Step>) -> Result<Stop> {
    while machine.core.steps < MAX_STEPS {
        let (pc, return_address) = (machine.core.pc, machine.core.x[1]);
        let physical = machine.physical(pc);
        let phase = machine.chip.devices().phase() as u8;
        (recorder.step, recorder.engine_fetches, recorder.image_accesses) = (steps.len(), 0, 0);
        let result = machine.step(recorder);
        match (recorder.raw.take(), result) {
            (Some(raw), _) => {
                let decoded = decode(raw);
                let mut data_words = std::mem::take(&mut recorder.engine_words);
                if matches!(decoded.op, Op::Load { .. }) {
                    let loaded = machine.transfers.iter().flatten().map(|it| it.physical);
                    let in_rom = |word| machine.program.word(word).is_some();
                    data_words.extend(loaded.filter(|&word| is_sram(word) || in_rom(word)));
                }
                steps.push(Step {
                    pc,
                    physical,
                    raw,
                    bytes: decoded.bytes,
                    destination: decoded.rd,
                    sources: decoded.sources,
                    follows_on: steps.last().is_some_and(|last| last.next_pc() == pc),
                    access: match decoded.op {
                        Op::Load { .. } => Some(Access::Load),
                        Op::Store { .. } => Some(Access::Store),
                        _ => None,
                    },
                    engine_fetches: recorder.engine_fetches,
                    image_accesses: recorder.image_accesses,
                    data_words: data_words.into(),
                    is_watched: machine.chip.devices().gate().open_code().is_some()
                        || machine.seen.steered.is_some(),
                    return_address,
                    phase,
                });
            }
            (None, Err(_)) => {}
            (None, Ok(())) => {
                return Err(Error::new(format!(
                    "with no fault, the ROM cannot fetch from {pc:#x}"
                )));
            }
        }
        if let Err(stop) = result {
            return Ok(stop);
        }
    }
    Err(Error::new(format!(
        "with no fault, the ROM neither halts nor starts an image within {MAX_STEPS} instructions"
    )))
}

fn usage(program: &Program, steps: &[Step], touches: &[Touch]) -> Usage {
    let mut usage = Usage::default();
    for touch in touches {
        usage.sram.entry(touch.address).or_default().add(touch.step, touch.overwrites);
    }
    for (index, step) in steps.iter().enumerate() {
        step.sources.iter().for_each(|&n| usage.registers[usize::from(n)].add(index, false));
        // An instruction that traps writes nothing.
        let writes = steps.get(index + 1).is_some_and(|next| next.follows_on);
        usage.registers[usize::from(step.destination)].add(index, writes);
        for word in step.stored_words().filter(|&word| !is_sram(word)) {
            usage.rom.entry(word).or_default().add(index, false);
        }
        if step.is_watched || program.mark(step.pc).is_some() {
            usage.watched.add(index, false);
        }
    }
    usage
}

/// For each checkpoint, the registers and the words that are read before they are next written.
fn liveness(steps: &[Step], mut touches: Vec<Touch>, spacing: u64) -> Vec<(u32, Vec<u32>)> {
    let (mut registers, mut words) = (0, BTreeSet::new());
    let mut live = Vec::new();
    for (index, step) in steps.iter().enumerate().rev() {
        // An instruction that traps writes nothing.
        if steps.get(index + 1).is_some_and(|next| next.follows_on) {
            registers &= !(1 << step.destination);
        }
        registers = step.sources.iter().fold(registers, |set, source| set | 1 << source);
        while let Some(touch) = touches.pop_if(|touch| touch.step == index) {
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
