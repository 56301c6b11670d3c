//! The image controller's registers and store (`hw/soc/image`).

use std::cell::Cell;

use super::image_wots::Digits;
use crate::bindings::*;

pub(super) const SELECT: u32 = offset!(image_t, SELECT);
pub(super) const USAGE: u32 = offset!(image_t, USAGE);
pub(super) const TRUSTED_KEY: u32 = offset!(image_t, TRUSTED_KEY);
pub(super) const COMMAND: u32 = offset!(image_t, COMMAND);
pub(super) const FIELD_SELECT: u32 = offset!(image_t, FIELD_SELECT);
const SELECTED: u32 = offset!(image_t, SELECTED);
const FIELD: u32 = offset!(image_t, FIELD);

const EXTENSION_HEADER_BYTES: u32 = size_of::<extension_header_t>() as u32;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Verdicts {
    pub classical: bool,
    pub spx: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Image {
    /// An offset into flash.
    pub(super) manifest: u32,
    pub(super) usage: u32,
    pub(super) trusted_key: u32,
    /// The word and the address that it came from, until it is read.
    pub(super) field: Cell<Option<(u32, u32)>>,

    pub(super) key: [u32; 2 * kSpxMaxNodeWords as usize],
    pub(super) digest: [u32; kSha256Words as usize],
    pub(super) version: u32,
    pub(super) signed_end: u32,
    pub(super) key_offset: u32,
    pub(super) signature_offset: u32,

    pub(super) passes: [bool; 2],
    pub(super) digits: Digits,
    pub(super) verdicts: Verdicts,
}

impl Image {
    /// Where in flash the word is that waits in FIELD.
    pub fn field_source(&self) -> Option<u32> {
        self.field.get().map(|(_, address)| address)
    }

    pub(super) fn read(&self, offset: u32) -> Option<u32> {
        match offset {
            SELECTED => Some(self.address(0)),
            FIELD => self.field.take().map(|(word, _)| word),
            _ => None,
        }
    }

    pub(super) fn is_rsa(&self) -> bool {
        self.version >> 16 == kManifestMajorRsa
    }

    pub(super) fn forget(&mut self) {
        (self.passes, self.verdicts) = Default::default();
    }

    /// Of a byte of the image. It wraps within flash.
    pub(super) fn address(&self, offset: u32) -> u32 {
        kFlashBase + self.manifest.wrapping_add(offset) % kFlashSizeBytes
    }

    pub(super) fn payload(&self, extension_offset: u32) -> u32 {
        self.address(extension_offset.wrapping_add(EXTENSION_HEADER_BYTES)) & !3
    }

    #[allow(non_upper_case_globals)] // the C names, as patterns
    pub(super) fn field_address(&self, selector: u32) -> u32 {
        let part = match selector & IMAGE__FIELD_SELECT__PART_bm {
            kImageManifest => 0,
            kImageSpxKey => self.key_offset,
            kImageSpxSignature => self.signature_offset,
            _ => kSlotSizeBytes,
        };
        self.address(part.wrapping_add(selector & IMAGE__FIELD_SELECT__OFFSET_bm)) & !3
    }
}
