//! Signing with a key that is in memory.

use std::path::Path;

use cairn_base::{ErrorKind, OfKind, Result, bail};
use cairn_schemes::{Signing, Subject};
use p256::ecdsa::signature::hazmat::PrehashSigner;
use sha2::Sha256;

use crate::stored_key::{StoredKey, Warn};
use crate::{PrivateKey, cache, counter};

#[doc(hidden)]
impl PrivateKey {
    /// A classical signature of a SHA-256 digest, with its integers big-endian. It is not verified.
    pub fn sign_digest(&self, digest: &[u8; 32]) -> Result<Vec<u8>> {
        match self {
            Self::EcdsaP256(key) => {
                let signature: p256::ecdsa::Signature =
                    key.sign_prehash(digest).of_kind(ErrorKind::Compute)?;
                Ok(signature.to_vec())
            }
            // The randomness only blinds the exponentiation: the signature does not depend on it.
            Self::Rsa3072(key) => key
                .pkcs1v15_sign_prehash_with_rng::<Sha256, _>(&mut getrandom::SysRng, digest)
                .of_kind(ErrorKind::Compute),
            _ => bail!(Key, "this is an SLH-DSA key, and an ECDSA or RSA one is needed"),
        }
    }

    /// A second signature, which has been verified. If the key came from `file`, then its counter
    /// and its cache are beside that.
    pub fn sign_second(
        &self,
        file: Option<&Path>,
        subject: Subject,
        signing: Signing,
        warn: Warn,
    ) -> Result<Vec<u8>> {
        let ((scheme, private), public) = (self.second()?, self.public_key());
        let Some(file) = file else { return scheme.sign(&private, subject, signing) };
        let stored = StoredKey { file, public: public.second()?, warn };
        counter::spend_one(stored)?;
        let cache = cache::load_or_build(stored, &private, &signing.resources)?;
        scheme.sign(&private, subject, Signing { cache: cache.as_deref(), ..signing })
    }
}
