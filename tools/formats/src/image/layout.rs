//! The end of an image: its extensions, their table, and the two lengths.

use bytemuck::Zeroable;
use cairn_base::{Result, bail};
use rom_sys::bindings::{extension_entry_t, extension_header_t, manifest_t};

use crate::ERASED;
use crate::extension::{Extension, Kind, WORD_ALIGNMENT, alignment_of, describe};

const HEADER_BYTES: usize = size_of::<extension_header_t>();

/// Puts `new` extensions among those that the image has, the signed ones first, and sets the table,
/// `signed_region_end` and `length`. An image shorter than `min_length` is padded.
pub(super) fn arrange(
    manifest: &mut manifest_t,
    bytes: &mut Vec<u8>,
    new: Vec<Extension>,
    min_length: usize,
) -> Result<()> {
    let mut extensions = take_extensions(manifest, bytes)?;
    for extension in new {
        match extensions.iter_mut().find(|old| old.identifier == extension.identifier) {
            // What follows its owner block is the old one's signature.
            Some(old) if old.identifier == Kind::OWNER_TRANSFER.identifier => *old = extension,
            // The old one's size is not recorded, so bytes past the new one's end may be data.
            Some(old) => {
                let rest = old.bytes.get(extension.bytes.len()..).unwrap_or_default();
                *old = Extension { bytes: [&extension.bytes, rest].concat(), ..extension };
            }
            None => extensions.push(extension),
        }
    }
    // An unsigned one that needs a gap goes after the signature, where OpenTitan has it.
    extensions.sort_by_key(|it| (!it.signed, !it.signed && it.alignment > WORD_ALIGNMENT));
    // Those with a slot of their own go first, so that no other takes it.
    let mut identifiers: Vec<u32> =
        extensions.iter().map(|extension| extension.identifier).collect();
    identifiers.sort_by_key(|&identifier| own_slot(identifier).is_none());
    for identifier in identifiers {
        claim_slot(&mut manifest.extensions, identifier)?;
    }

    let mut unsigned_start = None;
    for extension in extensions {
        let payload = (bytes.len() + HEADER_BYTES).next_multiple_of(extension.alignment as usize);
        bytes.resize(payload - HEADER_BYTES, ERASED);
        let offset = bytes.len() as u32;
        let slot = claim_slot(&mut manifest.extensions, extension.identifier)?;
        manifest.extensions[slot].offset = offset;
        unsigned_start = unsigned_start.or((!extension.signed).then_some(offset));
        bytes.extend(extension.bytes);
        bytes.resize(bytes.len().next_multiple_of(4), 0);
    }
    for entry in manifest.extensions.iter_mut().filter(|entry| entry.offset == 0) {
        *entry = extension_entry_t::zeroed();
    }
    bytes.resize(bytes.len().max(min_length), ERASED);
    manifest.length = bytes.len() as u32;
    manifest.signed_region_end = unsigned_start.unwrap_or(manifest.length);
    Ok(())
}

/// Cuts off the extensions that follow the code, in order. Each runs to the start of the next.
fn take_extensions(manifest: &mut manifest_t, bytes: &mut Vec<u8>) -> Result<Vec<Extension>> {
    let mut entries: Vec<_> =
        manifest.extensions.iter_mut().filter(|entry| entry.offset != 0).collect();
    entries.sort_by_key(|entry| entry.offset);
    let mut extensions = Vec::new();
    for entry in entries.into_iter().rev() {
        let extension_entry_t { identifier, offset } = *entry;
        if !offset.is_multiple_of(4) || offset as usize >= bytes.len() {
            bail!(
                Format,
                "the extension {} has the offset {offset:#x}, which is misaligned, shared or outside the firmware",
                describe(identifier)
            );
        }
        if offset >= manifest.code_end {
            let was_signed = manifest.signed_region_end == 0 || offset < manifest.signed_region_end;
            let signed = Kind::find(identifier).map_or(was_signed, |kind| kind.signed);
            let (alignment, bytes) = (alignment_of(identifier), bytes.split_off(offset as usize));
            extensions.insert(0, Extension { identifier, signed, alignment, bytes });
            entry.offset = 0;
        }
    }
    Ok(extensions)
}

fn own_slot(identifier: u32) -> Option<usize> {
    Kind::find(identifier)?.slot
}

/// The slot that has the identifier; else its own slot; else the last free one.
fn claim_slot(table: &mut [extension_entry_t], identifier: u32) -> Result<usize> {
    let name = describe(identifier);
    let listed = table.iter().position(|entry| entry.identifier == identifier);
    let free = table.iter().rposition(|entry| entry.identifier == 0);
    let Some(slot) = listed.or(own_slot(identifier)).or(free) else {
        bail!(Format, "the table of extensions has no room for {name}");
    };
    if let Some(own) = own_slot(identifier).filter(|&own| own != slot) {
        bail!(Format, "extensions: {name} is in slot {slot}, and is only found in slot {own}");
    }
    if ![0, identifier].contains(&table[slot].identifier) {
        bail!(
            Format,
            "extensions: slot {slot} has {}, and {name} needs it",
            describe(table[slot].identifier)
        );
    }
    if table[slot].offset != 0 {
        bail!(
            Format,
            "the extension {name} is given twice, or lies in the code and cannot be replaced"
        );
    }
    table[slot].identifier = identifier;
    Ok(slot)
}
