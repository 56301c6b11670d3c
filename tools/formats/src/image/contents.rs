//! The bytes of an image, and where its signatures lie in them.

use std::mem::offset_of;
use std::ops::Range;

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, extension_header_t, manifest_t};
use sha2::{Digest, Sha256};

use crate::extension::Kind;
use crate::manifest::{self, MANIFEST_BYTES};
use crate::{Encoding, Slot, base_address};

/// At least a manifest's worth of bytes. Nothing else about them is promised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image(pub(crate) Vec<u8>);

impl Image {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() < MANIFEST_BYTES {
            bail!(
                Format,
                "this is not an image: its {} bytes are less than a manifest",
                bytes.len()
            );
        }
        Ok(Self(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The one slot that the image says it runs from.
    pub fn own_slot(&self) -> Option<Slot> {
        base_address::own_slot(&self.manifest())
    }

    /// Where in flash the image goes. `slot` is for one that does not name its own.
    pub fn flash_offset(&self, slot: Slot) -> u32 {
        self.own_slot().unwrap_or(slot).offset() + base_address::offset_in_slot(&self.manifest())
    }

    /// A file of the image, at [`Image::flash_offset`] if the encoding has addresses.
    pub fn encode(&self, encoding: Encoding, slot: Slot) -> Result<Vec<u8>> {
        encoding.encode(rom::kFlashBase, self.flash_offset(slot), &self.0)
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    pub fn manifest(&self) -> manifest_t {
        bytemuck::pod_read_unaligned(&self.0[..MANIFEST_BYTES])
    }

    /// Changes the manifest, with no checks. The signatures stay as they were.
    pub fn edit_manifest(&mut self, edit: impl FnOnce(&mut manifest_t)) {
        let mut manifest = self.manifest();
        edit(&mut manifest);
        self.0[..MANIFEST_BYTES].copy_from_slice(bytemuck::bytes_of(&manifest));
    }

    /// M: what a device that meets the usage constraints verifies.
    pub fn message(&self) -> Result<Vec<u8>> {
        let manifest = self.manifest();
        let Some(rest) =
            self.0.get(offset_of!(manifest_t, public_key)..manifest.signed_region_end as usize)
        else {
            bail!(
                Format,
                "signed_region_end, {:#x}, is not inside the image",
                manifest.signed_region_end
            );
        };
        Ok([bytemuck::bytes_of(&manifest::as_hashed(manifest.usage_constraints)), rest].concat())
    }

    /// H: the SHA-256 of the message.
    pub fn digest(&self) -> Result<[u8; 32]> {
        Ok(Sha256::digest(self.message()?).into())
    }

    pub fn set_signature(&mut self, stored: &[u8]) {
        self.edit_manifest(|manifest| manifest.signature = filled(stored));
    }

    pub fn set_spx_signature(&mut self, signature: &[u8]) -> Result<()> {
        let Some(place) = self.extension_range(Kind::SPX_SIGNATURE, signature.len()) else {
            bail!(Format, "the image has no room for an SLH-DSA signature");
        };
        self.0[place].copy_from_slice(&Kind::SPX_SIGNATURE.with_payload(signature).bytes);
        Ok(())
    }

    /// The start of an extension's payload, if its header is in place.
    pub fn extension_payload(&self, kind: Kind, bytes: usize) -> Option<&[u8]> {
        let (header, payload) =
            self.0[self.extension_range(kind, bytes)?].split_at(size_of::<extension_header_t>());
        header.starts_with(&kind.identifier.to_le_bytes()).then_some(payload)
    }

    /// An extension with its header, if its own slot of the table has it and it fits the bytes.
    fn extension_range(&self, kind: Kind, payload_bytes: usize) -> Option<Range<usize>> {
        let entry = self.manifest().extensions[kind.slot?];
        let start = entry.offset as usize;
        let end = start + size_of::<extension_header_t>() + payload_bytes;
        (entry.identifier == kind.identifier && start >= MANIFEST_BYTES && end <= self.0.len())
            .then_some(start..end)
    }
}

/// A manifest's key or signature field: the value, then filler.
pub(super) fn filled(value: &[u8]) -> [u32; rom::kRsaWords as usize] {
    let mut words = [rom::kManifestFiller; rom::kRsaWords as usize];
    bytemuck::bytes_of_mut(&mut words)[..value.len()].copy_from_slice(value);
    words
}
