//! A fault as things done to wires, cycle by cycle.

use cairn_iss::{Access, Change, Edit, Effect, End, Fault, Step, Steps, Wire};
use rom_sys::bindings::{kRomBase, kSramBase};

use super::bench::Signal;
use super::chip::Chip;
use super::recording::Recording;
use super::signals::{Port, REQUEST_ADDRESS_BIT, Signals};
use crate::lines::{CHECKED_WORD_BITS, GRANT_LINE};

/// The data bits that each check bit of Ibex's (39, 32) code covers.
const CHECK_MASKS: [u32; 7] =
    [0x2606_bd25, 0xdeba_8050, 0x413d_89aa, 0x3123_4ed1, 0xc2c1_323b, 0x2dcc_624c, 0x9850_5586];

pub(super) struct Injection {
    pub cycle: u64,
    action: Action,
}

enum Action {
    Flip(Signal, u32),
    Register(Signal, Change),
    /// For one cycle. `pinned` keeps its true value.
    Invert {
        wire: Signal,
        mask: u128,
        pinned: Option<Signal>,
    },
}

impl Action {
    fn invert(wire: Signal, mask: u128) -> Self {
        Self::Invert { wire, mask, pinned: None }
    }
}

/// An access on one of the four ports, with no fault.
struct Transfer {
    port: Port,
    granted: u64,
    answered: u64,
    is_write: bool,
}

impl Transfer {
    /// A flip that its check bits do not follow.
    fn flip_line(&self, wire: Wire, bit: u32) -> Injection {
        let Self { port, granted, answered, is_write } = *self;
        let (cycle, signal, bit) = match bit {
            GRANT_LINE => (granted, port.grant, 0),
            _ if wire.is_address() => (granted, port.request, REQUEST_ADDRESS_BIT + bit - 2),
            ..CHECKED_WORD_BITS if is_write => (granted, port.request, bit),
            _ => (answered, port.response, bit),
        };
        Injection { cycle, action: Action::invert(signal, 1 << bit) }
    }

    /// A flip on the initiator's side of the check bits. The core has its own, so those flip too.
    fn flip_unseen(&self, wire: Wire, bit: u32, signals: &Signals) -> Injection {
        let mask = 1 << bit;
        let checks =
            (32..).zip(CHECK_MASKS).map(|(at, covered)| u128::from(covered >> bit & 1) << at);
        let codeword = mask | checks.sum::<u128>();
        let action = match wire {
            Wire::FetchAddress(_) => Action::invert(signals.fetch_address, mask),
            Wire::FetchData(_) => Action::invert(signals.fetch_data, codeword),
            Wire::Data if self.is_write => Action::invert(signals.store_data, codeword),
            Wire::Data => Action::invert(signals.load_data, codeword),
            Wire::DataAddress => Action::invert(signals.data_address, mask),
            // The gate does not see it, which is the worse case. The engine's checksum does.
            Wire::EngineAddress(_) => {
                let (wire, pinned) = (signals.engine_request, Some(signals.engine_granted));
                Action::Invert { wire, mask: mask >> 2, pinned }
            }
            Wire::EngineData(_) => Action::invert(signals.engine_response, mask),
            Wire::ImageAddress(_) => Action::invert(signals.image_address, mask >> 2),
            Wire::ImageData(_) if self.is_write => Action::invert(signals.image_store_data, mask),
            Wire::ImageData(_) => Action::invert(signals.image_load_data, mask),
        };
        let is_request = wire.is_address() || self.is_write;
        Injection { cycle: if is_request { self.granted } else { self.answered }, action }
    }
}

