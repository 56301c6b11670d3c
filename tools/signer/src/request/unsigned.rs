//! What a request holds.

use std::path::PathBuf;

use cairn_base::{Result, bail};
use cairn_formats::{Firmware, PublicKey, Spec};
use cairn_schemes::Domain;

use crate::{Built, Image, image, key_set};

/// An image that lacks only its signatures, and the keys that are to make them.
#[derive(Clone, Debug)]
pub struct Request {
    pub(super) image: Image,
    pub(super) classical: PublicKey,
    pub(super) second: Option<PublicKey>,
    pub(super) domain: Domain,
    /// Where it was loaded from.
    pub(super) folder: Option<PathBuf>,
}

impl Request {
    /// Takes the public keys in any order, each with a name for messages.
    pub fn new(
        firmware: &Firmware,
        spec: &Spec,
        keys: Vec<(String, PublicKey)>,
        domain: Domain,
    ) -> Result<(Self, Built)> {
        if spec.spx_signature().is_some() {
            bail!(
                Usage,
                "the spec has an spx_signature\nLeave it out, and give it to `cairn attach`."
            );
        }
        let ((_, classical), given) = key_set::sort(keys, |(name, key)| (name, key))?;
        let second = image::second_key(given.as_ref().map(|(_, key)| key), spec, domain)?.cloned();
        let built = Image::build(firmware, spec, &classical, second.as_ref())?;
        Ok((Self { image: built.image.clone(), classical, second, domain, folder: None }, built))
    }

    /// The keys that must sign, the classical one first.
    pub fn keys(&self) -> impl Iterator<Item = &PublicKey> {
        std::iter::once(&self.classical).chain(&self.second)
    }

    /// The SLH-DSA key's domain, if there is such a key.
    pub fn domain(&self) -> Option<Domain> {
        self.second.as_ref().map(|_| self.domain)
    }
}
