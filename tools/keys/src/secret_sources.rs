//! Where a passphrase or a PIN can come from.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use cairn_base::files::{self, MAX_TEXT_BYTES};
use cairn_base::{ExposeSecret, Result, Secret, secret};
use zeroize::Zeroizing;

/// Reads files that several keys may need. A pipe gives its content only once, so that is kept.
#[derive(Clone, Debug, Default)]
pub struct SecretFiles {
    pipes: Arc<Mutex<BTreeMap<PathBuf, Arc<Secret>>>>,
}

impl SecretFiles {
    /// No error quotes `path`, for people put the secret itself there.
    pub fn read(&self, path: &Path, what: &str) -> Result<Arc<Secret>> {
        let mut pipes = self.pipes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(content) = pipes.get(path) {
            return Ok(content.clone());
        }
        // The buffer never grows, which would leave a copy behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(MAX_TEXT_BYTES as usize + 1));
        files::read_rest(
            files::open(path, MAX_TEXT_BYTES, what)?,
            MAX_TEXT_BYTES,
            what,
            &mut bytes,
        )?;
        let content = Arc::new(secret(std::mem::take(&mut bytes)));
        if !path.is_file() {
            pipes.insert(path.into(), content.clone());
        }
        Ok(content)
    }
}

/// An empty variable counts as none: that is how a CI system gives a secret that it lacks.
pub fn from_environment(variable: &str) -> Option<Secret> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty());
    value.map(|value| secret(value.into_vec()))
}

/// A script that captures the messages gets `None`, where a prompt would hang it.
pub fn from_prompt(question: &str) -> Option<Secret> {
    let question = cairn_base::printable(question);
    let answer = std::io::stderr().is_terminal().then(|| rpassword::prompt_password(question))?;
    Some(secret(answer.ok()?.into_bytes()))
}

/// Whether decoding put U+FFFD in the place of bytes, as a prompt does with any that are not UTF-8.
pub fn has_lost_bytes(decoded: &Secret) -> bool {
    let text = str::from_utf8(decoded.expose_secret());
    text.is_ok_and(|text| text.contains(char::REPLACEMENT_CHARACTER))
}
