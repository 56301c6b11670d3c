//! Where firmware sits in an image, and what its link address says about how the image must run.

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, manifest_t};

use crate::base_address::Base;
use crate::manifest::{self, MANIFEST_BYTES};
use crate::{Firmware, Slot, Spec};

pub(super) struct Placed {
    /// The firmware's own manifest or a new one, with the spec laid over it.
    pub manifest: manifest_t,
    /// The image up to its new extensions, starting with room for the manifest.
    pub bytes: Vec<u8>,
    /// Where the link address puts the manifest.
    pub address: Option<u32>,
    pub only_slot: Option<Slot>,
}

pub(super) fn place(firmware: &Firmware, spec: &Spec) -> Result<Placed> {
    let own = firmware.manifest();
    let mut manifest = own.unwrap_or_else(manifest::unconstrained);
    let named = spec.fields.identifier.map(|given| given.0);
    let named = named.or(own.map(|own| own.identifier).filter(|&kept| kept != 0));
    manifest.identifier = named.unwrap_or(rom::kIdentifierRomExt);
    if manifest::max_length(manifest.identifier).is_none() {
        bail!(
            Format,
            "identifier is {:#x}, and must be {:#x} (OTRE) or {:#x} (OTB0)",
            manifest.identifier,
            rom::kIdentifierRomExt,
            rom::kIdentifierOwner
        );
    }

    // A programmer's file of a finished image says where it is stored, and the image where it runs.
    let is_finished = own.is_some_and(|own| manifest::is_signed(&own));
    let is_translated = manifest.address_translation == rom::kHardenedTrue;
    let address =
        firmware.address.filter(|_| !(firmware.is_load_address && is_finished && is_translated));
    if let Some(address) = address.filter(|_| named.is_none()) {
        refuse_owner_address(address)?;
    }
    let base = address.map(|address| find_base(address, manifest.identifier, spec)).transpose()?;
    let brings_room = own.is_some() || firmware.has_room();
    let shift = match address.zip(base) {
        Some((address, base)) => linked_shift(address, base, own.is_some(), brings_room)?,
        None if brings_room => 0,
        None => rom::kManifestSizeBytes,
    };
    let mut bytes = [&vec![0; shift as usize], &firmware.bytes[..]].concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);

    if manifest.code_end == 0 {
        fill_code_fields(&mut manifest, firmware, shift);
    }
    if own.is_none_or(|own| own.address_translation == 0) {
        manifest.address_translation = base.map_or(rom::kHardenedFalse, Base::translation);
    }
    if is_finished {
        drop_padding(&mut bytes, manifest.length as usize)?;
    }
    spec.fields.overlay(&mut manifest);
    if let Some(base) = base {
        check_translation(&manifest, base, shift)?;
    }
    let address = base.map(|base| base.address);
    Ok(Placed { manifest, bytes, address, only_slot: base.and_then(|base| base.slot) })
}

/// A stub of a manifest may give its entry point, and nothing else.
fn fill_code_fields(manifest: &mut manifest_t, firmware: &Firmware, shift: u32) {
    let code = firmware.code.clone().unwrap_or(0..firmware.bytes.len() as u32);
    manifest.code_start = ((shift + code.start) & !3).max(rom::kManifestSizeBytes);
    manifest.code_end = (shift + code.end).next_multiple_of(4);
    if manifest.entry_point == 0 {
        manifest.entry_point = firmware.entry.map_or(manifest.code_start, |entry| shift + entry);
    }
}

fn check_translation(manifest: &manifest_t, base: Base, shift: u32) -> Result<()> {
    let needed = base.translation();
    if manifest.address_translation != needed {
        let places = Base::all(manifest.identifier)
            .filter(|other| other.offset_in_slot == base.offset_in_slot)
            .filter(|other| other.translation() != needed)
            .map(|other| format!("{:#x}", other.address + shift));
        bail!(
            Format,
            "address_translation is {:#x}, so it would run at {}, but firmware linked at {:#x} runs only with {needed:#x}\nChange one or the other.",
            manifest.address_translation,
            places.collect::<Vec<_>>().join(" or "),
            base.address + shift
        );
    }
    Ok(())
}

/// Whether firmware at `address` starts with the manifest at `base`, or straight after it.
fn starts_at(base: Base, address: u32) -> bool {
    address.wrapping_sub(base.address) <= rom::kManifestSizeBytes
}

/// As a first stage it would get 64 KiB of padding, and take the place of the real one.
fn refuse_owner_address(address: u32) -> Result<()> {
    if Base::all(rom::kIdentifierOwner).any(|base| starts_at(base, address)) {
        bail!(
            Format,
            "it is linked at {address:#x}, so it looks like an owner stage\nGive it a spec with `identifier: \"{:#x}\"` (OTB0), or \"{:#x}\" (OTRE) if it is a first stage.",
            rom::kIdentifierOwner,
            rom::kIdentifierRomExt
        );
    }
    Ok(())
}

fn find_base(address: u32, identifier: u32, spec: &Spec) -> Result<Base> {
    let mut bases = Base::all(identifier).filter(|base| base.reaches(address));
    let given = spec.fields.manifest_base_address.map(|given| given.0);
    let named = bases.clone().find(|base| Some(base.address) == given);
    let exact = bases.clone().find(|&base| starts_at(base, address));
    let Some(base) = named.or(exact).or(bases.next()) else {
        let starts: Vec<_> =
            Base::all(identifier).map(|base| base.address + rom::kManifestSizeBytes).collect();
        let mut advice = format!(
            "Link it at {:#x} for either slot, {:#x} for slot A or {:#x} for slot B.",
            starts[0], starts[1], starts[2]
        );
        if let Some(later) = starts.get(3) {
            advice += &format!(" After a first stage of 88 KiB, add {:#x}.", later - starts[0]);
        }
        bail!(
            Format,
            "it is linked at {address:#x}, where an image with this identifier cannot run\n{advice}"
        );
    };
    Ok(base)
}

/// How many bytes go in front of linked firmware.
fn linked_shift(address: u32, base: Base, has_manifest: bool, brings_room: bool) -> Result<u32> {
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
            bail!(Format, "{}", manifest::cut_short(bytes.len(), length))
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
