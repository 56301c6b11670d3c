//! Where one instruction's traffic can be watched or disturbed.

use cairn_model::Flips;

use crate::fault::{Effect, Wire, nop_like};
use crate::steering::Event;

pub(crate) trait Tap {
    /// Whether it may be left out.
    const IDLE: bool = false;

    fn fetch_address(&mut self, address: u32) -> u32 {
        address
    }

    fn instruction(&mut self, raw: u32) -> u32 {
        raw
    }

    /// `overwrites` is for a store of a whole word.
    fn data_address(&mut self, address: u32, _overwrites: bool) -> u32 {
        address
    }

    fn data(&mut self, value: u32) -> u32 {
        value
    }

    fn engine_fetch(&mut self, _address: u32) -> Flips {
        Flips::default()
    }

    fn image_access(&mut self) -> Flips {
        Flips::default()
    }

    fn taint_event(&mut self, _pc: u32, _event: Event) {}
}

impl Tap for () {
    const IDLE: bool = true;
}

/// Applies a fault to the instruction at the physical address `pc`.
pub(crate) struct Injector<'a> {
    effect: &'a Effect,
    first_word: u32,
    engine_fetches: u32,
    image_accesses: u32,
}

impl<'a> Injector<'a> {
    pub fn new(effect: &'a Effect, pc: u32) -> Self {
        Self { effect, first_word: pc & !3, engine_fetches: 0, image_accesses: 0 }
    }

    fn flips(&self, on: Wire) -> u32 {
        match *self.effect {
            Effect::Bus { wire, bit } if wire == on => 1 << bit,
            _ => 0,
        }
    }
}

impl Tap for Injector<'_> {
    fn fetch_address(&mut self, address: u32) -> u32 {
        address ^ self.flips(Wire::FetchAddress(address.wrapping_sub(self.first_word) / 4))
    }

    fn instruction(&mut self, raw: u32) -> u32 {
        match self.effect {
            Effect::Skip => nop_like(raw),
            Effect::Instruction { bit } => raw ^ 1 << bit,
            _ => raw,
        }
    }

    fn data_address(&mut self, address: u32, _overwrites: bool) -> u32 {
        address ^ self.flips(Wire::DataAddress)
    }

    fn data(&mut self, value: u32) -> u32 {
        value ^ self.flips(Wire::Data)
    }

    fn engine_fetch(&mut self, _address: u32) -> Flips {
        let fetch = self.engine_fetches;
        self.engine_fetches += 1;
        Flips {
            address: self.flips(Wire::EngineAddress(fetch)),
            data: self.flips(Wire::EngineData(fetch)),
        }
    }

    fn image_access(&mut self) -> Flips {
        let access = self.image_accesses;
        self.image_accesses += 1;
        Flips {
            address: self.flips(Wire::ImageAddress(access)),
            data: self.flips(Wire::ImageData(access)),
        }
    }
}
