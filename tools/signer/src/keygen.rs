//! A new key, with all of its files.

use std::path::Path;

use slh_dsa::SigningKey;

use crate::error::bail;
use crate::{Algorithm, Compute, PrivateKey, PublicKey, Result, cli, counter, files, tree_cache};

/// Writes both halves, and replaces nothing. A key with a cap also gets its counter and its cache.
pub fn generate_files(
    algorithm: Algorithm,
    private: &Path,
    public: &Path,
    passphrase: Option<&[u8]>,
    compute: Compute,
) -> Result<PublicKey> {
    let cap = match algorithm {
        Algorithm::SlhDsa(set) => set.signature_cap(),
        _ => None,
    };
    // These would fail later too, but a key can take a minute to make.
    if cap.is_some() && passphrase.is_some() {
        bail!("{algorithm} has no object identifier, so its keys cannot be encrypted");
    }
    if let Some(path) = [private, public].into_iter().find(|path| path.exists()) {
        bail!("{}: already exists, and keygen replaces nothing", path.display());
    }
    files::Output::new(private, &[])?;

    let (key, tree) = match algorithm {
        Algorithm::SlhDsa(set) => {
            let (key, tree) =
                compute.run(|resources| Ok(SigningKey::generate_with(set, resources)?))?;
            (PrivateKey::SlhDsa(key), Some(tree))
        }
        _ => (PrivateKey::generate(algorithm)?, None),
    };
    let pem = passphrase.map_or_else(|| key.to_pem(), |secret| key.to_encrypted_pem(secret))?;
    files::write_encoded_pair(&pem, &key.public_key(), private, public)?;
    if let Some((cap, tree)) = cap.zip(tree) {
        counter::start(private, tree.verifying_key())?;
        tree_cache::store(private, &tree);
        cli::warn(&format!(
            "{algorithm} is not a final standard, and a key may make only {cap} signatures\nKeep {} with the key: it counts them.",
            files::beside_key(private, tree.verifying_key(), "count")?.display()
        ));
    }
    Ok(key.public_key())
}
