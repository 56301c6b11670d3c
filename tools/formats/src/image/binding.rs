//! Ties an untranslated image to its slot. Moved to the other one, it would still verify, and would
//! read its data from the slot that it was linked for, where anything may now lie.

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, manifest_t};

use crate::base_address::{self, Base, OWNER_OFFSETS};
use crate::manifest::{self, BASE_ADDRESS_WORD};
use crate::{Firmware, Slot, Spec};

pub(super) struct Binding {
    /// The slot that the image is meant for, whether or not its manifest can say so.
    pub slot: Option<Slot>,
    pub warning: Option<String>,
}

/// Sets `manifest_base_address`, in a manifest that has its key. `linked` is the address at which
/// the firmware's link address puts the manifest.
pub(super) fn bind(
    manifest: &mut manifest_t,
    firmware: &Firmware,
    spec: &Spec,
    linked: Option<u32>,
) -> Result<Binding> {
    let has_room = manifest::major(manifest) == rom::kManifestMajorEcdsa;
    let given = spec.fields.manifest_base_address.map(|address| address.0);
    if let Some(given) = given {
        check_given(manifest, given)?;
    }
    // The ROM reads the word of an untranslated first stage, and that stage the word of any owner's.
    let is_owner = manifest.identifier == rom::kIdentifierOwner;
    let is_read = is_owner || manifest::needs_binding(manifest);
    let mut claims = vec![("the link address", linked), ("the spec", given)];
    if is_read {
        // The word is the last of the key's field, so `pub_key` can set it too.
        let in_key = spec.fields.pub_key.map(|key| key.0[BASE_ADDRESS_WORD]);
        let in_key = in_key.filter(|word| has_room && ![0, rom::kManifestFiller].contains(word));
        // Older images hold any value here, and only an address where it can run means anything.
        let own = firmware.manifest().map(|own| own.public_key[BASE_ADDRESS_WORD]);
        let own = own.filter(|&word| bases(manifest).any(|base| base.address == word));
        claims.extend([("the spec's pub_key", in_key), ("the firmware's own manifest", own)]);
    }
    let address = agreed(&claims)?;
    if let Some(address) = address.filter(|_| has_room && (is_read || given.is_some())) {
        manifest.public_key[BASE_ADDRESS_WORD] = address;
    }

    let base = bases(manifest).find(|base| Some(base.address) == address);
    if !has_room && base.is_some_and(|base| base.offset_in_slot > OWNER_OFFSETS[0]) {
        bail!(
            Format,
            "an owner stage at this address needs a manifest_base_address, and an RSA manifest has no room for it\nSign with an ecdsa-p256 key."
        );
    }
    let slot = base.and_then(|base| base.slot);
    let warning = match manifest::base_address(manifest) {
        _ if !is_read || Base::of(manifest).is_some() => None,
        Some(rom::kManifestFiller) if is_owner => None,
        Some(rom::kManifestFiller) => {
            Some(unbound_warning(manifest, "a raw binary has no link address"))
        }
        Some(word) if is_owner => Some(format!(
            "manifest_base_address is {word:#x}, which a first stage refuses\nGive the spec one of {}.",
            addresses(manifest)
        )),
        Some(word) => Some(unbound_warning(
            manifest,
            &format!("its manifest_base_address, {word:#x}, is no slot's address"),
        )),
        None if is_owner && slot.is_none() => None,
        None => Some(unbound_warning(manifest, "an RSA manifest has no room for an address")),
    };
    Ok(Binding { slot, warning })
}

/// Those at which an image with this identifier and translation can run.
fn bases(manifest: &manifest_t) -> impl Iterator<Item = Base> + use<> {
    let translation = manifest.address_translation;
    Base::all(manifest.identifier).filter(move |base| base.translation() == translation)
}

fn addresses(manifest: &manifest_t) -> String {
    let describe = |base: Base| match base.slot {
        Some(slot) => format!("{:#x} (slot {slot})", base.address),
        None => format!("{:#x} (from either slot)", base.address),
    };
    bases(manifest).map(describe).collect::<Vec<_>>().join(" or ")
}

/// Whoever gives an address expects it to be enforced, so a wrong one is an error. Any other word is
/// stored, as OpenTitan stores it.
fn check_given(manifest: &manifest_t, given: u32) -> Result<()> {
    if base_address::is_mapped(given) && !bases(manifest).any(|base| base.address == given) {
        bail!(
            Format,
            "manifest_base_address is {given:#x}, and must be {}\nIt is the address at which the manifest runs, not the code, and address_translation is {:#x}.",
            addresses(manifest),
            manifest.address_translation
        );
    }
    Ok(())
}

/// The one address that every source gives, if any gives one.
fn agreed(claims: &[(&str, Option<u32>)]) -> Result<Option<u32>> {
    let mut made = claims.iter().filter_map(|&(source, address)| Some((source, address?)));
    let Some((first, address)) = made.next() else { return Ok(None) };
    if let Some((second, other)) = made.find(|&(_, other)| other != address) {
        bail!(
            Format,
            "manifest_base_address is {address:#x} by {first}, and {other:#x} by {second}\nChange one or the other: firmware runs only where it was linked."
        );
    }
    Ok(Some(address))
}

fn unbound_warning(manifest: &manifest_t, cause: &str) -> String {
    let remedy = match manifest::base_address(manifest) {
        Some(_) => format!("Give the spec a manifest_base_address of {}", addresses(manifest)),
        None => "Sign with an ecdsa-p256 key".into(),
    };
    let window = Base::all(manifest.identifier).next().map_or(0, |base| base.address);
    format!(
        "the image is not bound to a slot, for {cause}\n\
         Moved to the other slot, it would boot and read data that nothing has verified.\n\
         {remedy}, or link it at {:#x} with address_translation on.",
        window + rom::kManifestSizeBytes
    )
}
