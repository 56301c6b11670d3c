//! An image: a manifest, code and data, signed extensions and unsigned extensions.

mod binding;
mod build;
mod layout;
mod placement;
mod summary;

use std::mem::offset_of;
use std::ops::Range;
use std::path::Path;

use rom_sys::bindings::{self as rom, extension_header_t, manifest_t};
use sha2::{Digest, Sha256};

use crate::blob::SignOptions;
use crate::error::bail;
use crate::extension::Kind;
use crate::manifest::{self, MANIFEST_BYTES};
use crate::{Domain, Firmware, KeySet, PrivateKey, PublicKey, Result, Signer, Spec, files};
pub use build::Built;
pub use summary::Summary;

/// At least a manifest's worth of bytes. Nothing else about them is promised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image(Vec<u8>);

/// Lays out an image and signs it. Each signature has been verified when this returns.
pub fn sign(firmware: &Firmware, spec: &Spec, keys: &KeySet, domain: Domain) -> Result<Built> {
    let given = keys.slh_dsa().map(Signer::public_key);
    match (given, &spec.spx_key, &spec.spx_signature) {
        (Some(_), _, Some(_)) => bail!(
            "the spec has an spx_signature, and an SLH-DSA key was given too\nLeave out one of them."
        ),
        (None, Some(_), None) | (None, None, Some(_)) => bail!(
            "the spec asks for SLH-DSA, and no SLH-DSA key was given\nAdd it with another -k."
        ),
        _ => {}
    }
    let spx_key = spx_key(given, spec, domain)?;
    let mut built = Image::build(firmware, spec, keys.classical().public_key(), spx_key)?;
    built.image.sign(keys, domain)?;
    if let (Some(key), Some(signature)) = (spx_key, &spec.spx_signature) {
        let key = key.slh_dsa()?;
        if let Err(error) =
            key.verify(&domain.message(key.set(), &[], &built.image.message()?)?, signature)
        {
            bail!("the spec's spx_signature: {error}");
        }
        built.image.set_spx_signature(signature)?;
    }
    Ok(built)
}

/// The SLH-DSA key that an image is to carry: the one given, or else the one that its spec names.
pub(crate) fn spx_key<'a>(
    given: Option<&'a PublicKey>,
    spec: &'a Spec,
    domain: Domain,
) -> Result<Option<&'a PublicKey>> {
    if given.zip(spec.spx_key.as_ref()).is_some_and(|(given, named)| given != named) {
        bail!("the spec's spx_key is not the SLH-DSA key that was given");
    }
    let key = given.or(spec.spx_key.as_ref());
    match key {
        Some(key) => crate::device::spx_config(key.slh_dsa()?.set(), domain).map(drop)?,
        None if domain == Domain::Pure => {}
        None => bail!(
            "the domain `{domain}` applies to SLH-DSA, and no SLH-DSA key was given\nAdd it with another -k."
        ),
    }
    Ok(key)
}

impl Image {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() < MANIFEST_BYTES {
            bail!("this is not an image: its {} bytes are less than a manifest", bytes.len());
        }
        Ok(Self(bytes))
    }

    /// Reads a file that starts with a manifest, however wrong the manifest's fields are.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read(path, rom::kSlotSizeBytes.into(), "an image")?;
        if manifest::recognise(&bytes).is_none() {
            bail!("{}: this is not an image: it does not start with a manifest", path.display());
        }
        Ok(Self(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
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
            bail!("signed_region_end, {:#x}, is not inside the image", manifest.signed_region_end);
        };
        Ok([bytemuck::bytes_of(&manifest::as_hashed(manifest.usage_constraints)), rest].concat())
    }

    /// H: the SHA-256 of the message.
    pub fn digest(&self) -> Result<[u8; 32]> {
        Ok(Sha256::digest(self.message()?).into())
    }

    /// Signs the image as it stands. Neither its fields nor the keys that it carries are checked.
    pub fn sign(&mut self, keys: &KeySet, domain: Domain) -> Result<()> {
        self.sign_with(keys.classical(), domain, keys.options())?;
        keys.slh_dsa().map_or(Ok(()), |key| self.sign_with(key, domain, keys.options()))
    }

    /// Replaces the ECDSA or RSA signature alone.
    pub fn sign_classical(&mut self, key: &PrivateKey) -> Result<()> {
        let signer = Signer::from(key.clone());
        self.set_signature(&signer.sign_digest(&self.digest()?, SignOptions::default())?);
        Ok(())
    }

    /// Replaces the SLH-DSA signature alone, in the room that the image has for it.
    pub fn sign_slh_dsa(&mut self, key: &PrivateKey, domain: Domain) -> Result<()> {
        key.slh_dsa()?;
        self.sign_with(&key.clone().into(), domain, SignOptions::default())
    }

    fn sign_with(&mut self, signer: &Signer, domain: Domain, options: SignOptions) -> Result<()> {
        if let PublicKey::SlhDsa(_) = signer.public_key() {
            let signature = signer.sign_slh_dsa(domain, &[], &self.message()?, options)?;
            return self.set_spx_signature(&signature);
        }
        self.set_signature(&signer.sign_digest(&self.digest()?, options)?);
        Ok(())
    }

    pub(crate) fn set_signature(&mut self, stored: &[u8]) {
        self.edit_manifest(|manifest| manifest.signature = filled(stored));
    }

    pub(crate) fn set_spx_signature(&mut self, signature: &[u8]) -> Result<()> {
        let Some(place) = self.extension_range(Kind::SPX_SIGNATURE, signature.len()) else {
            bail!("the image has no room for an SLH-DSA signature");
        };
        self.0[place].copy_from_slice(&Kind::SPX_SIGNATURE.with_payload(signature).bytes);
        Ok(())
    }

    /// The start of an extension's payload, if its header is in place.
    pub(crate) fn extension_payload(&self, kind: Kind, bytes: usize) -> Option<&[u8]> {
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
fn filled(value: &[u8]) -> [u32; rom::kRsaWords as usize] {
    let mut words = [rom::kManifestFiller; rom::kRsaWords as usize];
    bytemuck::bytes_of_mut(&mut words)[..value.len()].copy_from_slice(value);
    words
}
