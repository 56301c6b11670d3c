//! What unlocks a key, and opening one with it.

use std::path::{Path, PathBuf};

use cairn_base::{ExposeSecret, Result};
use cairn_formats::{OpenWith, PublicHalf, PublicKey, uri, user_files};
use cairn_keys::{PrivateKey, passphrase};
use cairn_pkcs11::Login;
use zeroize::Zeroizing;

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

    /// The passphrase to encrypt a new key with. A prompt asks twice.
    pub fn new_passphrase(&self) -> Result<Zeroizing<Vec<u8>>> {
        Ok(passphrase::for_new_key(&self.passphrase_files)?.expose_secret().clone().into())
    }

    pub(crate) fn login(&self) -> Login<'_> {
        Login { module: self.pkcs11_module.as_deref(), pin_file: self.pin_file.as_deref() }
    }
}

impl OpenWith<Credentials> for PrivateKey {
    fn open_with(path: &Path, credentials: &Credentials) -> Result<Self> {
        Self::unlock(&user_files::read_key(path)?, path, &credentials.passphrase_files)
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
        let file = user_files::read_key(name)?;
        Ok(Self(match file.is_public() {
            true => PublicKey::from_file(&file).map_err(|error| error.in_file(name))?,
            false => PrivateKey::unlock(&file, name, &credentials.passphrase_files)?.public_key(),
        }))
    }
}
