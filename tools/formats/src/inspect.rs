//! Tells an image, a flash and a device apart, for a command that takes any of them.

use std::path::Path;

use cairn_base::Result;
use serde_json::{Value, json};

use crate::summary::word;
use crate::{Device, Flash, Image, ImageOrFlash, Slot, Summary, user_files};

impl Summary {
    /// Of an image, a whole flash, or anything that [`Device::load`] takes.
    pub fn of_file(path: &Path) -> Result<Self> {
        let bytes = ImageOrFlash::read(path)?;
        of_images(&bytes).or_else(|not_an_image| {
            let is_small = bytes.len() as u64 <= user_files::MAX_TEXT_BYTES;
            match is_small.then(|| Device::from_file(&bytes, path)) {
                Some(Ok((device, _))) => Ok(device.summary()),
                Some(Err(error)) if Device::is_meant(&bytes) => Err(error),
                _ => Err(not_an_image.in_file(path)),
            }
        })
    }
}

fn of_images(file: &[u8]) -> Result<Summary> {
    let (bytes, slot) = match ImageOrFlash::from_bytes(file)? {
        ImageOrFlash::Flash(flash) => return Ok(flash.summary()),
        ImageOrFlash::Image(bytes, slot) => (bytes, slot.unwrap_or(Slot::A)),
    };
    // A dump of one slot may hold both stages.
    match Flash::with_only(slot, &bytes)? {
        flash if flash.images().len() > 1 => Ok(flash.summary()),
        _ => Ok(Image::recognise(bytes)?.summary()),
    }
}

impl Flash {
    pub fn summary(&self) -> Summary {
        let images = self.images().into_iter().map(|placed| {
            let mut fields = json!({ "slot": placed.slot, "address": word(placed.address()) });
            if let (Value::Object(fields), Value::Object(own)) =
                (&mut fields, placed.image.summary().0)
            {
                fields.extend(own);
            }
            fields
        });
        Summary(json!({
            "kind": "flash",
            "unrecognised_slots": self.unrecognised_slots(),
            "images": images.collect::<Vec<_>>(),
        }))
    }
}
