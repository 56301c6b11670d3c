//! Ties an untranslated first stage to its slot. Moved to the other one, it would still verify, and
//! would read its data from the slot that it was linked for, where anything may now lie.

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, manifest_t};

use crate::manifest::{self, BASE_ADDRESS_WORD};
use crate::{Firmware, Slot, Spec};

#[derive(Default)]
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
        check_given(manifest, given, has_room)?;
    }
    let mut claims = vec![("the link address", linked), ("the spec", given)];
    let needs_binding = manifest::needs_binding(manifest);
    if needs_binding {
        // The word is the last of the key's field, so `pub_key` can set it too.
        let in_key = spec.fields.pub_key.map(|key| key.0[BASE_ADDRESS_WORD]);
        let in_key = in_key.filter(|word| has_room && ![0, rom::kManifestFiller].contains(word));
        // Older images hold any value here, and only a slot's address means anything.
        let own = firmware.manifest().map(|own| own.public_key[BASE_ADDRESS_WORD]);
        let own = own.filter(|&word| Slot::at(word).is_some());
        claims.extend([("the spec's pub_key", in_key), ("the firmware's own manifest", own)]);
    }
    let address = agreed(&claims)?;
    if let Some(address) = address.filter(|_| has_room && (needs_binding || given.is_some())) {
        manifest.public_key[BASE_ADDRESS_WORD] = address;
    }
    if !needs_binding {
        return Ok(Binding::default());
    }
    let slot = address.and_then(Slot::at);
    let warning = manifest::bound_slot(manifest).is_none().then(|| unbound_warning(has_room));
    Ok(Binding { slot, warning })
}

/// Whoever gives the field expects the ROM to enforce it, so one that it would pass over is an error.
fn check_given(manifest: &manifest_t, given: u32, has_room: bool) -> Result<()> {
    if !has_room {
        bail!(
            Format,
            "the spec gives manifest_base_address, and an RSA manifest has no room for it\nSign with an ecdsa-p256 key, or leave the field out."
        );
    }
    if manifest::needs_binding(manifest) {
        if Slot::at(given).is_none() {
            bail!(
                Format,
                "manifest_base_address is {given:#x}, and must be {}\nIt is the address of the manifest, not of the code.",
                slot_addresses()
            );
        }
    } else if manifest.identifier == rom::kIdentifierRomExt && given != rom::kWindowBase {
        bail!(
            Format,
            "manifest_base_address is {given:#x}, and a translated image runs at {:#x} from either slot\nLeave the field out, or turn address_translation off.",
            rom::kWindowBase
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

fn unbound_warning(has_room: bool) -> String {
    let (cause, remedy) = if has_room {
        let remedy = format!("Give the spec a manifest_base_address of {}", slot_addresses());
        ("a raw binary has no link address", remedy)
    } else {
        ("an RSA manifest has no room for an address", "Sign with an ecdsa-p256 key".into())
    };
    format!(
        "the image is not bound to a slot, for {cause}\n\
         Moved to the other slot, it would boot and read data that nothing has verified.\n\
         {remedy}, or link it at {:#x} with address_translation on.",
        rom::kWindowBase + rom::kManifestSizeBytes
    )
}

fn slot_addresses() -> String {
    format!("{:#x} (slot A) or {:#x} (slot B)", Slot::A.address(), Slot::B.address())
}
