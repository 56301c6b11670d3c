//! A fault as things done to wires, cycle by cycle.

use super::bench::Signal;
use super::chip::Chip;
use super::recording::Recording;
use crate::ending::End;
use crate::fault::{Change, Effect, Fault, Wire, nop_like};
use crate::timeline::{Access, Step};

pub(super) struct Injection {
    pub cycle: u64,
    action: Action,
}

enum Action {
    Flip(Signal, u32),
    Register(Signal, Change),
    /// For one cycle or, if there is a `grant`, until that is high. `pinned` keeps its true value.
    Invert {
        wire: Signal,
        mask: u32,
        grant: Option<Signal>,
        pinned: Option<Signal>,
    },
}

/// In order of time. An instruction that spans two words may need two.
pub(super) fn plan(
    fault: &Fault,
    steps: &[Step],
    recording: &Recording,
    chip: &Chip,
) -> Vec<Injection> {
    let (signals, at) = (&chip.signals, fault.at as usize);
    let invert = |cycle, wire, mask| Injection {
        cycle,
        action: Action::Invert { wire, mask, grant: None, pinned: None },
    };
    let fetch = |word: u32| recording.fetch_of(at, (steps[at].pc & !3) + 4 * word);
    let instruction = |mask: u32| {
        let mask = u64::from(mask) << (8 * (steps[at].pc % 4));
        let words = (0..).zip([mask as u32, (mask >> 32) as u32]).filter(|&(_, mask)| mask != 0);
        words.map(|(word, mask)| invert(fetch(word) + 1, signals.instruction, mask)).collect()
    };
    let engine_grant = |fetch: u32| {
        let earlier: u32 = steps[..at].iter().map(|step| step.engine_fetches).sum();
        // The model does a command's fetches at once, even if the boot ends before they are due.
        recording.engine_grants.get((earlier + fetch) as usize).copied().unwrap_or(recording.cycles)
    };
    let injection = match fault.effect {
        Effect::Skip => return instruction(steps[at].raw ^ nop_like(steps[at].raw)),
        Effect::Instruction { bit } => return instruction(1 << bit),
        Effect::Memory { .. } => unreachable!("the settings refuse this model on the RTL"),
        Effect::FlipFlop { ref name, bit } => {
            Injection { cycle: fault.at, action: Action::Flip(chip.bench.signal(name), bit) }
        }
        Effect::Register { number, change } => Injection {
            cycle: recording.issues[at],
            action: Action::Register(signals.register(number), change),
        },
        Effect::Bus { wire, bit } => {
            let (issue, mask) = (recording.issues[at], 1 << bit);
            match wire {
                Wire::FetchAddress(word) => invert(fetch(word), signals.fetch_address, mask),
                Wire::FetchData(word) => invert(fetch(word) + 1, signals.fetch_data, mask),
                Wire::Data if steps[at].access == Some(Access::Store) => {
                    invert(issue, signals.store_data, mask)
                }
                Wire::Data => invert(issue + 1, signals.load_data, mask),
                Wire::EngineData(n) => invert(engine_grant(n) + 1, signals.engine_response, mask),
                Wire::DataAddress => {
                    let (wire, grant) = (signals.data_address, Some(signals.data_grant));
                    Injection {
                        cycle: issue,
                        action: Action::Invert { wire, mask, grant, pinned: None },
                    }
                }
                // The gate does not see it, which is the worse case. The engine's checksum does.
                Wire::EngineAddress(n) => {
                    let (wire, pinned) = (signals.engine_request, Some(signals.engine_granted));
                    let action = Action::Invert { wire, mask: mask >> 2, grant: None, pinned };
                    Injection { cycle: engine_grant(n), action }
                }
            }
        }
    };
    vec![injection]
}

impl Injection {
    /// The chip is at `self.cycle`. `step` runs one cycle, and ends the run at its limit.
    pub fn apply(
        &self,
        chip: &mut Chip,
        step: &mut dyn FnMut(&mut Chip) -> Result<(), End>,
    ) -> Result<(), End> {
        let ones = |mask: u32| (0..32).filter(move |bit| mask >> bit & 1 != 0);
        match self.action {
            Action::Flip(register, bit) => chip.bench.flip(register, bit),
            Action::Register(register, change) => {
                let value = chip.bench.get(register) as u32;
                ones(value ^ change.apply(value)).for_each(|bit| chip.bench.flip(register, bit));
            }
            Action::Invert { wire, mask, grant, pinned } => {
                let value = chip.bench.get(wire);
                let force = |chip: &mut Chip, on: bool| {
                    for bit in ones(mask) {
                        let level = value >> bit & 1 != 0;
                        chip.bench.force(wire, bit, on.then_some(!level));
                        pinned
                            .inspect(|&pinned| chip.bench.force(pinned, bit, on.then_some(level)));
                    }
                };
                force(chip, true);
                chip.bench.settle();
                while grant.is_some_and(|grant| chip.bench.get(grant) == 0) {
                    step(chip)?;
                }
                step(chip)?;
                force(chip, false);
            }
        }
        chip.bench.settle();
        Ok(())
    }
}