/// In order of time. An instruction that spans two words may need two.
pub(super) fn plan(
    fault: &Fault,
    steps: &Steps,
    recording: &Recording,
    chip: &Chip,
) -> Vec<Injection> {
    let (signals, at) = (&chip.signals, fault.at as usize);
    let fetch = |word: u32| recording.fetch_of(at, (steps[at].physical & !3) + 4 * word);
    let instruction = |mask: u32| {
        let mask = u64::from(mask) << (8 * (steps[at].pc % 4));
        let words = (0..).zip([mask as u32, (mask >> 32) as u32]).filter(|&(_, mask)| mask != 0);
        let invert = |(word, mask): (u32, u32)| Injection {
            cycle: fetch(word).answered,
            action: Action::invert(signals.instruction, mask.into()),
        };
        words.map(invert).collect()
    };
    let ordinal = |count: fn(&Step) -> u32, n: u32| {
        (steps[..at].iter().map(|step| count(step)).sum::<u32>() + n) as usize
    };
    // The model does a command's accesses at once, even if the boot ends before they are due.
    let transfer = |wire| {
        let (port, (granted, is_write)) = match wire {
            Wire::FetchAddress(word) | Wire::FetchData(word) => {
                (signals.fetch_port, (fetch(word).granted, false))
            }
            Wire::DataAddress | Wire::Data => {
                (signals.data_port, (recording.issues[at], steps[at].access == Some(Access::Store)))
            }
            Wire::EngineAddress(n) | Wire::EngineData(n) => {
                let grant = recording.engine_grants.get(ordinal(|step| step.engine_fetches, n));
                (signals.engine_port, (grant.copied().unwrap_or(recording.cycles), false))
            }
            Wire::ImageAddress(n) | Wire::ImageData(n) => {
                let grant = recording.image_grants.get(ordinal(|step| step.image_accesses, n));
                (signals.image_port, grant.copied().unwrap_or((recording.cycles, false)))
            }
        };
        let answered = match wire {
            Wire::DataAddress | Wire::Data => recording.data_answer(granted),
            Wire::FetchAddress(word) | Wire::FetchData(word) => fetch(word).answered,
            _ => granted + 1,
        };
        Transfer { port, granted, answered, is_write }
    };
    let injection = match fault.effect {
        Effect::Skip(1) => return instruction(steps[at].raw ^ Edit::Skip.apply(steps[at].raw)),
        Effect::Instruction { bit } => return instruction(1 << bit),
        Effect::FlipFlop { ref name, bit } => {
            Injection { cycle: fault.at, action: Action::Flip(chip.bench.signal(name), bit) }
        }
        Effect::Register { number, change } => Injection {
            cycle: recording.issues[at],
            action: Action::Register(signals.register(number), change),
        },
        Effect::Bus { wire, bit } => transfer(wire).flip_unseen(wire, bit, signals),
        Effect::Wire { wire, bit } => transfer(wire).flip_line(wire, bit),
        Effect::Memory { address, bit } => {
            let own = steps[at].pc & !3..steps[at].next_pc();
            let cycle = if own.contains(&address) {
                fetch((address - own.start) / 4).granted
            } else {
                recording.issues[at]
            };
            let (words, base) = if address < kSramBase {
                (signals.rom, kRomBase)
            } else {
                (signals.sram, kSramBase)
            };
            Injection {
                cycle,
                action: Action::Flip(words, (address - base) / 4 * CHECKED_WORD_BITS + bit),
            }
        }
        _ => unreachable!("no model on the RTL has this effect"),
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
        let ones = |mask: u128| (0..u128::BITS).filter(move |bit| mask >> bit & 1 != 0);
        match self.action {
            Action::Flip(register, bit) => chip.bench.flip(register, bit),
            Action::Register(register, change) => {
                let value = chip.bench.get(register) as u32;
                ones((value ^ change.apply(value)).into())
                    .for_each(|bit| chip.bench.flip(register, bit));
            }
            Action::Invert { wire, mask, pinned } => {
                let levels: Vec<_> =
                    ones(mask).map(|bit| (bit, chip.bench.bit(wire, bit))).collect();
                let force = |chip: &mut Chip, on: bool| {
                    for &(bit, level) in &levels {
                        chip.bench.force(wire, bit, on.then_some(!level));
                        pinned
                            .inspect(|&pinned| chip.bench.force(pinned, bit, on.then_some(level)));
                    }
                };
                force(chip, true);
                chip.bench.settle();
                step(chip)?;
                force(chip, false);
            }
        }
        chip.bench.settle();
        Ok(())
    }
}
