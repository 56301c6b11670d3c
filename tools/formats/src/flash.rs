//! The flash that the ROM finds at reset: erased, but for an image at the start of each slot.

use std::path::Path;

use cairn_base::{Result, bail};
use rom_sys::bindings::{kFlashSizeBytes, kSlotSizeBytes};

use crate::{ERASED, Slot, manifest, user_files};

#[derive(Clone)]
pub struct Flash(Vec<u8>);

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
        Ok(Self(bytes))
    }

    /// A lone image goes in slot A, unless it is bound to slot B.
    pub fn load(image_a: &Path, image_b: Option<&Path>) -> Result<Self> {
        let read = |path| user_files::read(path, kSlotSizeBytes.into(), "an image");
        let first = read(image_a)?;
        match image_b {
            Some(image_b) => Self::new(&first, &read(image_b)?),
            None if bound_slot(&first) == Some(Slot::B) => Self::new(&[], &first),
            None => Self::new(&first, &[]),
        }
    }

    /// The slot that the image in `slot` is bound to. No signature is checked.
    pub fn bound_slot(&self, slot: Slot) -> Option<Slot> {
        bound_slot(self.slot(slot))
    }

    #[doc(hidden)]
    pub fn slot(&self, slot: Slot) -> &[u8] {
        &self.0[slot as usize * kSlotSizeBytes as usize..][..kSlotSizeBytes as usize]
    }

    /// Both slots.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

fn bound_slot(image: &[u8]) -> Option<Slot> {
    manifest::bound_slot(&manifest::recognise(image)?)
}
