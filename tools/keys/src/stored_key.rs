//! A key's file, and the files that belong with it.

use std::path::{Path, PathBuf};

use cairn_base::{Result, bail};
use cairn_schemes::SecondKey;

/// Is given what the user should know, but that stops nothing.
pub type Warn<'a> = &'a dyn Fn(&str);

#[derive(Clone, Copy)]
pub(crate) struct StoredKey<'a> {
    pub file: &'a Path,
    pub public: SecondKey<'a>,
    pub warn: Warn<'a>,
}

impl StoredKey<'_> {
    /// The name comes from the key itself, so that a renamed key file, or a copy in the same folder,
    /// still finds it.
    pub fn beside(self, extension: &str) -> Result<PathBuf> {
        let Some(real) = std::fs::canonicalize(self.file).ok().filter(|real| real.is_file()) else {
            bail!(
                Counter,
                "a key with a cap must be a file in a folder, where its signatures can be counted"
            );
        };
        Ok(real.with_file_name(format!("{}.{extension}", hex::encode(&self.public.bytes[..8]))))
    }
}
