//! The files of a new key.

use std::path::Path;

use cairn_base::{Result, bail, files};
use cairn_formats::user_files::Output;
use cairn_formats::{Algorithm, PublicKey};
use cairn_schemes::NewKey;

use crate::stored_key::{StoredKey, Warn};
use crate::{PrivateKey, cache, counter};

/// Where a new key goes, and what locks it.
#[derive(Clone, Copy)]
pub struct PairFiles<'a> {
    pub private: &'a Path,
    pub public: &'a Path,
    pub passphrase: Option<&'a [u8]>,
}

impl PairFiles<'_> {
    /// [`Self::write`] would find the same faults, but a key can take a minute to make.
    pub fn check(self, algorithm: Algorithm) -> Result<()> {
        let is_raw = algorithm.scheme().is_some_and(|it| it.object_identifiers().is_empty());
        if is_raw && self.passphrase.is_some() {
            bail!(Usage, "{algorithm} has no object identifier, so its keys cannot be encrypted");
        }
        if let Some(path) = [self.private, self.public].into_iter().find(|path| path.exists()) {
            bail!(Protected, "{}: already exists, and keygen replaces nothing", path.display());
        }
        Output::new(self.private, &[]).map(drop)
    }

    /// Writes both halves, and the counter and the cache of a key that has them.
    pub fn write(self, new: &NewKey<PrivateKey>, warn: Warn) -> Result<PublicKey> {
        self.write_halves(&new.key)?;
        let key = new.key.public_key();
        if let Ok(public) = key.second() {
            let stored = StoredKey { file: self.private, public, warn };
            if let Some(cap) = public.scheme.signature_cap() {
                warn(&format!(
                    "{} is not a final standard, and a key may make only {cap} signatures\nKeep {} with the key: it counts them.",
                    key.algorithm(),
                    counter::start(stored)?.display()
                ));
            }
            new.cache.iter().for_each(|cache| cache::store(stored, cache));
        }
        Ok(key)
    }

    fn write_halves(self, key: &PrivateKey) -> Result<()> {
        let private =
            self.passphrase.map_or_else(|| key.to_pem(), |it| key.to_encrypted_pem(it))?;
        let public = key.public_key().to_pem()?;
        files::create(self.private, &private, 0o600)?;
        files::create(self.public, &public, 0o666).inspect_err(|_| {
            // The error to report is the first one.
            let _ = std::fs::remove_file(self.private);
        })
    }
}

/// Writes both halves of a key or neither, and replaces nothing. Only its owner can read `private`.
pub fn write_key_pair(key: &PrivateKey, private: &Path, public: &Path) -> Result<()> {
    PairFiles { private, public, passphrase: None }.write_halves(key)
}
