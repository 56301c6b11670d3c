//! Offline signing: an image that waits for signatures made elsewhere.

mod cause;
mod folder;
mod instructions;
mod signature;

use std::path::{Path, PathBuf};

use crate::error::bail;
use crate::{Built, Domain, Firmware, Image, PublicKey, Result, Spec, image, key_set};
use signature::Detached;

/// An image that lacks only its signatures, and the keys that are to make them.
#[derive(Clone, Debug)]
pub struct Request {
    image: Image,
    classical: PublicKey,
    slh_dsa: Option<PublicKey>,
    domain: Domain,
    /// Where it was loaded from.
    folder: Option<PathBuf>,
}

/// The end of [`Request::attach`], for signature files that could be read.
#[derive(Clone, Debug)]
pub enum Attached {
    /// Every signature holds.
    Signed(Image),
    /// One does not, and this says which and why.
    Refused(String),
}

impl Request {
    /// Takes the public keys in any order, each with a name for messages.
    pub fn new(
        firmware: &Firmware,
        spec: &Spec,
        keys: Vec<(String, PublicKey)>,
        domain: Domain,
    ) -> Result<(Self, Built)> {
        if spec.spx_signature.is_some() {
            bail!("the spec has an spx_signature\nLeave it out, and give it to `cairn attach`.");
        }
        let ((_, classical), given) = key_set::sort(keys, |(name, key)| (name, key))?;
        let slh_dsa = image::spx_key(given.as_ref().map(|(_, key)| key), spec, domain)?.cloned();
        let built = Image::build(firmware, spec, &classical, slh_dsa.as_ref())?;
        Ok((Self { image: built.image.clone(), classical, slh_dsa, domain, folder: None }, built))
    }

    /// The keys that must sign, the classical one first.
    pub fn keys(&self) -> impl Iterator<Item = &PublicKey> {
        std::iter::once(&self.classical).chain(&self.slh_dsa)
    }

    /// The SLH-DSA key's domain, if there is such a key.
    pub fn domain(&self) -> Option<Domain> {
        self.slh_dsa.as_ref().map(|_| self.domain)
    }

    /// Takes one signature file for each key, in any order, and checks each against the request.
    pub fn attach(&self, files: &[impl AsRef<Path>]) -> Result<Attached> {
        let mut signatures: Vec<Detached> = Vec::new();
        for file in files {
            let signature = Detached::load(file.as_ref(), self)?;
            if let Some(first) = signatures.iter().find(|first| first.key == signature.key) {
                let (first, second) = (first.file.display(), signature.file.display());
                let algorithm = signature.key.algorithm();
                bail!(
                    "{first} and {second} are both {algorithm} signatures\nGive one for each key."
                );
            }
            signatures.push(signature);
        }
        let is_missing = |key: &&PublicKey| !signatures.iter().any(|given| given.key == *key);
        if let Some(key) = self.keys().find(is_missing) {
            bail!("the request needs a signature by {key} too\nAdd it with another -s.");
        }

        let (mut image, message, mut refusals) =
            (self.image.clone(), self.image.message()?, Vec::new());
        for signature in &signatures {
            match (signature.reading(signature.key, self.domain, &message), signature.key) {
                (Some(bytes), PublicKey::SlhDsa(_)) => image.set_spx_signature(bytes)?,
                (Some(bytes), _) => image.set_signature(bytes),
                (None, _) => {
                    let cause = cause::explain(self, signature, &message);
                    refusals.push(format!("{}: {cause}", signature.file.display()));
                }
            }
        }
        Ok(if refusals.is_empty() {
            Attached::Signed(image)
        } else {
            Attached::Refused(refusals.join("\n"))
        })
    }
}
