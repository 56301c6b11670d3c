//! Small questions about a manifest.

use bytemuck::Zeroable;
use rom_sys::bindings::{self as rom, manifest_t, usage_constraints_t};

use crate::{ERASED, Slot};

pub const MANIFEST_BYTES: usize = size_of::<manifest_t>();
pub const BASE_ADDRESS_WORD: usize = rom::kManifestBaseAddressWord as usize;
/// Earl Grey 1.0.0's first stage reads these from the unused end of an ECDSA key's field.
pub const DICE_CERT_STORAGE_MODE_WORD: usize = BASE_ADDRESS_WORD - 2;
pub const ON_DEMAND_DICE_WORD: usize = BASE_ADDRESS_WORD - 1;
pub const CONSTRAINT_WORDS: usize = size_of::<usage_constraints_t>() / 4 - 1;
pub const LIFE_CYCLE_BIT: usize = CONSTRAINT_WORDS - 1;

/// For firmware that brings no manifest: a first stage that any device may boot.
pub fn unconstrained() -> manifest_t {
    let mut manifest = manifest_t::zeroed();
    manifest.identifier = rom::kIdentifierRomExt;
    manifest.address_translation = rom::kHardenedFalse;
    manifest.usage_constraints = as_hashed(manifest.usage_constraints);
    manifest
}

/// The manifest that `bytes` start with, if they do. OpenTitan's linker fills in only some fields,
/// so no one field can tell; two that are right together are no accident.
pub fn recognise(bytes: &[u8]) -> Option<manifest_t> {
    let manifest: manifest_t = bytemuck::pod_read_unaligned(bytes.get(..MANIFEST_BYTES)?);
    let code = manifest.code_start..manifest.code_end;
    let signs = [
        max_length(manifest.identifier).is_some(),
        [rom::kManifestMajorRsa, rom::kManifestMajorEcdsa].contains(&major(&manifest))
            && minor(&manifest) == rom::kManifestMinor,
        [rom::kHardenedTrue, rom::kHardenedFalse].contains(&manifest.address_translation),
        code.start >= rom::kManifestSizeBytes
            && code.end as usize <= bytes.len()
            && code.contains(&manifest.entry_point),
        !is_signed(&manifest),
        is_stub(manifest)
            && (MANIFEST_BYTES..bytes.len()).contains(&(manifest.entry_point as usize)),
    ];
    (signs.into_iter().filter(|&sign| sign).count() >= 2).then_some(manifest)
}

/// All zeros but for its entry point, as Zephyr and Tock link it.
fn is_stub(manifest: manifest_t) -> bool {
    bytemuck::bytes_of(&manifest_t { entry_point: 0, ..manifest }).iter().all(|&byte| byte == 0)
}

pub fn cut_short(file_bytes: usize, length: usize) -> String {
    format!(
        "the image is cut short: it has {file_bytes} bytes, and its manifest gives a length of {length}"
    )
}

pub fn is_blank(bytes: &[u8]) -> bool {
    [0, ERASED].iter().any(|blank| bytes.iter().all(|byte| byte == blank))
}

pub fn is_signed(manifest: &manifest_t) -> bool {
    !is_blank(bytemuck::bytes_of(&manifest.signature))
}

/// `None` for an identifier that is no boot stage's.
pub fn max_length(identifier: u32) -> Option<u32> {
    match identifier {
        rom::kIdentifierRomExt => Some(rom::kRomExtMaxBytes),
        rom::kIdentifierOwner => Some(rom::kOwnerMaxBytes),
        _ => None,
    }
}

pub fn stage_name(manifest: &manifest_t) -> &'static str {
    match manifest.identifier {
        rom::kIdentifierRomExt => "first stage",
        rom::kIdentifierOwner => "owner stage",
        _ => "image",
    }
}

pub fn major(manifest: &manifest_t) -> u32 {
    manifest.manifest_version >> 16
}

pub fn minor(manifest: &manifest_t) -> u32 {
    manifest.manifest_version & 0xffff
}

/// One of the last words of the key's field. An RSA key fills the place where it would be.
pub fn setting(manifest: &manifest_t, word: usize) -> Option<u32> {
    (major(manifest) == rom::kManifestMajorEcdsa).then_some(manifest.public_key[word])
}

pub fn base_address(manifest: &manifest_t) -> Option<u32> {
    setting(manifest, BASE_ADDRESS_WORD)
}

/// Whether the ROM would run the image at its slot's own address, which differs between slots.
pub fn needs_binding(manifest: &manifest_t) -> bool {
    manifest.identifier == rom::kIdentifierRomExt
        && manifest.address_translation != rom::kHardenedTrue
}

/// The one slot from which the ROM will boot the image, if it is held to one.
pub fn bound_slot(manifest: &manifest_t) -> Option<Slot> {
    base_address(manifest).filter(|_| needs_binding(manifest)).and_then(Slot::at)
}

/// The words that `selector_bits` chooses among.
pub fn constraint_words(constraints: usage_constraints_t) -> [u32; CONSTRAINT_WORDS] {
    let [_, words @ ..]: [u32; CONSTRAINT_WORDS + 1] = bytemuck::cast(constraints);
    words
}

/// As a device that meets them hashes them: with filler for each word that is not selected.
pub fn as_hashed(mut constraints: usage_constraints_t) -> usage_constraints_t {
    let [selector, words @ ..]: &mut [u32; CONSTRAINT_WORDS + 1] =
        bytemuck::cast_mut(&mut constraints);
    for (_, word) in words.iter_mut().enumerate().filter(|(bit, _)| *selector >> bit & 1 == 0) {
        *word = rom::kManifestFiller;
    }
    constraints
}

pub fn constraint_name(bit: usize) -> String {
    match bit.checked_sub(rom::kDeviceIdWords as usize) {
        None => format!("device_id[{bit}]"),
        Some(index) => {
            ["manuf_state_creator", "manuf_state_owner", "life_cycle_state"][index].into()
        }
    }
}
