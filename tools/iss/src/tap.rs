//! Where one instruction's traffic can be watched or disturbed.

use cairn_model::Flips;

use crate::steering::Event;

pub(crate) trait Tap {
    /// Whether it may be left out.
    const IDLE: bool = false;

    fn fetch_address(&mut self, address: u32) -> u32 {
        address
    }

    /// `address` is the one that the core asked for.
    fn fetched_word(&mut self, _address: u32, word: u32) -> u32 {
        word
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

    /// Of a loaded word: the event, if it is tainted.
    fn load_taint(&self, event: Option<Event>) -> Option<Event> {
        event
    }

    fn store_taint(&self, tainted: bool) -> bool {
        tainted
    }

    fn drops_store(&self) -> bool {
        false
    }

    fn engine_fetch(&mut self, _address: u32) -> Flips {
        Flips::default()
    }

    fn image_access(&mut self, _address: u32) -> Flips {
        Flips::default()
    }

    fn trap(&mut self) {}

    fn taint_event(&mut self, _pc: u32, _event: Event) {}
}

impl Tap for () {
    const IDLE: bool = true;
}
