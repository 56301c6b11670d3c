//! The files of a new key.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use cairn_base::files::{self, cannot_write};
use cairn_base::{Result, bail, interrupt};
use cairn_formats::user_files::Output;
use cairn_formats::{Algorithm, PublicKey};
use cairn_schemes::NewKey;

use crate::stored_key::{StoredKey, Warn};
use crate::{PrivateKey, cache, counter};

/// Two files cannot appear in one step. So the public half comes first, and has this bit of its mode
/// until the private half is there. It is the sticky bit, which means nothing else on a file.
const UNFINISHED: u32 = 0o1000;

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
        self.remove_unfinished();
        for path in [self.private, self.public] {
            if path.is_symlink() || path.exists() {
                bail!(Protected, "{}: already exists, and keygen replaces nothing", path.display());
            }
            Output::new(path, &[])?;
        }
        Ok(())
    }

    /// Writes both halves, and the counter and the cache of a key that has them.
    pub fn write(self, new: &NewKey<PrivateKey>, warn: Warn) -> Result<PublicKey> {
        let _deferral = interrupt::defer();
        self.write_halves(&new.key)?;
        let key = new.key.public_key();
        if let Ok(public) = key.second() {
            let stored = StoredKey { file: self.private, public, warn };
            if let Some(cap) = public.scheme.signature_cap() {
                let counter = counter::start(stored).inspect_err(|_| self.remove_both())?;
                warn(&format!(
                    "{} is not a final standard, and a key may make only {cap} signatures\nKeep {} with the key: it counts them.",
                    key.algorithm(),
                    counter.display()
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
        let private = files::stage(self.private, private.as_bytes(), 0o600)?;
        let public = files::stage(self.public, public.as_bytes(), 0o666 | UNFINISHED)?;
        // This tells a rival that the pair is still being written. Not every file system has locks.
        let _ = public.file().try_lock();

        self.remove_unfinished();
        let _deferral = interrupt::defer();
        public.create(self.public).map_err(|error| cannot_write(self.public, error))?;
        private.create(self.private).map_err(|error| {
            // The error to report is the first one.
            let _ = fs::remove_file(self.public);
            cannot_write(self.private, error)
        })?;
        // The pair is whole, whether or not the file system lets the bit be cleared.
        let _ = fs::metadata(self.public).and_then(|file| {
            fs::set_permissions(self.public, Permissions::from_mode(file.mode() & !UNFINISHED))
        });
        Ok(())
    }

    /// Removes the public half of a key that was lost when its maker was killed. If that fails, the
    /// caller finds the file in its way, and says so.
    fn remove_unfinished(self) {
        let is_unfinished =
            |it: fs::Metadata| it.is_file() && it.mode() & UNFINISHED != 0 && it.nlink() != 0;
        if fs::symlink_metadata(self.public).is_ok_and(is_unfinished)
            && let Ok(file) = File::open(self.public)
            && file.try_lock().is_ok()
            && file.metadata().is_ok_and(is_unfinished)
            && !self.private.exists()
        {
            let _ = fs::remove_file(self.public);
        }
    }

    /// After a failure, which is the error to report.
    fn remove_both(self) {
        let _ = [self.private, self.public].map(fs::remove_file);
    }
}

/// Writes both halves of a key or neither, and replaces nothing. Only its owner can read `private`.
pub fn write_key_pair(key: &PrivateKey, private: &Path, public: &Path) -> Result<()> {
    PairFiles { private, public, passphrase: None }.write_halves(key)
}
