//! Applies one fault to a machine.

use cairn_model::Flips;

use crate::decode::decode;
use crate::fault::{Change, DataGlitch, Edit, Effect, FetchGlitch, NOP, SHORT_NOP, Wire};
use crate::processor::{Damage, Processor, Residue};
use crate::steering::Event;
use crate::step::Tracer;
use crate::tap::Tap;

/// Runs the instructions that the fault touches, from the one that the machine is at.
pub(crate) fn inject<P: Processor>(
    machine: &mut P,
    effect: &Effect,
    tracer: Tracer,
) -> Result<(), P::Stop> {
    let pc = machine.pc();
    let mut injector = Injector {
        effect,
        pc,
        first_word: machine.physical_pc() & !3,
        residue: machine.residue(),
        engine_fetches: 0,
        image_accesses: 0,
    };
    // A wrong word is run to its end, unless something in it jumps.
    let end_of = |word: u32| (pc | 2).wrapping_add(4 * word);
    let mut last_pc = pc;
    match *effect {
        Effect::Skip(count) => {
            return (0..count).try_for_each(|_| {
                tracer((machine.time(), machine.pc()));
                machine.step(&mut injector)
            });
        }
        Effect::Register { number, change } => {
            let (value, taint) = machine.register(number);
            let taint = if matches!(change, Change::Flip(_)) { taint } else { 0 };
            machine.set_register(number, (change.apply(value), taint));
        }
        Effect::Memory { address, bit } => machine.damage(Damage::Flip { address, bit }),
        Effect::Lasting(edit) => machine.damage(Damage::Lasting { pc, edit }),
        Effect::FetchWord { glitch: FetchGlitch::Dropped, .. } => {
            machine.set_pc(pc.wrapping_add(4));
            last_pc = machine.pc();
        }
        Effect::FetchWord { word, .. } | Effect::Bus { wire: Wire::FetchAddress(word), .. } => {
            last_pc = end_of(word)
        }
        _ => {}
    }
    loop {
        let pc = machine.pc();
        tracer((machine.time(), pc));
        machine.step(&mut injector)?;
        if machine.pc() <= pc || machine.pc() > last_pc {
            return Ok(());
        }
    }
}

struct Injector<'a> {
    effect: &'a Effect,
    pc: u32,
    /// The physical address of the word that `pc` is in.
    first_word: u32,
    residue: Residue,
    engine_fetches: u32,
    image_accesses: u32,
}

impl Injector<'_> {
    fn flips(&self, on: Wire) -> u32 {
        match *self.effect {
            Effect::Bus { wire, bit } if wire == on => 1 << bit,
            _ => 0,
        }
    }
}

impl Tap for Injector<'_> {
    fn fetch_address(&mut self, address: u32) -> u32 {
        match (self.effect, address.wrapping_sub(self.first_word) / 4) {
            // The program counter has passed the dropped word, and the instruction began before it.
            (Effect::FetchWord { word: 1, glitch: FetchGlitch::Dropped }, 1) => self.first_word,
            (_, word) => address ^ self.flips(Wire::FetchAddress(word)),
        }
    }

    fn fetched_word(&mut self, address: u32, fetched: u32) -> u32 {
        let Effect::FetchWord { word, glitch } = *self.effect else { return fetched };
        let number = address.wrapping_sub(self.pc & !3) / 4;
        match glitch {
            _ if number < word => {
                self.residue.fetched = fetched;
                fetched
            }
            FetchGlitch::Dropped => fetched,
            _ if number > word => fetched,
            FetchGlitch::Nops if self.pc.is_multiple_of(4) => NOP,
            FetchGlitch::Nops => SHORT_NOP << 16 | SHORT_NOP,
            FetchGlitch::Replayed => self.residue.fetched,
        }
    }

    fn instruction(&mut self, raw: u32) -> u32 {
        match *self.effect {
            Effect::Skip(_) => Edit::Skip.apply(raw),
            Effect::Instruction { bit } => Edit::Flip(bit).apply(raw),
            Effect::Load(_) if decode(raw).rd == 0 => {
                // No register gets the stale word.
                self.residue.load_taint = None;
                raw
            }
            _ => raw,
        }
    }

    fn data_address(&mut self, address: u32, _overwrites: bool) -> u32 {
        address ^ self.flips(Wire::DataAddress)
    }

    fn data(&mut self, value: u32) -> u32 {
        match self.effect {
            Effect::Load(DataGlitch::Zeros) | Effect::Store(DataGlitch::Zeros) => 0,
            Effect::Load(DataGlitch::Ones) | Effect::Store(DataGlitch::Ones) => u32::MAX,
            Effect::Load(DataGlitch::Stale) => self.residue.loaded,
            _ => value ^ self.flips(Wire::Data),
        }
    }

    fn load_taint(&self, event: Option<Event>) -> Option<Event> {
        match self.effect {
            Effect::Load(DataGlitch::Stale) => self.residue.load_taint,
            Effect::Load(_) => None,
            _ => event,
        }
    }

    fn store_taint(&self, tainted: bool) -> bool {
        tainted && !matches!(self.effect, Effect::Store(_))
    }

    fn drops_store(&self) -> bool {
        *self.effect == Effect::Store(DataGlitch::Stale)
    }

    fn engine_fetch(&mut self, _address: u32) -> Flips {
        let fetch = self.engine_fetches;
        self.engine_fetches += 1;
        Flips {
            address: self.flips(Wire::EngineAddress(fetch)),
            data: self.flips(Wire::EngineData(fetch)),
        }
    }

    fn image_access(&mut self, _address: u32) -> Flips {
        let access = self.image_accesses;
        self.image_accesses += 1;
        Flips {
            address: self.flips(Wire::ImageAddress(access)),
            data: self.flips(Wire::ImageData(access)),
        }
    }
}
