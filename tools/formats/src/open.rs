//! Opening a key that is locked, or is in a token. The crate that has the means supplies them.

use std::path::Path;

use cairn_base::Result;

use crate::PublicKey;

/// `cairn` implements this with its `Credentials`. While that is the only `C`, Rust infers it, and
/// a caller need not know of this trait.
pub trait OpenWith<C>: Sized {
    fn open_with(name: &Path, credentials: &C) -> Result<Self>;
}

/// Of a key that may be private.
pub struct PublicHalf(pub PublicKey);

impl PublicKey {
    /// Reads a public key file, or asks the token that a PKCS #11 URI names.
    pub fn open<Credentials>(name: &Path, credentials: &Credentials) -> Result<Self>
    where
        Self: OpenWith<Credentials>,
    {
        Self::open_with(name, credentials)
    }

    /// As [`PublicKey::open`], but a private key file gives its public half.
    pub fn extract<Credentials>(name: &Path, credentials: &Credentials) -> Result<Self>
    where
        PublicHalf: OpenWith<Credentials>,
    {
        Ok(PublicHalf::open_with(name, credentials)?.0)
    }
}
