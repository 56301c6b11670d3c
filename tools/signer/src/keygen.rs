//! A new key, with all of its files.

use std::path::Path;

use cairn_base::Result;
use cairn_formats::{Algorithm, PublicKey};
use cairn_keys::{PairFiles, PrivateKey};

use crate::Compute;

/// Writes both halves, and replaces nothing. A key with a cap also gets its counter and its cache.
pub fn generate_files(
    algorithm: Algorithm,
    private: &Path,
    public: &Path,
    passphrase: Option<&[u8]>,
    compute: Compute,
) -> Result<PublicKey> {
    let files = PairFiles { private, public, passphrase };
    files.check(algorithm)?;
    let new = match algorithm.scheme() {
        Some(_) => compute.run(|resources| PrivateKey::generate_with(algorithm, resources))?,
        None => PrivateKey::generate_with(algorithm, &Default::default())?,
    };
    files.write(&new, &cairn_cli::warn)
}
