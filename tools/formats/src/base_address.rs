//! The addresses at which the manifest of each boot stage can run.

use rom_sys::bindings::{self as rom, manifest_t};

use crate::{Slot, manifest};

/// Where in a slot an owner stage starts: after a first stage of 64 KiB, or of 88 KiB.
pub(crate) const OWNER_OFFSETS: [u32; 2] = [64 << 10, 88 << 10];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Base {
    pub address: u32,
    /// `None` in a window, which shows the whole of either slot.
    pub slot: Option<Slot>,
    pub offset_in_slot: u32,
}

impl Base {
    /// In the window, in slot A and in slot B; and then the same for any later offset.
    pub fn all(identifier: u32) -> impl Iterator<Item = Self> + Clone {
        let (window, offsets): (_, &[u32]) = match identifier {
            rom::kIdentifierOwner => (rom::kOwnerWindowBase, &OWNER_OFFSETS),
            _ => (rom::kWindowBase, &[0]),
        };
        offsets.iter().flat_map(move |&offset_in_slot| {
            [None, Some(Slot::A), Some(Slot::B)].map(|slot| {
                let address = slot.map_or(window, Slot::address) + offset_in_slot;
                Self { address, slot, offset_in_slot }
            })
        })
    }

    pub fn at(identifier: u32, address: u32) -> Option<Self> {
        Self::all(identifier).find(|base| base.address == address)
    }

    /// The one that a manifest gives as its `manifest_base_address`.
    pub fn of(manifest: &manifest_t) -> Option<Self> {
        let base = Self::at(manifest.identifier, manifest::base_address(manifest)?)?;
        Some(base).filter(|base| base.translation() == manifest.address_translation)
    }

    /// The `address_translation` that runs an image here.
    pub fn translation(self) -> u32 {
        if self.slot.is_none() { rom::kHardenedTrue } else { rom::kHardenedFalse }
    }

    /// Whether an image that starts here could reach as far as `address`.
    pub fn reaches(self, address: u32) -> bool {
        address.wrapping_sub(self.address) < rom::kSlotSizeBytes - self.offset_in_slot
    }
}

/// Where in its slot an image starts.
pub(crate) fn offset_in_slot(manifest: &manifest_t) -> u32 {
    let base = Base::of(manifest).or(Base::all(manifest.identifier).next());
    base.map_or(0, |base| base.offset_in_slot)
}

/// The one slot that an image of either stage says it runs from.
pub(crate) fn own_slot(manifest: &manifest_t) -> Option<Slot> {
    Base::of(manifest)?.slot
}

/// Whether a word is meant as an address at all: it is in flash or in a window.
pub(crate) fn is_mapped(address: u32) -> bool {
    let regions = [rom::kFlashBase, rom::kWindowBase, rom::kOwnerWindowBase];
    regions.iter().any(|&start| address.wrapping_sub(start) < rom::kFlashSizeBytes)
}
