//! An image that can be signed. Its layout is `cairn_formats`'s, which knows of no private key.

use std::path::Path;

use cairn_base::{Result, bail};
use cairn_formats::{Encoding, Firmware, PublicKey, Slot, Spec, Summary};
use cairn_keys::PrivateKey;
use cairn_schemes::{Domain, Subject};
use rom_sys::bindings::manifest_t;

use crate::blob::SignOptions;
use crate::{KeySet, Signer};

/// At least a manifest's worth of bytes. Nothing else about them is promised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image(pub(crate) cairn_formats::Image);

/// A new image, and what its maker should know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Built {
    pub image: Image,
    /// The one slot that the firmware is linked for, if there is one.
    pub only_slot: Option<Slot>,
    pub warnings: Vec<String>,
}

/// Lays out an image and signs it. Each signature has been verified when this returns.
pub fn sign(firmware: &Firmware, spec: &Spec, keys: &KeySet, domain: Domain) -> Result<Built> {
    let given = keys.slh_dsa().map(Signer::public_key);
    match (given, spec.spx_key(), spec.spx_signature()) {
        (Some(_), _, Some(_)) => bail!(
            Usage,
            "the spec has an spx_signature, and an SLH-DSA key was given too\nLeave out one of them."
        ),
        (None, Some(_), None) | (None, None, Some(_)) => bail!(
            Usage,
            "the spec asks for SLH-DSA, and no SLH-DSA key was given\nAdd it with another -k."
        ),
        _ => {}
    }
    let second = second_key(given, spec, domain)?;
    let mut built = Image::build(firmware, spec, keys.classical().public_key(), second)?;
    built.image.sign(keys, domain)?;
    if let Some((key, signature)) = second.zip(spec.spx_signature()) {
        let verdict =
            key.second()?.verify(Subject::new(domain, &built.image.message()?), signature);
        verdict.map_err(|error| error.within("the spec's spx_signature"))?;
        built.image.0.set_spx_signature(signature)?;
    }
    Ok(built)
}

/// The second key that an image is to carry: the one given, or else the one that its spec names.
pub(crate) fn second_key<'a>(
    given: Option<&'a PublicKey>,
    spec: &'a Spec,
    domain: Domain,
) -> Result<Option<&'a PublicKey>> {
    if given.zip(spec.spx_key()).is_some_and(|(given, named)| given != named) {
        bail!(Usage, "the spec's spx_key is not the SLH-DSA key that was given");
    }
    let key = given.or(spec.spx_key());
    match key {
        Some(key) => key.second()?.scheme.otp_config(domain).map(drop)?,
        None if domain == Domain::Pure => {}
        None => bail!(
            Usage,
            "the domain `{domain}` applies to SLH-DSA, and no SLH-DSA key was given\nAdd it with another -k."
        ),
    }
    Ok(key)
}

impl Image {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        cairn_formats::Image::from_bytes(bytes).map(Self)
    }

    /// Reads a file that starts with a manifest, however wrong the manifest's fields are.
    pub fn load(path: &Path) -> Result<Self> {
        cairn_formats::Image::load(path).map(Self)
    }

    /// Lays out an image with room for its signatures. A field that the ROM would refuse is an error.
    pub fn build(
        firmware: &Firmware,
        spec: &Spec,
        classical: &PublicKey,
        slh_dsa: Option<&PublicKey>,
    ) -> Result<Built> {
        let cairn_formats::Built { image, only_slot, warnings } =
            cairn_formats::Image::build(firmware, spec, classical, slh_dsa)?;
        Ok(Built { image: Self(image), only_slot, warnings })
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.0.bytes_mut()
    }

    /// The one slot that the image says it runs from.
    pub fn own_slot(&self) -> Option<Slot> {
        self.0.own_slot()
    }

    /// Where in flash the image goes. `slot` is for one that does not name its own.
    pub fn flash_offset(&self, slot: Slot) -> u32 {
        self.0.flash_offset(slot)
    }

    /// A file of the image, at [`Image::flash_offset`] if the encoding has addresses.
    pub fn encode(&self, encoding: Encoding, slot: Slot) -> Result<Vec<u8>> {
        self.0.encode(encoding, slot)
    }

    pub fn manifest(&self) -> manifest_t {
        self.0.manifest()
    }

    /// Changes the manifest, with no checks. The signatures stay as they were.
    pub fn edit_manifest(&mut self, edit: impl FnOnce(&mut manifest_t)) {
        self.0.edit_manifest(edit);
    }

    /// M: what a device that meets the usage constraints verifies.
    pub fn message(&self) -> Result<Vec<u8>> {
        self.0.message()
    }

    /// H: the SHA-256 of the message.
    pub fn digest(&self) -> Result<[u8; 32]> {
        self.0.digest()
    }

    pub fn summary(&self) -> Summary {
        self.0.summary()
    }

    /// Signs the image as it stands. Neither its fields nor the keys that it carries are checked.
    pub fn sign(&mut self, keys: &KeySet, domain: Domain) -> Result<()> {
        keys.iter().try_for_each(|key| self.sign_with(key, domain, keys.options()))
    }

    /// Replaces the ECDSA or RSA signature alone.
    pub fn sign_classical(&mut self, key: &PrivateKey) -> Result<()> {
        let signer = Signer::from(key.clone());
        self.0.set_signature(&signer.sign_digest(&self.digest()?, SignOptions::default())?);
        Ok(())
    }

    /// Replaces the SLH-DSA signature alone, in the room that the image has for it.
    pub fn sign_slh_dsa(&mut self, key: &PrivateKey, domain: Domain) -> Result<()> {
        key.slh_dsa()?;
        self.sign_with(&key.clone().into(), domain, SignOptions::default())
    }

    fn sign_with(&mut self, signer: &Signer, domain: Domain, options: SignOptions) -> Result<()> {
        if signer.public_key().second().is_ok() {
            let signature = signer.sign_second(Subject::new(domain, &self.message()?), options)?;
            return self.0.set_spx_signature(&signature);
        }
        self.0.set_signature(&signer.sign_digest(&self.digest()?, options)?);
        Ok(())
    }
}
