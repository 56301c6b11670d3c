//! From firmware, a spec and public keys to an image that lacks only its signatures.

use bytemuck::bytes_of;
use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, manifest_t};

use super::binding::bind;
use super::contents::{Image, filled};
use super::layout;
use super::placement::{Placed, place};
use super::warnings;
use crate::extension::{Extension, Kind};
use crate::{ERASED, Firmware, PublicKey, Slot, Spec, base_address, manifest};

const KEY_FIELD_SETTINGS: std::ops::RangeFrom<usize> = manifest::DICE_CERT_STORAGE_MODE_WORD..;

/// A new image, and what its maker should know.
#[derive(Clone, Debug)]
pub struct Built {
    pub image: Image,
    /// The one slot that the firmware is linked for, if there is one.
    pub only_slot: Option<Slot>,
    pub warnings: Vec<String>,
}

impl Image {
    /// Lays out an image with room for its signatures. A field that the ROM would refuse is an error.
    pub fn build(
        firmware: &Firmware,
        spec: &Spec,
        classical: &PublicKey,
        second: Option<&PublicKey>,
    ) -> Result<Built> {
        let Placed { mut manifest, mut bytes, address, only_slot } = place(firmware, spec)?;
        check_fields(&manifest, bytes.len())?;
        set_key(&mut manifest, spec, classical)?;
        set_settings(&mut manifest, spec)?;
        let binding = bind(&mut manifest, firmware, spec, address)?;
        let mut warnings = Vec::from_iter(warnings::not_code(firmware));
        warnings.extend(spec.fields.warnings().chain(warnings::constraints(&manifest)));
        warnings.extend(binding.warning);
        manifest.usage_constraints = manifest::as_hashed(manifest.usage_constraints);
        manifest.signature.fill(0);

        let extensions =
            [spec.payloads.extensions.clone(), spx_extensions(&manifest, second)?].concat();
        let min_length = spec.fields.length.map_or(0, |length| length.0.min(rom::kSlotSizeBytes));
        layout::arrange(&mut manifest, &mut bytes, extensions, min_length as usize)?;
        check_lengths(&manifest, spec, second.is_some())?;

        let mut image = Self(bytes);
        image.edit_manifest(|blank| *blank = manifest);
        Ok(Built { image, only_slot: only_slot.or(binding.slot), warnings })
    }
}

fn check_fields(manifest: &manifest_t, size: usize) -> Result<()> {
    let &manifest_t { code_start, code_end, entry_point, address_translation, .. } = manifest;
    if ![rom::kHardenedTrue, rom::kHardenedFalse].contains(&address_translation) {
        bail!(
            Format,
            "address_translation is {address_translation:#x}, and must be {:#x} (on) or {:#x} (off)",
            rom::kHardenedTrue,
            rom::kHardenedFalse
        );
    }
    for (name, offset) in
        [("code_start", code_start), ("code_end", code_end), ("entry_point", entry_point)]
    {
        if !offset.is_multiple_of(4) || offset < rom::kManifestSizeBytes || offset as usize > size {
            bail!(
                Format,
                "{name} is {offset:#x}, and must be a multiple of 4 from {:#x} to {size:#x}\nIt counts from the start of the manifest.",
                rom::kManifestSizeBytes
            );
        }
    }
    if !(code_start..code_end).contains(&entry_point) {
        bail!(
            Format,
            "entry_point is {entry_point:#x}, which is not in the code, from code_start {code_start:#x} up to code_end {code_end:#x}"
        );
    }
    Ok(())
}

fn check_lengths(manifest: &manifest_t, spec: &Spec, hybrid: bool) -> Result<()> {
    // The ROM does not find an extension that ends with the slot.
    let limit = (rom::kSlotSizeBytes - base_address::offset_in_slot(manifest))
        .min(rom::kSlotSizeBytes - if hybrid { 4 } else { 0 });
    if manifest.length > limit {
        bail!(
            Format,
            "with its manifest and extensions the image is {} bytes, and the limit is {limit}",
            manifest.length
        );
    }
    for (name, given, actual) in [
        ("length", spec.fields.length, manifest.length),
        ("signed_region_end", spec.fields.signed_region_end, manifest.signed_region_end),
    ] {
        if let Some(given) = given.filter(|given| ![0, actual].contains(&given.0)) {
            bail!(
                Format,
                "the spec gives {name} as {:#x}, and the image has {actual:#x}\nLeave the field out.",
                given.0
            );
        }
    }
    Ok(())
}

