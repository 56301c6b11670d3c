//! The image controller's registers and store (`hw/soc/image`).

use std::cell::Cell;

use rom_sys::bindings::*;

use crate::image_wots::Digits;

pub(crate) const SELECT: u32 = offset!(image_t, SELECT);
pub(crate) const USAGE: u32 = offset!(image_t, USAGE);
pub(crate) const TRUSTED_KEY: u32 = offset!(image_t, TRUSTED_KEY);
pub(crate) const COMMAND: u32 = offset!(image_t, COMMAND);
pub(crate) const FIELD_SELECT: u32 = offset!(image_t, FIELD_SELECT);
const SELECTED: u32 = offset!(image_t, SELECTED);
const FIELD: u32 = offset!(image_t, FIELD);

const EXTENSION_HEADER_BYTES: u32 = size_of::<extension_header_t>() as u32;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Verdicts {
    pub classical: bool,
    pub spx: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Image {
    /// An offset into flash.
    pub(crate) manifest: u32,
    pub(crate) usage: u32,
    pub(crate) trusted_key: u32,
    /// The word and the address that it came from, until it is read.
    pub(crate) field: Cell<Option<(u32, u32)>>,

    pub(crate) key: [u32; 2 * kSpxMaxNodeWords as usize],
    pub(crate) digest: [u32; kSha256Words as usize],
    pub(crate) version: u32,
    pub(crate) signed_end: u32,
    pub(crate) key_offset: u32,
    pub(crate) signature_offset: u32,

    pub(crate) passes: [bool; 2],
    pub(crate) digits: Digits,
    pub(crate) verdicts: Verdicts,
}

impl Image {
    /// Where in flash the word is that waits in FIELD.
    pub fn field_source(&self) -> Option<u32> {
        self.field.get().map(|(_, address)| address)
    }

    pub(crate) fn read(&self, offset: u32) -> Option<u32> {
        match offset {
            SELECTED => Some(self.address(0)),
            FIELD => self.field.take().map(|(word, _)| word),
            _ => None,
        }
    }

    pub(crate) fn is_rsa(&self) -> bool {
        self.version >> 16 == kManifestMajorRsa
    }

    pub(crate) fn forget(&mut self) {
        (self.passes, self.verdicts) = Default::default();
    }

    /// Of a byte of the image. It wraps within flash.
    pub(crate) fn address(&self, offset: u32) -> u32 {
        kFlashBase + self.manifest.wrapping_add(offset) % kFlashSizeBytes
    }

    pub(crate) fn payload(&self, extension_offset: u32) -> u32 {
        self.address(extension_offset.wrapping_add(EXTENSION_HEADER_BYTES)) & !3
    }

    #[allow(non_upper_case_globals)] // the C names, as patterns
    pub(crate) fn field_address(&self, selector: u32) -> u32 {
        let part = match selector & IMAGE__FIELD_SELECT__PART_bm {
            kImageManifest => 0,
            kImageSpxKey => self.key_offset,
            kImageSpxSignature => self.signature_offset,
            _ => kSlotSizeBytes,
        };
        self.address(part.wrapping_add(selector & IMAGE__FIELD_SELECT__OFFSET_bm)) & !3
    }
}
