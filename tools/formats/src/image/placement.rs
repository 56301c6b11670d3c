//! Where firmware sits in an image, and what its link address says about how the image must run.

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, manifest_t};

use crate::manifest::{self, MANIFEST_BYTES};
use crate::{Firmware, Slot, Spec};

/// The first stage, not the ROM, maps the owner stage, so the ROM's headers do not have this.
const OWNER_WINDOW_BASE: u32 = 0xa000_0000;

pub(super) struct Placed {
    /// The firmware's own manifest or a new one, with the spec laid over it.
    pub manifest: manifest_t,
    /// The image up to its new extensions, starting with room for the manifest.
    pub bytes: Vec<u8>,
    /// Where the link address puts the manifest.
    pub address: Option<u32>,
    pub only_slot: Option<Slot>,
}

/// An address that an image can start at: a slot's, or the window's, which shows either slot.
#[derive(Clone, Copy)]
struct Base {
    address: u32,
    slot: Option<Slot>,
}

pub(super) fn place(firmware: &Firmware, spec: &Spec) -> Result<Placed> {
    let own = firmware.manifest();
    let mut manifest = own.unwrap_or_else(manifest::unconstrained);
    manifest.identifier = match (spec.fields.identifier, manifest.identifier) {
        (Some(given), _) => given.0,
        (None, 0) => rom::kIdentifierRomExt,
        (None, kept) => kept,
    };
    let Some(max_length) = manifest::max_length(manifest.identifier) else {
        bail!(
            Format,
            "identifier is {:#x}, and must be {:#x} (OTRE) or {:#x} (OTB0)",
            manifest.identifier,
            rom::kIdentifierRomExt,
            rom::kIdentifierOwner
        );
    };

    let brings_room = own.is_some() || firmware.has_room();
    let base = firmware
        .address
        .map(|address| find_base(address, manifest.identifier, max_length))
        .transpose()?;
    let shift = match firmware.address.zip(base.as_ref()) {
        Some((address, base)) => linked_shift(address, base, own.is_some(), brings_room)?,
        None if brings_room => 0,
        None => rom::kManifestSizeBytes,
    };
    let mut bytes = [&vec![0; shift as usize], &firmware.bytes[..]].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);

    if manifest.code_end == 0 {
        let code = firmware.code.clone().unwrap_or(0..firmware.bytes.len() as u32);
        manifest.code_start = ((shift + code.start) & !3).max(rom::kManifestSizeBytes);
        manifest.code_end = (shift + code.end).next_multiple_of(4);
        manifest.entry_point = firmware.entry.map_or(manifest.code_start, |entry| shift + entry);
    }
    let translation = base
        .as_ref()
        .map(|base| if base.slot.is_none() { rom::kHardenedTrue } else { rom::kHardenedFalse });
    if own.is_none_or(|own| own.address_translation == 0) {
        manifest.address_translation = translation.unwrap_or(rom::kHardenedFalse);
    }
    if own.is_some_and(|own| manifest::is_signed(&own)) {
        drop_padding(&mut bytes, manifest.length as usize)?;
    }

    spec.overlay(&mut manifest);
    if let Some((needed, address)) = translation
        .zip(firmware.address)
        .filter(|(needed, _)| *needed != manifest.address_translation)
    {
        let [window, a, b] =
            bases(manifest.identifier, max_length).map(|base| base.address + shift);
        let place = if needed == rom::kHardenedTrue {
            format!("{a:#x} or {b:#x}")
        } else {
            format!("{window:#x}")
        };
        bail!(
            Format,
            "address_translation is {:#x}, so it would run at {place}, but firmware linked at {address:#x} runs only with {needed:#x}\nChange one or the other.",
            manifest.address_translation
        );
    }
    let address = base.map(|base| base.address);
    Ok(Placed { manifest, bytes, address, only_slot: base.and_then(|base| base.slot) })
}

fn bases(identifier: u32, max_length: u32) -> [Base; 3] {
    // Each stage may run to the end of the slot.
    let in_slot_a = rom::kFlashBase + rom::kSlotSizeBytes - max_length;
    let window =
        if identifier == rom::kIdentifierOwner { OWNER_WINDOW_BASE } else { rom::kWindowBase };
    [(window, None), (in_slot_a, Some(Slot::A)), (in_slot_a + rom::kSlotSizeBytes, Some(Slot::B))]
        .map(|(address, slot)| Base { address, slot })
}

fn find_base(address: u32, identifier: u32, max_length: u32) -> Result<Base> {
    let bases = bases(identifier, max_length);
    match bases
        .into_iter()
        .find(|base| (base.address..base.address + max_length).contains(&address))
    {
        Some(base) => Ok(base),
        None => {
            let [window, a, b] = bases.map(|base| base.address + rom::kManifestSizeBytes);
            bail!(
                Format,
                "it is linked at {address:#x}, where an image with this identifier cannot run\nLink it at {window:#x} for either slot, {a:#x} for slot A or {b:#x} for slot B."
            )
        }
    }
}

/// How many bytes go in front of linked firmware.
fn linked_shift(address: u32, base: &Base, has_manifest: bool, brings_room: bool) -> Result<u32> {
    let shift = address - base.address;
    if has_manifest && shift != 0 {
        bail!(Format, "its manifest is at {address:#x}, and must be at {:#x}", base.address);
    }
    if (shift as usize) < MANIFEST_BYTES && !brings_room {
        bail!(
            Format,
            "it is linked at {address:#x}, where the manifest goes\nLink it at {:#x}.",
            base.address + rom::kManifestSizeBytes
        );
    }
    Ok(shift)
}

/// A signed image says where it ends, and one read back from flash has erased bytes after that.
fn drop_padding(bytes: &mut Vec<u8>, length: usize) -> Result<()> {
    match bytes.get(length..) {
        None => {
            bail!(Format, "the image is cut short: its manifest gives a length of {length} bytes")
        }
        Some(rest) if length < MANIFEST_BYTES || !manifest::is_blank(rest) => {
            bail!(
                Format,
                "there is data after the {length} bytes that its manifest gives as its length"
            )
        }
        Some(_) => bytes.truncate(length),
    }
    Ok(())
}
