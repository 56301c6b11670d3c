//! How the hash engine and the image controller reach the rest of the chip.

use rom_sys::bindings::{kHashPassNone, kKeyStoreBase, kSignatureViewBase, kSpxMaxNodeWords};

use crate::hash_fetch::fetch_each;
use crate::memories::Memories;
use crate::{FetchPort, Gate, Image};

const SIGNATURE_VIEW_BYTES: u32 = 1 << 16;
const KEY_STORE_BYTES: u32 = 8 * kSpxMaxNodeWords;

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

pub(crate) type Tap<'a> = Option<&'a mut dyn FnMut(Initiator, u32) -> Flips>;

#[inline]
pub(crate) fn flips(tap: &mut Tap, initiator: Initiator, address: u32) -> Flips {
    tap.as_mut().map_or_else(Flips::default, |tap| tap(initiator, address))
}

/// The hash engine's way to memory, with the gate listening.
pub(crate) struct EngineBus<'a, 'tap> {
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
        let count = words.len() as u32;
        let (first, last) =
            (self.physical(address), self.physical(address.wrapping_add(4 * count)));
        // No memory begins or ends inside one such page, but for the key store.
        let page = |address: u32| address / SIGNATURE_VIEW_BYTES;
        let is_even = page(first) == page(last)
            && (page(first) != page(kKeyStoreBase) || first >= kKeyStoreBase + KEY_STORE_BYTES)
            && page(address) == page(address.wrapping_add(4 * count));
        if self.tap.is_some() || !is_even {
            return fetch_each(self, address, pass, words);
        }
        *self.words += u64::from(count);
        let is_mapped = self.memories.read_run(first, words);
        if self.is_witnessed(pass) {
            self.gate.witness_run(address, pass, words);
        }
        is_mapped
    }
}
