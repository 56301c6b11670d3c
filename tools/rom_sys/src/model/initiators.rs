//! How the hash engine and the image controller reach the rest of the chip.

use std::ops::Range;

use super::hash_fetch::fetch_each;
use super::memories::Memories;
use super::{Chip, FetchPort, Gate, Guard, Image, image_commands};
use crate::bindings::{kHashPassNone, kImageBase, kKeyStoreBase, kSignatureViewBase};

const SIGNATURE_VIEW_BYTES: u32 = 1 << 16;

/// What makes accesses of its own when the core writes to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Initiator {
    HashEngine,
    ImageController,
}

/// Bits to flip in one such access. The gate and the engine's checksum see the address unflipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    pub address: u32,
    pub data: u32,
}

pub(super) type Tap<'a> = Option<&'a mut dyn FnMut(Initiator, u32) -> Flips>;

#[inline]
fn flips(tap: &mut Tap, initiator: Initiator, address: u32) -> Flips {
    tap.as_mut().map_or_else(Flips::default, |tap| tap(initiator, address))
}

/// The hash engine's way to memory, with the gate listening.
pub(super) struct EngineBus<'a, 'tap> {
    pub memories: &'a Memories,
    pub gate: &'a mut Gate,
    /// With layer 2: the image controller, and the pass that it is making.
    pub image: Option<(&'a Image, u32)>,
    pub tap: &'a mut Tap<'tap>,
    pub words: &'a mut u64,
}

impl EngineBus<'_, '_> {
    #[inline(always)]
    fn physical(&self, address: u32) -> u32 {
        match (self.image, address.wrapping_sub(kSignatureViewBase)) {
            (Some((image, _)), offset @ ..SIGNATURE_VIEW_BYTES) => {
                image.payload(image.signature_offset.wrapping_add(offset))
            }
            _ => address,
        }
    }

    #[inline(always)]
    fn is_witnessed(&self, pass: u32) -> bool {
        pass != kHashPassNone && self.image.is_none_or(|(_, making)| making == pass)
    }

    #[inline(always)]
    fn read(&self, address: u32) -> Option<u32> {
        let key_word = || self.image?.0.key.get(address.wrapping_sub(kKeyStoreBase) as usize / 4);
        self.memories.read(self.physical(address)).or_else(|| key_word().copied())
    }
}

impl FetchPort for EngineBus<'_, '_> {
    #[inline(always)]
    fn fetch(&mut self, address: u32, pass: u32) -> Option<u32> {
        *self.words += 1;
        let flips = flips(self.tap, Initiator::HashEngine, address);
        let word = self.read(address ^ flips.address).map(|word| word ^ flips.data);
        if self.is_witnessed(pass) {
            self.gate.witness(address, pass, word.unwrap_or(0));
        }
        word
    }

    /// A stray length can ask for a million words, nearly all of them erased or unmapped.
    fn fetch_run(&mut self, address: u32, pass: u32, words: &mut [u32]) -> bool {
        let is_watched = self.tap.is_some() || self.is_witnessed(pass);
        let count = words.len() as u32;
        let (first, last) =
            (self.physical(address), self.physical(address.wrapping_add(4 * count)));
        // No memory begins or ends inside one such page, but for the key store.
        let page = |address: u32| address / SIGNATURE_VIEW_BYTES;
        let is_even = page(first) == page(last)
            && page(first) != page(kKeyStoreBase)
            && page(address) == page(address.wrapping_add(4 * count));
        if is_watched || !is_even {
            return fetch_each(self, address, pass, words);
        }
        *self.words += u64::from(count);
        self.memories.read_run(first, words)
    }
}

/// The data bus, while the image controller has it.
pub(super) struct ControllerBus<'a, 'tap> {
    chip: &'a mut Chip,
    tap: &'a mut Tap<'tap>,
    pass: u32,
}

impl<'a, 'tap> ControllerBus<'a, 'tap> {
    pub fn new(chip: &'a mut Chip, tap: &'a mut Tap<'tap>) -> Self {
        Self { chip, tap, pass: kHashPassNone }
    }
}

impl image_commands::Port for ControllerBus<'_, '_> {
    fn image(&mut self) -> &mut Image {
        &mut self.chip.devices.image
    }

    fn read(&mut self, address: u32) -> Option<u32> {
        let flips = flips(self.tap, Initiator::ImageController, address);
        Some(self.chip.read_unguarded(address ^ flips.address)? ^ flips.data)
    }

    fn write(&mut self, address: u32, value: u32) -> Option<()> {
        let flips = flips(self.tap, Initiator::ImageController, address);
        let address = address ^ flips.address;
        match address.wrapping_sub(kImageBase) {
            // Its own registers ignore a write while it is busy.
            ..=super::image::FIELD_SELECT => Some(()),
            _ => self.chip.write_unguarded(address, value ^ flips.data, self.pass, self.tap),
        }
    }

    fn begin_hashing(&mut self, pass: u32) {
        (self.pass, self.chip.devices.checksum_is_untrusted) = (pass, true);
    }

    fn has(&self, guard: Guard) -> bool {
        self.chip.devices.has(guard)
    }

    fn signed(&self) -> Range<u32> {
        self.chip.devices.gate().signed().clone()
    }
}
