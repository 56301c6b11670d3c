//! Reading private keys.

use std::path::{Path, PathBuf};

use cairn_base::{ExposeSecret, Result, bail, secret};
use cairn_formats::key_file::{Form, KeyFile, damaged};
use cairn_formats::public_key::check_rsa;
use cairn_formats::{Algorithm, OpenWith, algorithm, user_files};
use cairn_schemes::Scheme;
use pkcs8::PrivateKeyInfoRef;
use rsa::pkcs1::DecodeRsaPrivateKey;

use crate::encrypted::EncryptedKey;
use crate::{PrivateKey, passphrase};

impl PrivateKey {
    /// Reads a key file. The passphrase of an encrypted one comes from the environment or a prompt.
    pub fn load(path: &Path) -> Result<Self> {
        Self::unlock(&user_files::read_key(path)?, path, &[])
    }

    /// Reads a key file, which may be encrypted.
    pub fn load_with<Credentials>(path: &Path, credentials: &Credentials) -> Result<Self>
    where
        Self: OpenWith<Credentials>,
    {
        Self::open_with(path, credentials)
    }

    /// Reads the content of a key file, PEM or DER, that is not encrypted.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        from_plain(&KeyFile::parse(bytes)?)
    }

    /// `file` was read from `path`. It needs a passphrase only if it is encrypted.
    #[doc(hidden)]
    pub fn unlock(file: &KeyFile, path: &Path, passphrase_files: &[PathBuf]) -> Result<Self> {
        let key = match file.form {
            Form::EncryptedPkcs8 => EncryptedKey::from_der(file.bytes.expose_secret())
                .and_then(|key| key.decrypt(&passphrase::candidates(passphrase_files, path)?))
                .and_then(|plain| Self::from_bytes(&plain)),
            _ => from_plain(file),
        };
        key.map_err(|error| error.in_file(path))
    }
}

fn from_plain(file: &KeyFile) -> Result<PrivateKey> {
    let bytes = file.bytes.expose_secret().as_slice();
    let key = match file.form {
        Form::Pkcs8 => from_pkcs8(bytes.try_into().map_err(damaged)?)?,
        Form::Sec1 => from_sec1(bytes.try_into().map_err(damaged)?)?,
        Form::Pkcs1Private => {
            PrivateKey::Rsa3072(rsa::PrivateKey::from_pkcs1_der(bytes).map_err(damaged)?.into())
        }
        Form::RawPrivate(scheme) => from_raw(scheme, bytes)?,
        Form::EncryptedPkcs8 => bail!(Credentials, "the key is encrypted"),
        Form::SubjectPublicKeyInfo | Form::Pkcs1Public | Form::RawPublic(_) => {
            bail!(Key, "this is a public key, and signing needs the private one")
        }
    };
    if let PrivateKey::Rsa3072(key) = &key {
        check_rsa(key.as_public_key())?;
    }
    Ok(key)
}

fn from_sec1(key: sec1::EcPrivateKey) -> Result<PrivateKey> {
    if let Some(curve) = key.parameters.and_then(|parameters| parameters.named_curve()) {
        algorithm::check_curve(curve)?;
    }
    Ok(PrivateKey::EcdsaP256(p256::SecretKey::try_from(key).map_err(damaged)?.into()))
}

fn from_pkcs8(info: PrivateKeyInfoRef) -> Result<PrivateKey> {
    match algorithm::identify(&info.algorithm)? {
        second if let Some(scheme) = second.scheme() => {
            PrivateKey::of_scheme(scheme, secret(info.private_key.as_bytes().into()))
        }
        Algorithm::Rsa3072 => Ok(PrivateKey::Rsa3072(Box::new(info.try_into().map_err(damaged)?))),
        _ => info.try_into().map(PrivateKey::EcdsaP256).map_err(damaged),
    }
}

/// OpenTitan's older files have a second copy of the public key in front.
fn from_raw(scheme: &'static dyn Scheme, bytes: &[u8]) -> Result<PrivateKey> {
    let parse = |bytes: &[u8]| PrivateKey::of_scheme(scheme, secret(bytes.into()));
    match bytes.split_at_checked(scheme.public_key_bytes()) {
        Some((copy, rest))
            if let Ok(key) = parse(rest)
                && key.public_key().stored_bytes() == copy =>
        {
            Ok(key)
        }
        _ => parse(bytes),
    }
}
