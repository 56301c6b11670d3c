//! Writes down the instructions of a run.

use std::rc::Rc;

use cairn_model::Flips;
use foldhash::HashSet;

use crate::decode::decode;
use crate::instruction::Op;
use crate::processor::Processor;
use crate::steering::{Baseline, Event};
use crate::step::{Access, Step, Steps};
use crate::tap::Tap;

/// A word that an instruction, or an engine for it, reads or overwrites.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub address: u32,
    pub overwrites: bool,
}

/// Sees one instruction at a time.
#[derive(Default)]
pub(crate) struct Recorder {
    raw: Option<u32>,
    engine_fetches: u32,
    image_accesses: u32,
    engine_words: Vec<u32>,
    loaded_words: Vec<u32>,
    pub touches: Vec<Touch>,
    /// Of all the instructions so far.
    pub taint_events: Baseline,
}

impl Recorder {
    /// Runs an instruction. One that could not be fetched has no bytes.
    fn step<P: Processor>(&mut self, machine: &mut P) -> (Step, Result<(), P::Stop>) {
        let (pc, physical, (return_address, _)) =
            (machine.pc(), machine.physical_pc(), machine.register(1));
        (self.raw, self.engine_fetches, self.image_accesses) = (None, 0, 0);
        self.engine_words.clear();
        self.loaded_words.clear();
        self.touches.clear();
        let phase = machine.phase();
        let result = machine.step(self);
        let mut step = Step { pc, physical, return_address, phase, ..Step::default() };
        if let Some(decoded) = self.raw.map(decode) {
            (step.raw, step.bytes) = (decoded.raw, decoded.bytes);
            (step.destination, step.sources) = (decoded.rd, decoded.sources);
            (step.engine_fetches, step.image_accesses) = (self.engine_fetches, self.image_accesses);
            step.access = match decoded.op {
                Op::Load { .. } => Some(Access::Load),
                Op::Store { .. } => Some(Access::Store),
                _ => None,
            };
        }
        if step.access == Some(Access::Load) {
            self.loaded_words.extend(self.touches.iter().map(|touch| touch.address));
        }
        machine.describe(&mut step, [&self.engine_words, &self.loaded_words]);
        (step, result)
    }

    /// Until the run ends or `limit` comes. `watch` is shown the recorder after each instruction.
    pub fn record<P: Processor>(
        &mut self,
        machine: &mut P,
        limit: u64,
        mut watch: impl FnMut(&Self),
    ) -> (Steps, Option<P::Stop>) {
        let mut steps = Steps::new();
        // Loops repeat a few kinds of step, so that a long run needs little more than a pointer for each.
        let mut kinds: HashSet<Rc<Step>> = HashSet::default();
        let mut places: HashSet<u32> = HashSet::default();
        while machine.time() < limit {
            let (mut step, result) = self.step(machine);
            if step.bytes != 0 || result.is_ok() {
                watch(self);
                step.follows_on = steps.last().is_some_and(|last| last.next_pc() == step.pc);
                step.is_first_run = places.insert(step.pc);
                if step.follows_on {
                    step.return_address = 0;
                }
                steps.push(kinds.get(&step).cloned().unwrap_or_else(|| {
                    let step = Rc::new(step);
                    kinds.insert(step.clone());
                    step
                }));
            }
            if let Err(stop) = result {
                return (steps, Some(stop));
            }
        }
        (steps, None)
    }
}

impl Tap for Recorder {
    fn instruction(&mut self, raw: u32) -> u32 {
        *self.raw.insert(raw)
    }

    fn data_address(&mut self, address: u32, overwrites: bool) -> u32 {
        self.touches.push(Touch { address, overwrites });
        address
    }

    fn engine_fetch(&mut self, address: u32) -> Flips {
        self.engine_fetches += 1;
        self.engine_words.push(address);
        self.data_address(address, false);
        Flips::default()
    }

    fn image_access(&mut self, address: u32) -> Flips {
        self.image_accesses += 1;
        self.data_address(address, false);
        Flips::default()
    }

    fn taint_event(&mut self, pc: u32, event: Event) {
        self.taint_events.extend([(pc, event)]);
    }
}
