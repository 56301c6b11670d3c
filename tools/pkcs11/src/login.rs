//! How to reach a token, and which PIN it gets. A token locks after a few wrong PINs, so only one is
//! ever tried.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use cairn_base::{ExposeSecret, Result, Secret, bail, secret};
use cairn_formats::uri::Uri;
use cairn_keys::secret_sources::{SecretFiles, from_environment, from_prompt, has_lost_bytes};
use cairn_keys::{Warn, first_line};
use cryptoki::slot::{Slot, TokenInfo};

const PIN_VARIABLE: &str = "CAIRN_PIN";

/// For what a URI leaves out. What this leaves out too comes from the environment.
#[derive(Clone, Copy)]
pub struct Login<'a> {
    pub module: Option<&'a Path>,
    pub pin_file: Option<&'a Path>,
    /// For private keys whose public halves the token lacks.
    pub public_keys: &'a [PathBuf],
    /// Whether a stored PIN may go to a token that one more wrong PIN would lock.
    pub allow_final_try: bool,
    pub reader: &'a SecretFiles,
    pub recipients: &'a PinRecipients,
    pub warn: Warn<'a>,
}

/// Two tokens may have the same label and serial number, but not in the same place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TokenId {
    pub module: PathBuf,
    pub slot: Slot,
    pub serial: String,
}

/// The token that got each PIN that no URI names: that of a PIN file, or with `None` the variable's.
#[derive(Clone, Debug, Default)]
pub struct PinRecipients(Arc<Mutex<Vec<Recipient>>>);

type Recipient = (Option<PathBuf>, TokenId);

impl PinRecipients {
    /// The first token to ask for a PIN is the only one that gets it.
    fn claim(&self, pin_file: Option<&Path>, token: &TokenId) -> bool {
        let mut recipients = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, first)) = recipients.iter().find(|(file, _)| file.as_deref() == pin_file) {
            return first == token;
        }
        recipients.push((pin_file.map(Into::into), token.clone()));
        true
    }
}

pub(crate) enum Pin {
    Known(Secret),
    /// The user types it on the token's own pad.
    OnPad,
}

impl Login<'_> {
    /// `None` if there is no PIN, and the token needs none.
    pub(crate) fn pin(
        self,
        uri: &Uri,
        id: &TokenId,
        token: &TokenInfo,
        is_needed: bool,
    ) -> Result<Option<Pin>> {
        let label = token.label();
        let mut why_no_pin = format!(
            "the token needs a PIN, and there is no terminal to ask on\nGive --pin-file or the URI's pin-source, or set {PIN_VARIABLE}."
        );
        let mut stored = self.pin_of_uri(uri)?;
        if stored.is_none()
            && let Some(pin) = self.pin_of_command()?
        {
            match self.recipients.claim(self.pin_file, id) {
                true => stored = Some(pin),
                false => {
                    why_no_pin = format!(
                        "the PIN went to another token, and was not tried on {label:?}\nGive each URI a pin-source, which may be the same file."
                    )
                }
            }
        }
        if stored.is_some() && token.user_pin_final_try() && !self.allow_final_try {
            (stored, why_no_pin) = (None, final_try_refusal(label));
        }
        if stored.is_some() || !is_needed {
            return Ok(stored.map(Pin::Known));
        }

        if token.user_pin_final_try() {
            (self.warn)(&format!("this is the last try: a wrong PIN locks the token {label:?}"));
        }
        if token.protected_authentication_path() {
            return Ok(Some(Pin::OnPad));
        }
        match from_prompt(&format!("PIN for the token {label:?}: ")) {
            None => bail!(Credentials, "{why_no_pin}"),
            Some(typed) if has_lost_bytes(&typed) => bail!(
                Credentials,
                "the PIN cannot be read, and was not tried\nThe terminal does not send UTF-8: give the PIN by --pin-file."
            ),
            Some(typed) => Ok(Some(Pin::Known(typed))),
        }
    }

    fn pin_of_uri(self, uri: &Uri) -> Result<Option<Secret>> {
        match uri.path("pin-source") {
            Some(path) => self.pin_in(&path, "its pin-source").map(Some),
            None => Ok(uri.get("pin-value").map(|pin| secret(pin.into()))),
        }
    }

    fn pin_of_command(self) -> Result<Option<Secret>> {
        match self.pin_file {
            Some(path) => self.pin_in(path, "--pin-file").map(Some),
            None => Ok(from_environment(PIN_VARIABLE)),
        }
    }

    fn pin_in(self, path: &Path, option: &str) -> Result<Secret> {
        let content = self.reader.read(path, "a file with a PIN");
        let pin = content.and_then(|content| first_line::as_meant(content.expose_secret()));
        pin.map_err(|error| error.within(option))
    }
}

pub(crate) fn final_try_refusal(label: &str) -> String {
    format!(
        "one more wrong PIN locks the token {label:?}, so the stored PIN was not tried\nCheck the PIN, and then add --allow-final-pin-try."
    )
}
