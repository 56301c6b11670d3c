//! Reading private keys.

use std::path::Path;

use cairn_base::{ExposeSecret, Result, bail, secret};
use cairn_formats::key_file::{Form, KeyFile, damaged};
use cairn_formats::public_key::{P256_BYTES, check_rsa, without_hybrid_form};
use cairn_formats::{Algorithm, OpenWith, algorithm};
use cairn_schemes::Scheme;
use pkcs8::PrivateKeyInfoRef;
use pkcs8::der::Decode;
use rsa::pkcs1::{DecodeRsaPrivateKey, RsaPrivateKeyRef};

use crate::secret_sources::SecretFiles;
use crate::{Passphrases, PrivateKey};

impl PrivateKey {
    /// Reads a key file. The passphrase of an encrypted one comes from the environment or a prompt.
    pub fn load(path: &Path) -> Result<Self> {
        let passphrases =
            Passphrases { files: &[], reader: &SecretFiles::default(), warn: &|_| {} };
        Self::from_file(&passphrases.read_key(path)?).map_err(|error| error.in_file(path))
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
        Self::from_file(&KeyFile::parse(bytes)?)
    }

    #[doc(hidden)]
    pub fn from_file(file: &KeyFile) -> Result<Self> {
        let bytes = file.bytes.expose_secret().as_slice();
        match file.form {
            Form::Pkcs8 => from_pkcs8(bytes.try_into().map_err(damaged)?),
            Form::Sec1 => from_sec1(bytes),
            Form::Pkcs1Private => from_pkcs1(bytes),
            Form::RawPrivate(scheme) => from_raw(scheme, bytes),
            Form::EncryptedPkcs8 => bail!(Credentials, "the key is encrypted"),
            Form::SubjectPublicKeyInfo | Form::Pkcs1Public | Form::RawPublic(_) => {
                bail!(Key, "this is a public key, and signing needs the private one")
            }
        }
    }
}

fn from_sec1(der: &[u8]) -> Result<PrivateKey> {
    algorithm::check_curve_is_named(der)?;
    let key = sec1::EcPrivateKey::try_from(der).map_err(damaged)?;
    if let Some(curve) = key.parameters.and_then(|parameters| parameters.named_curve()) {
        algorithm::check_curve(curve)?;
    }
    let point = key.public_key.map(without_hybrid_form);
    // Some tools write the scalar as a signed integer, which may have a zero in front.
    let private_key = match key.private_key {
        [0, scalar @ ..] if scalar.len() == P256_BYTES => scalar,
        scalar => scalar,
    };
    let key = sec1::EcPrivateKey { private_key, public_key: point.as_deref(), ..key };
    Ok(PrivateKey::EcdsaP256(p256::SecretKey::try_from(key).map_err(damaged)?.into()))
}

fn from_pkcs1(der: &[u8]) -> Result<PrivateKey> {
    let numbers = RsaPrivateKeyRef::from_der(der).map_err(damaged)?;
    check_rsa(numbers.modulus.as_bytes(), numbers.public_exponent.as_bytes())?;
    if numbers.other_prime_infos.is_some() {
        bail!(
            Key,
            "this RSA key has more than two primes, and Cairn signs only with two\nTake out its public key with `openssl pkey -in FILE -pubout -out NEW`, and sign offline by `cairn prepare`."
        );
    }
    Ok(PrivateKey::Rsa3072(rsa::PrivateKey::from_pkcs1_der(der).map_err(damaged)?.into()))
}

fn from_pkcs8(info: PrivateKeyInfoRef) -> Result<PrivateKey> {
    match algorithm::identify(&info.algorithm)? {
        second if let Some(scheme) = second.scheme() => {
            PrivateKey::of_scheme(scheme, secret(info.private_key.as_bytes().into()))
        }
        Algorithm::Rsa3072 => from_pkcs1(info.private_key.as_bytes()),
        _ => from_sec1(info.private_key.as_bytes()),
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
