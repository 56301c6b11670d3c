//! How to reach a token, and its PIN.

use std::path::Path;

use cairn_base::{Result, Secret, bail, secret};
use cairn_formats::uri::Uri;
use cairn_keys::secret_sources::{from_environment, from_file, from_prompt};

const PIN_VARIABLE: &str = "CAIRN_PIN";

/// For what a URI leaves out. What this leaves out too comes from the environment.
#[derive(Clone, Copy)]
pub struct Login<'a> {
    pub module: Option<&'a Path>,
    pub pin_file: Option<&'a Path>,
}

impl Login<'_> {
    /// Only one PIN is ever tried, for a token locks after a few wrong ones.
    pub(crate) fn stored_pin(self, uri: &Uri) -> Result<Option<Secret>> {
        match (uri.get("pin-value"), uri.path("pin-source").as_deref().or(self.pin_file)) {
            (Some(pin), _) => Ok(Some(secret(pin.into()))),
            (None, Some(path)) => from_file(path, "a PIN").map(Some),
            (None, None) => Ok(from_environment(PIN_VARIABLE)),
        }
    }
}

pub(crate) fn ask_pin(token: &str) -> Result<Secret> {
    let Some(pin) = from_prompt(&format!("PIN for the token {token:?}: ")) else {
        bail!(
            Credentials,
            "the token needs a PIN, and there is no terminal to ask on\nGive --pin-file or the URI's pin-source, or set {PIN_VARIABLE}."
        );
    };
    Ok(pin)
}
