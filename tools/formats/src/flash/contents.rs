//! The flash that the ROM finds at reset, and the images in it.

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, kFlashSizeBytes, kSlotSizeBytes};

use crate::base_address::OWNER_OFFSETS;
use crate::manifest::{self, MANIFEST_BYTES};
use crate::{ERASED, Encoding, Image, Slot};

#[derive(Clone)]
pub struct Flash {
    bytes: Vec<u8>,
    /// How much of each slot was given. The rest is erased.
    given_bytes: [usize; 2],
}

/// An image, and where a flash has it.
#[derive(Clone, Debug)]
pub struct Placed {
    pub slot: Slot,
    /// From the start of flash.
    pub offset: u32,
    pub image: Image,
}

impl Flash {
    /// Takes any bytes that fit: judging them is the ROM's job. An empty slice leaves a slot erased.
    pub fn new(image_a: &[u8], image_b: &[u8]) -> Result<Self> {
        let mut bytes = vec![ERASED; kFlashSizeBytes as usize];
        for (slot, image) in bytes.chunks_mut(kSlotSizeBytes as usize).zip([image_a, image_b]) {
            if image.len() > slot.len() {
                bail!(
                    Format,
                    "an image of {} bytes does not fit a slot of {kSlotSizeBytes}",
                    image.len()
                );
            }
            slot[..image.len()].copy_from_slice(image);
        }
        Ok(Self { bytes, given_bytes: [image_a.len(), image_b.len()] })
    }

    /// With the other slot erased.
    #[doc(hidden)]
    pub fn with_only(slot: Slot, bytes: &[u8]) -> Result<Self> {
        match slot {
            Slot::A => Self::new(bytes, &[]),
            Slot::B => Self::new(&[], bytes),
        }
    }

    /// Takes the whole of a flash, such as a dump.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() != kFlashSizeBytes as usize {
            bail!(Format, "a flash has {kFlashSizeBytes} bytes, and this has {}", bytes.len());
        }
        let (a, b) = bytes.split_at(kSlotSizeBytes as usize);
        Self::new(a, b)
    }

    /// The slot that the image in `slot` is bound to. No signature is checked.
    pub fn bound_slot(&self, slot: Slot) -> Option<Slot> {
        manifest::bound_slot(&manifest::recognise(self.slot(slot))?)
    }

    #[doc(hidden)]
    pub fn slot(&self, slot: Slot) -> &[u8] {
        &self.bytes[slot.offset() as usize..][..kSlotSizeBytes as usize]
    }

    /// The file that was put in a slot, without the erased bytes after it.
    #[doc(hidden)]
    pub fn given(&self, slot: Slot) -> &[u8] {
        &self.slot(slot)[..self.given_bytes[slot as usize]]
    }

    #[doc(hidden)]
    pub fn is_erased(&self, slot: Slot) -> bool {
        self.given(slot).iter().all(|&byte| byte == ERASED)
    }

    /// Those that hold something, and no image.
    #[doc(hidden)]
    pub fn unrecognised_slots(&self) -> Vec<Slot> {
        let images = self.images();
        let has_image = |slot| images.iter().any(|placed| placed.slot == slot);
        Slot::BOTH.into_iter().filter(|&slot| !self.is_erased(slot) && !has_image(slot)).collect()
    }

    /// Both slots.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A file of the whole flash, erased bytes included.
    pub fn encode(&self, encoding: Encoding) -> Result<Vec<u8>> {
        encoding.encode(rom::kFlashBase, 0, &self.bytes)
    }

    /// Each image that starts where a boot stage looks for one.
    #[doc(hidden)]
    pub fn images(&self) -> Vec<Placed> {
        let found = |slot: Slot, offset: u32| {
            let rest = self.given(slot).get(offset as usize..)?;
            let manifest = manifest::recognise(rest)?;
            let length = (manifest.length as usize).clamp(MANIFEST_BYTES, rest.len());
            let image = Image(rest[..length].into());
            (offset == 0 || manifest.identifier == rom::kIdentifierOwner).then(|| Placed {
                slot,
                offset: slot.offset() + offset,
                image,
            })
        };
        let in_slot =
            |slot| [0].into_iter().chain(OWNER_OFFSETS).filter_map(move |at| found(slot, at));
        Slot::BOTH.into_iter().flat_map(in_slot).collect()
    }
}

impl Placed {
    pub fn address(&self) -> u32 {
        rom::kFlashBase + self.offset
    }

    pub fn is_first_stage(&self) -> bool {
        self.image.manifest().identifier == rom::kIdentifierRomExt
    }

    /// Such as "the owner stage at 64 KiB in slot A".
    pub fn describe(&self) -> String {
        let stage = manifest::stage_name(&self.image.manifest());
        match self.offset - self.slot.offset() {
            0 => format!("the {stage} in slot {}", self.slot),
            offset => format!("the {stage} at {} KiB in slot {}", offset >> 10, self.slot),
        }
    }
}
