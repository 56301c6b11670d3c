//! What unlocks a key, and opening one with it.

use std::path::{Path, PathBuf};

use cairn_base::{ExposeSecret, Result};
use cairn_formats::{OpenWith, PublicHalf, PublicKey, uri};
use cairn_keys::secret_sources::SecretFiles;
use cairn_keys::{Passphrases, PrivateKey};
use cairn_pkcs11::{Login, PinRecipients};
use zeroize::Zeroizing;

/// What unlocks keys. With the default, each secret comes from the environment or a prompt.
///
/// It and its clones keep what they have read from a pipe, and give a PIN that no URI names to one
/// token only.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Credentials {
    /// A file whose first line is a key's passphrase; repeat it for a second key [default:
    /// $CAIRN_PASSPHRASE, or a prompt]
    #[arg(long = "passphrase-file", value_name = "FILE", help_heading = "Locked keys")]
    pub passphrase_files: Vec<PathBuf>,
    /// A file whose first line is the PIN of one token, for a URI with no pin-source [default:
    /// $CAIRN_PIN, or a prompt]
    #[arg(long, value_name = "FILE", help_heading = "Locked keys")]
    pub pin_file: Option<PathBuf>,
    /// The token's library, for a URI that names none [default: $CAIRN_PKCS11_MODULE]
    #[arg(long, value_name = "LIBRARY", help_heading = "Locked keys")]
    pub pkcs11_module: Option<PathBuf>,
    /// Try a stored PIN even if one more wrong PIN locks the token
    #[arg(long, help_heading = "Locked keys")]
    pub allow_final_pin_try: bool,
    /// The public half of a key whose token holds only the private one; repeat it for a second key
    #[arg(long = "token-public-key", value_name = "PUB", help_heading = "Locked keys")]
    pub token_public_keys: Vec<PathBuf>,
    #[arg(skip)]
    reader: SecretFiles,
    #[arg(skip)]
    pin_recipients: PinRecipients,
}

impl Credentials {
    /// The files that no output may replace.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.passphrase_files.iter().chain(&self.pin_file).map(PathBuf::as_path)
    }

    /// The passphrase to encrypt a new key with. A prompt asks twice.
    pub fn new_passphrase(&self) -> Result<Zeroizing<Vec<u8>>> {
        Ok(self.passphrases().for_new_key()?.expose_secret().clone().into())
    }

    pub(crate) fn passphrases(&self) -> Passphrases<'_> {
        Passphrases { files: &self.passphrase_files, reader: &self.reader, warn: &cairn_cli::warn }
    }

    pub(crate) fn login(&self) -> Login<'_> {
        Login {
            module: self.pkcs11_module.as_deref(),
            pin_file: self.pin_file.as_deref(),
            public_keys: &self.token_public_keys,
            allow_final_try: self.allow_final_pin_try,
            reader: &self.reader,
            recipients: &self.pin_recipients,
            warn: &cairn_cli::warn,
        }
    }
}

impl OpenWith<Credentials> for PrivateKey {
    fn open_with(path: &Path, credentials: &Credentials) -> Result<Self> {
        let file = credentials.passphrases().read_key(path)?;
        Self::from_file(&file).map_err(|error| error.in_file(path))
    }
}

impl OpenWith<Credentials> for PublicKey {
    fn open_with(name: &Path, credentials: &Credentials) -> Result<Self> {
        match uri::is_uri(name) {
            true => cairn_pkcs11::public_key(name, credentials.login()),
            false => Self::load(name),
        }
    }
}

impl OpenWith<Credentials> for PublicHalf {
    fn open_with(name: &Path, credentials: &Credentials) -> Result<Self> {
        if uri::is_uri(name) {
            return PublicKey::open_with(name, credentials).map(Self);
        }
        let file = credentials.passphrases().read_key(name)?;
        let key = match file.is_public() {
            true => PublicKey::from_file(&file),
            false => PrivateKey::from_file(&file).map(|key| key.public_key()),
        };
        key.map(Self).map_err(|error| error.in_file(name))
    }
}
