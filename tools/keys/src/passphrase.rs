//! Passphrases: from files, the environment or a prompt, in that order.

use std::path::{Path, PathBuf};

use cairn_base::{ExposeSecret, Result, Secret, bail};

use crate::secret_sources::{from_environment, from_file, from_prompt};

const VARIABLE: &str = "CAIRN_PASSPHRASE";

/// Every passphrase that might be this key's. A wrong one costs only time.
pub(crate) fn candidates(files: &[PathBuf], key: &Path) -> Result<Vec<Secret>> {
    match stored(files)? {
        stored if !stored.is_empty() => Ok(stored),
        _ => Ok(vec![ask(&format!("Passphrase for {}: ", key.display()))?]),
    }
}

/// The passphrase to encrypt a new key with. A prompt asks twice.
pub fn for_new_key(files: &[PathBuf]) -> Result<Secret> {
    let mut given = stored(files)?;
    if given.is_empty() {
        given = vec![ask("New passphrase: ")?, ask("Once more: ")?];
    }
    given.dedup_by(|a, b| a.expose_secret() == b.expose_secret());
    match <[Secret; 1]>::try_from(given) {
        Ok([it]) if it.expose_secret().is_empty() => {
            bail!(Credentials, "the new passphrase is empty")
        }
        Ok([passphrase]) => Ok(passphrase),
        Err(_) => bail!(Credentials, "the passphrases differ"),
    }
}

fn stored(files: &[PathBuf]) -> Result<Vec<Secret>> {
    if files.is_empty() {
        return Ok(from_environment(VARIABLE).into_iter().collect());
    }
    files.iter().map(|path| from_file(path, "a passphrase")).collect()
}

fn ask(question: &str) -> Result<Secret> {
    let Some(passphrase) = from_prompt(question) else {
        bail!(
            Credentials,
            "an encrypted key needs a passphrase, and there is no terminal to ask on\nGive --passphrase-file, or set {VARIABLE}."
        );
    };
    Ok(passphrase)
}
