//! The flash that the ROM finds at reset: erased, but for an image at the start of each slot.

use std::fmt;
use std::path::Path;

use rom_sys::bindings::{kFlashSizeBytes, kSlotSizeBytes};

use crate::error::bail;
use crate::{Result, files};

pub(crate) const ERASED: u8 = 0xff;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Slot {
    A,
    B,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone)]
pub struct Flash(Vec<u8>);

impl Flash {
    /// Takes any bytes that fit: judging them is the ROM's job. An empty slice leaves a slot erased.
    pub fn new(image_a: &[u8], image_b: &[u8]) -> Result<Self> {
        let mut bytes = vec![ERASED; kFlashSizeBytes as usize];
        for (slot, image) in bytes.chunks_mut(kSlotSizeBytes as usize).zip([image_a, image_b]) {
            if image.len() > slot.len() {
                bail!("an image of {} bytes does not fit a slot of {kSlotSizeBytes}", image.len());
            }
            slot[..image.len()].copy_from_slice(image);
        }
        Ok(Self(bytes))
    }

    pub fn load(image_a: &Path, image_b: Option<&Path>) -> Result<Self> {
        let read = |path| files::read(path, kSlotSizeBytes.into(), "an image");
        Self::new(&read(image_a)?, &image_b.map(read).transpose()?.unwrap_or_default())
    }

    pub(crate) fn slot(&self, slot: Slot) -> &[u8] {
        &self.0[slot as usize * kSlotSizeBytes as usize..][..kSlotSizeBytes as usize]
    }

    /// Both slots.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
