//! Where a passphrase or a PIN can come from.

use std::io::IsTerminal;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;

use cairn_base::{ExposeSecret, Result, Secret, bail, files, secret};
use cairn_formats::user_files;

pub fn from_file(path: &Path, what: &str) -> Result<Secret> {
    let text = files::secret_text(user_files::read_secret(path, what)?.expose_secret());
    match text.as_ref().and_then(|text| text.split(['\r', '\n']).next()) {
        Some(line) if !line.is_empty() => Ok(secret(line.into())),
        _ => bail!(
            Credentials,
            "{}: its first line should be {what}, and is empty or binary",
            path.display()
        ),
    }
}

/// An empty variable counts as none: that is how a CI system gives a secret that it lacks.
pub fn from_environment(variable: &str) -> Option<Secret> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty());
    value.map(|value| secret(value.into_vec()))
}

/// A script that captures the messages gets `None`, where a prompt would hang it.
pub fn from_prompt(question: &str) -> Option<Secret> {
    let answer = std::io::stderr().is_terminal().then(|| rpassword::prompt_password(question))?;
    Some(secret(answer.ok()?.into_bytes()))
}