/// Sets the classical key, and the manifest version that goes with its algorithm.
fn set_key(manifest: &mut manifest_t, spec: &Spec, key: &PublicKey) -> Result<()> {
    let major = match key {
        PublicKey::EcdsaP256(_) => rom::kManifestMajorEcdsa,
        PublicKey::Rsa3072(_) => rom::kManifestMajorRsa,
        _ => bail!(Usage, "an ECDSA or RSA key is needed beside the SLH-DSA one"),
    };
    // OpenTitan's specs give version 1 whatever the key, and its signer moves ECDSA to version 2.
    let version = &spec.fields.manifest_version;
    if let Some(given) =
        version.major.filter(|given| ![major, rom::kManifestMajorRsa].contains(&given.0.into()))
    {
        bail!(
            Format,
            "the spec gives manifest_version.major as {:#x}, and an {} key needs {major:#x}",
            given.0,
            key.algorithm()
        );
    }

    let stored = key.stored_bytes();
    let named = spec
        .fields
        .pub_key
        .map(|integer| integer.0)
        .filter(|words| !manifest::is_blank(bytes_of(words)));
    if named.is_some_and(|words| !bytes_of(&words).starts_with(&stored)) {
        bail!(Format, "the spec's pub_key is not the {} key that was given", key.algorithm());
    }
    let was_ecdsa = manifest::major(manifest) == rom::kManifestMajorEcdsa;
    let earlier = named.or(was_ecdsa.then_some(manifest.public_key));
    manifest.public_key = filled(&stored);
    if let Some(earlier) = earlier
        .filter(|words| major == rom::kManifestMajorEcdsa && words[KEY_FIELD_SETTINGS] != [0; 3])
    {
        manifest.public_key[KEY_FIELD_SETTINGS].copy_from_slice(&earlier[KEY_FIELD_SETTINGS]);
    }

    let kept = if manifest.manifest_version == 0 {
        rom::kManifestMinor
    } else {
        manifest::minor(manifest)
    };
    manifest.manifest_version = major << 16 | version.minor.map_or(kept, |minor| minor.0.into());
    Ok(())
}

/// The fields that share the key's.
fn set_settings(manifest: &mut manifest_t, spec: &Spec) -> Result<()> {
    let fields = &spec.fields;
    for (name, word, given) in [
        (
            "dice_cert_storage_mode",
            manifest::DICE_CERT_STORAGE_MODE_WORD,
            fields.dice_cert_storage_mode,
        ),
        ("on_demand_dice", manifest::ON_DEMAND_DICE_WORD, fields.on_demand_dice),
        ("manifest_base_address", manifest::BASE_ADDRESS_WORD, fields.manifest_base_address),
    ] {
        let Some(given) = given else { continue };
        if manifest::setting(manifest, word).is_none() {
            bail!(
                Format,
                "the spec gives {name}, and an RSA manifest has no room for it\nSign with an ecdsa-p256 key, or leave the field out."
            );
        }
        manifest.public_key[word] = given.0;
    }
    Ok(())
}

/// The key, and erased room for the signature.
fn spx_extensions(manifest: &manifest_t, key: Option<&PublicKey>) -> Result<Vec<Extension>> {
    let Some(key) = key else {
        if manifest
            .extensions
            .iter()
            .any(|entry| entry.identifier == rom::kSpxKeyIdentifier && entry.offset != 0)
        {
            bail!(
                Format,
                "it carries an SLH-DSA key, and none was given\nAdd one with another -k, or sign the original firmware."
            );
        }
        return Ok(Vec::new());
    };
    let key = key.second()?;
    let mut room = Kind::SPX_SIGNATURE.with_payload(&vec![0; key.scheme.signature_bytes()]);
    room.bytes.fill(ERASED);
    Ok(vec![Kind::SPX_KEY.with_payload(key.bytes), room])
}
