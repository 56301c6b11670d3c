//! A file that is given where an image goes. It may hold a whole flash, and be in any encoding.

use std::path::Path;

use cairn_base::{Error, ErrorKind, Result, bail};
use rom_sys::bindings::{self as rom, kFlashSizeBytes, kSlotSizeBytes};

use super::Flash;
use crate::memory_file::{Contents, MAX_FILE_BYTES};
use crate::{ERASED, Image, Slot, file_type, manifest, user_files};

pub enum ImageOrFlash {
    /// Any bytes that fit a slot, and the slot that the file's addresses are in.
    Image(Vec<u8>, Option<Slot>),
    Flash(Flash),
}

impl ImageOrFlash {
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(&Self::read(path)?).map_err(|error| error.in_file(path))
    }

    pub fn read(path: &Path) -> Result<Vec<u8>> {
        user_files::read(path, MAX_FILE_BYTES, "an image or a flash")
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        let Contents { address, bytes } = Contents::decode(file, ERASED)?;
        // A programmer's file counts from flash's address, and a simulator's from zero.
        let offset = address.map(|address| address.checked_sub(rom::kFlashBase).unwrap_or(address));
        let (size, slot_bytes) = (bytes.len(), kSlotSizeBytes as usize);
        match offset
            .map(|offset| offset as usize)
            .filter(|at| at + size <= kFlashSizeBytes as usize)
        {
            Some(offset) if offset >= slot_bytes => Ok(Self::Image(bytes.into(), Some(Slot::B))),
            Some(offset) if offset + size > slot_bytes => {
                let mut whole = vec![ERASED; kFlashSizeBytes as usize];
                whole[offset..][..size].copy_from_slice(&bytes);
                Flash::from_bytes(&whole).map(Self::Flash)
            }
            _ if size <= slot_bytes => Ok(Self::Image(bytes.into(), None)),
            _ if size == kFlashSizeBytes as usize => Flash::from_bytes(&bytes).map(Self::Flash),
            _ if let Some(what) = file_type::describe(&bytes[..slot_bytes]) => {
                bail!(Format, "{}", not_an_image(Some(what)))
            }
            _ => bail!(
                TooLarge,
                "too large for an image, and not a whole flash: it has {size} bytes, a slot has {slot_bytes} and a flash {kFlashSizeBytes}"
            ),
        }
    }

    /// For a command that takes more than one file.
    pub(super) fn load_one_of_several(path: &Path) -> Result<(Vec<u8>, Option<Slot>)> {
        match Self::load(path)? {
            Self::Image(bytes, slot) => Ok((bytes, slot)),
            Self::Flash(_) => {
                let message = "this is a whole flash, and one image is needed here\nGive a whole flash alone.";
                Err(Error::of(ErrorKind::Usage, message).in_file(path))
            }
        }
    }
}

fn not_an_image(what: Option<String>) -> String {
    let cause =
        what.map_or("it does not start with a manifest".into(), |what| format!("it is {what}"));
    format!("this is not an image: {cause}\n`cairn sign` makes an image from firmware.")
}

impl Flash {
    /// Takes a whole flash, or what is in each slot. A lone image goes in slot A, unless its
    /// manifest or its file's addresses say slot B.
    pub fn load(image_a: &Path, image_b: Option<&Path>) -> Result<Self> {
        if let Some(image_b) = image_b {
            let [a, b] = [image_a, image_b].map(ImageOrFlash::load_one_of_several);
            return Self::new(&a?.0, &b?.0);
        }
        let (bytes, stored_in) = match ImageOrFlash::load(image_a)? {
            ImageOrFlash::Image(bytes, stored_in) => (bytes, stored_in),
            ImageOrFlash::Flash(flash) => return Ok(flash),
        };
        let slot = stored_in.or_else(|| manifest::bound_slot(&manifest::recognise(&bytes)?));
        Self::with_only(slot.unwrap_or(Slot::A), &bytes)
    }
}

impl Image {
    /// Reads a file that starts with a manifest, however wrong the manifest's fields are.
    pub fn load(path: &Path) -> Result<Self> {
        let (bytes, _) = ImageOrFlash::load_one_of_several(path)?;
        Self::recognise(bytes).map_err(|error| error.in_file(path))
    }

    /// Takes bytes that start with a manifest, or says what they are.
    pub fn recognise(bytes: Vec<u8>) -> Result<Self> {
        if manifest::recognise(&bytes).is_none() {
            bail!(Format, "{}", not_an_image(file_type::describe(&bytes)));
        }
        Ok(Self(bytes))
    }
}
