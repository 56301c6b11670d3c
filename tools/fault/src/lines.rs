//! The lines of the buses that an instruction uses.

use std::ops::Range;

use cairn_iss::{Effect, Step, Wire};

use crate::engine::Engine;
use crate::offers::Offers;

/// A stored word on the RTL, with its check bits.
pub(crate) const CHECKED_WORD_BITS: u32 = 39;
/// The last of an address's lines.
pub(crate) const GRANT_LINE: u32 = 45;

#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Word,
    /// The seven check bits too; then, with an address, the byte enables, write, valid and grant;
    /// and with data, error and valid.
    EveryLine,
}

impl Reach {
    /// Of an address, and of data. Every bus carries word addresses.
    fn bits(self) -> [Range<u32>; 2] {
        match self {
            Self::Word => [2..32, 0..32],
            Self::EveryLine => [2..GRANT_LINE + 1, 0..CHECKED_WORD_BITS + 2],
        }
    }
}

/// The hash engine's transfers come first, then the image controller's, then the core's.
pub(crate) fn offer(
    step: &Step,
    engine: Engine,
    reach: Reach,
    offers: &mut Offers,
    effect: fn(Wire, u32) -> Effect,
) {
    let [address, data] = reach.bits();
    let width = (address.len() + data.len()) as u32;
    let mut transfers = |count: u32, wires: [fn(u32) -> Wire; 2]| {
        offers.add(count * width, |index| match (index % width).checked_sub(address.len() as u32) {
            None => effect(wires[0](index / width), address.start + index % width),
            Some(bit) => effect(wires[1](index / width), bit),
        })
    };
    transfers(step.engine_fetches, [Wire::EngineAddress, Wire::EngineData]);
    transfers(step.image_accesses, [Wire::ImageAddress, Wire::ImageData]);

    // On the iss, a fault in fetched data would only repeat an `instruction` fault.
    let fetched = step.fetched_words().filter(|_| engine == Engine::Rtl).map(Wire::FetchData);
    let accessed = [Wire::DataAddress, Wire::Data].into_iter().filter(|_| step.access.is_some());
    for wire in step.fetched_words().map(Wire::FetchAddress).chain(fetched).chain(accessed) {
        let bits = if wire.is_address() { &address } else { &data };
        offers.add(bits.len() as u32, |index| effect(wire, bits.start + index));
    }
}
