//! RustCrypto's `signature` traits: pure SLH-DSA, hedged, with an empty context.

use alloc::vec::Vec;

use signature::{SignatureEncoding, Verifier};

use crate::{Error, Message, VerifyingKey};

/// A signature of any set, for the [`signature`] traits. Verification checks its length.
///
/// The keys' own `sign` and `verify` hide those of the traits, so name the trait:
///
/// ```
/// use slh_dsa::signature::{Signer, Verifier};
/// use slh_dsa::{ParameterSet, SigningKey};
///
/// let key = SigningKey::generate(ParameterSet::SHA2_128F)?;
/// let signature = key.try_sign(b"firmware")?;
/// Verifier::verify(key.verifying_key(), b"firmware", &signature)?;
/// # Ok::<(), slh_dsa::signature::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature(pub(crate) Vec<u8>);

impl From<&[u8]> for Signature {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl From<Signature> for Vec<u8> {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl SignatureEncoding for Signature {
    type Repr = Vec<u8>;
}

impl From<Error> for signature::Error {
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }
}

impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        Ok(self.verify(&Message::pure(message, b"")?, &signature.0)?)
    }
}
