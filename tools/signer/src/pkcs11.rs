//! Keys in a PKCS #11 token.

use std::path::Path;

use cairn_base::Result;
pub use cairn_formats::uri::{display, is_uri};
use cairn_formats::{Algorithm, PublicKey};

use crate::Credentials;

/// Has a token make a key pair, under the label that the URI gives as `object`.
pub fn generate(algorithm: Algorithm, uri: &Path, credentials: &Credentials) -> Result<PublicKey> {
    cairn_pkcs11::generate(algorithm, uri, credentials.login())
}
