//! Puts finished images of both stages in their places, for a flash that is to be programmed.

use std::path::Path;

use cairn_base::{Error, ErrorKind, Result, bail};
use rom_sys::bindings::{self as rom, kSlotSizeBytes};

use super::{Flash, ImageOrFlash};
use crate::{ERASED, Image, Slot, base_address, manifest};

struct Given<'a> {
    path: &'a Path,
    /// `None` for an empty file, which leaves its place erased.
    image: Option<Image>,
    /// The one that its manifest or its file's addresses name.
    slot: Option<Slot>,
}

impl Flash {
    /// Takes up to two images of each stage, slot A's first, or one whole flash. A stage's only
    /// image goes in the slot that it names, or else in slot A.
    pub fn assemble(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let (mut first_stages, mut owner_stages) = (Vec::new(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let (bytes, stored_in) = match paths {
                [_] => match ImageOrFlash::load(path)? {
                    ImageOrFlash::Flash(flash) => return Ok(flash),
                    ImageOrFlash::Image(bytes, stored_in) => (bytes, stored_in),
                },
                _ => ImageOrFlash::load_one_of_several(path)?,
            };
            let image = (!bytes.is_empty()).then(|| finished(bytes)).transpose();
            let image = image.map_err(|error| error.in_file(path))?;
            let manifest = image.as_ref().map(Image::manifest);
            let is_owner = manifest.map_or(first_stages.len() == Slot::BOTH.len(), |manifest| {
                manifest.identifier == rom::kIdentifierOwner
            });
            let slot = manifest.as_ref().and_then(base_address::own_slot).or(stored_in);
            let stage = if is_owner { &mut owner_stages } else { &mut first_stages };
            if stage.len() == Slot::BOTH.len() {
                let message = "both slots already have an image of this stage";
                return Err(Error::of(ErrorKind::Usage, message).in_file(path));
            }
            stage.push(Given { path, image, slot });
        }

        let mut slots = [Vec::new(), Vec::new()];
        for stage in [first_stages, owner_stages] {
            for (given, in_turn) in stage.iter().zip(Slot::BOTH) {
                let Some(image) = &given.image else { continue };
                let slot = given.slot.filter(|_| stage.len() == 1).unwrap_or(in_turn);
                put(&mut slots[slot as usize], image).map_err(|error| error.in_file(given.path))?;
            }
        }
        Self::new(&slots[0], &slots[1])
    }
}

/// An image that a factory could use. Whether a device boots it is for `verify` to say.
fn finished(bytes: Vec<u8>) -> Result<Image> {
    let image = Image::recognise(bytes)?;
    let (manifest, size) = (image.manifest(), image.bytes().len());
    if !manifest::is_signed(&manifest) {
        bail!(
            Format,
            "this image has no signature\n`cairn sign` or `cairn attach` makes one that has."
        );
    }
    if size < manifest.length as usize {
        bail!(Format, "{}", manifest::cut_short(size, manifest.length as usize));
    }
    Ok(image)
}

/// Adds an image to a slot, after what is there.
fn put(slot: &mut Vec<u8>, image: &Image) -> Result<()> {
    let manifest = image.manifest();
    let offset = base_address::offset_in_slot(&manifest) as usize;
    if slot.len() > offset {
        bail!(
            Format,
            "it goes {offset} bytes into its slot, and the first stage there has {} bytes\nShorten the first stage, or link the owner stage for 88 KiB.",
            slot.len()
        );
    }
    // A dump of a slot is erased after its images.
    let used = image.bytes().iter().rposition(|&byte| byte != ERASED).map_or(0, |last| last + 1);
    let size = used.max(manifest.length as usize);
    if offset + size > kSlotSizeBytes as usize {
        bail!(
            Format,
            "its {size} bytes do not fit the {} that are left of its slot",
            kSlotSizeBytes as usize - offset
        );
    }
    slot.resize(offset, ERASED);
    slot.extend(&image.bytes()[..size]);
    Ok(())
}
