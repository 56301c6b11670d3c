//! Where passphrases and PINs come from: a file, the environment or a prompt, in that order.

use std::io::IsTerminal;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use zeroize::Zeroizing;

use crate::error::bail;
use crate::{Result, files};

pub(crate) type Secret = Zeroizing<Vec<u8>>;

const PASSPHRASE_VARIABLE: &str = "CAIRN_PASSPHRASE";
const PIN_VARIABLE: &str = "CAIRN_PIN";

/// What unlocks keys. With the default, each secret comes from the environment or a prompt.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Credentials {
    /// A file whose first line is a key's passphrase; repeat it for a second key [default:
    /// $CAIRN_PASSPHRASE, or a prompt]
    #[arg(long = "passphrase-file", value_name = "FILE", help_heading = "Locked keys")]
    pub passphrase_files: Vec<PathBuf>,
    /// A file whose first line is the PIN, for a URI with no pin-source [default: $CAIRN_PIN, or a
    /// prompt]
    #[arg(long, value_name = "FILE", help_heading = "Locked keys")]
    pub pin_file: Option<PathBuf>,
    /// The token's library, for a URI that names none [default: $CAIRN_PKCS11_MODULE]
    #[arg(long, value_name = "LIBRARY", help_heading = "Locked keys")]
    pub pkcs11_module: Option<PathBuf>,
}

impl Credentials {
    /// The files that no output may replace.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.passphrase_files.iter().chain(&self.pin_file).map(PathBuf::as_path)
    }

    /// Every passphrase that might be this key's. A wrong one costs only time.
    pub(crate) fn passphrases(&self, key: &Path) -> Result<Vec<Secret>> {
        match self.stored_passphrases()? {
            stored if !stored.is_empty() => Ok(stored),
            _ => Ok(vec![ask_passphrase(&format!("Passphrase for {}: ", key.display()))?]),
        }
    }

    /// The passphrase to encrypt a new key with. A prompt asks twice.
    pub fn new_passphrase(&self) -> Result<Zeroizing<Vec<u8>>> {
        let mut given = self.stored_passphrases()?;
        if given.is_empty() {
            given = vec![ask_passphrase("New passphrase: ")?, ask_passphrase("Once more: ")?];
        }
        given.dedup();
        match <[Secret; 1]>::try_from(given) {
            Ok([passphrase]) if passphrase.is_empty() => bail!("the new passphrase is empty"),
            Ok([passphrase]) => Ok(passphrase),
            Err(_) => bail!("the passphrases differ"),
        }
    }

    fn stored_passphrases(&self) -> Result<Vec<Secret>> {
        if self.passphrase_files.is_empty() {
            return Ok(from_environment(PASSPHRASE_VARIABLE).into_iter().collect());
        }
        self.passphrase_files.iter().map(|path| from_file(path, "a passphrase")).collect()
    }

    /// Only one PIN is ever tried, for a token locks after a few wrong ones.
    pub(crate) fn stored_pin(&self) -> Result<Option<Secret>> {
        match &self.pin_file {
            Some(path) => from_file(path, "a PIN").map(Some),
            None => Ok(from_environment(PIN_VARIABLE)),
        }
    }
}

pub(crate) fn from_file(path: &Path, what: &str) -> Result<Secret> {
    let text = files::secret_text(&files::read_secret(path, what)?);
    match text.as_ref().and_then(|text| text.split(['\r', '\n']).next()) {
        Some(line) if !line.is_empty() => Ok(line.as_bytes().to_vec().into()),
        _ => bail!("{}: its first line should be {what}, and is empty or binary", path.display()),
    }
}

/// An empty variable counts as none: that is how a CI system gives a secret that it lacks.
fn from_environment(variable: &str) -> Option<Secret> {
    std::env::var_os(variable)
        .map(|value| Secret::new(value.into_vec()))
        .filter(|value| !value.is_empty())
}

fn ask_passphrase(question: &str) -> Result<Secret> {
    let Some(passphrase) = prompt(question) else {
        bail!(
            "an encrypted key needs a passphrase, and there is no terminal to ask on\nGive --passphrase-file, or set {PASSPHRASE_VARIABLE}."
        );
    };
    Ok(passphrase)
}

pub(crate) fn ask_pin(token: &str) -> Result<Secret> {
    let Some(pin) = prompt(&format!("PIN for the token {token:?}: ")) else {
        bail!(
            "the token needs a PIN, and there is no terminal to ask on\nGive --pin-file or the URI's pin-source, or set {PIN_VARIABLE}."
        );
    };
    Ok(pin)
}

/// A script that captures the messages gets an error, where a prompt would hang it.
fn prompt(question: &str) -> Option<Secret> {
    let answer = std::io::stderr().is_terminal().then(|| rpassword::prompt_password(question))?;
    Some(answer.ok()?.into_bytes().into())
}
