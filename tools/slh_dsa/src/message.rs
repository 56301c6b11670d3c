//! M', the string that is really signed, in each of the standard's three interfaces (section 10).

use alloc::borrow::Cow;
use alloc::vec::Vec;

use sha2::{Digest, Sha256, Sha512};
use shake::{ExtendableOutput, Shake128, Shake256, Update};

use crate::{Error, check_length};

/// A pre-hash function of HashSLH-DSA (algorithm 23).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PreHash {
    /// For the 128-bit sets only.
    Sha256,
    /// For any set.
    Sha512,
    /// With 32 bytes of output, for the 128-bit sets only.
    Shake128,
    /// With 64 bytes of output, for any set.
    Shake256,
}

impl PreHash {
    /// PH(M).
    pub fn digest(self, message: &[u8]) -> Vec<u8> {
        let len = self.digest_bytes();
        match self {
            Self::Sha256 => Sha256::digest(message).to_vec(),
            Self::Sha512 => Sha512::digest(message).to_vec(),
            Self::Shake128 => Shake128::default().chain(message).finalize_boxed(len).into(),
            Self::Shake256 => Shake256::default().chain(message).finalize_boxed(len).into(),
        }
    }

    fn digest_bytes(self) -> usize {
        match self {
            Self::Sha256 | Self::Shake128 => 32,
            Self::Sha512 | Self::Shake256 => 64,
        }
    }

    /// In DER, with its tag and length.
    fn object_identifier(self) -> [u8; 11] {
        let last_arc = match self {
            Self::Sha256 => 0x01,
            Self::Sha512 => 0x03,
            Self::Shake128 => 0x0b,
            Self::Shake256 => 0x0c,
        };
        [0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, last_arc]
    }
}

/// A message, with the interface that it is signed through. M' is its prefix and then its body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    prefix: Vec<u8>,
    body: Cow<'a, [u8]>,
}

impl<'a> Message<'a> {
    /// For algorithms 19 and 20, the internal interface: the bytes as they are.
    pub fn internal(message: &'a [u8]) -> Self {
        Self { prefix: Vec::new(), body: message.into() }
    }

    /// For algorithms 22 and 24, pure SLH-DSA.
    pub fn pure(message: &'a [u8], context: &[u8]) -> Result<Self, Error> {
        Ok(Self { prefix: domain_prefix(0, context)?, body: message.into() })
    }

    /// For algorithms 23 and 25, HashSLH-DSA.
    pub fn prehash(hash: PreHash, message: &[u8], context: &[u8]) -> Result<Self, Error> {
        Self::from_digest(hash, &hash.digest(message), context)
    }

    /// The same, for a caller that has hashed the message already.
    pub fn from_digest(hash: PreHash, digest: &[u8], context: &[u8]) -> Result<Self, Error> {
        check_length("digest", digest, hash.digest_bytes())?;
        let mut prefix = domain_prefix(1, context)?;
        prefix.extend(hash.object_identifier());
        Ok(Self { prefix, body: digest.to_vec().into() })
    }

    /// The domain byte, the context with its length, and any pre-hash function's identifier.
    pub fn prefix(&self) -> &[u8] {
        &self.prefix
    }

    /// The message, or its digest.
    pub fn body(&self) -> &[u8] {
        &self.body
    }
}

fn domain_prefix(domain: u8, context: &[u8]) -> Result<Vec<u8>, Error> {
    let len = u8::try_from(context.len()).map_err(|_| Error::ContextTooLong(context.len()))?;
    Ok([&[domain, len], context].concat())
}
