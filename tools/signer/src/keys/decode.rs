//! Reading keys. A file says what it is, so its name plays no part.

use std::fmt::Display;

use pkcs8::der::{AnyRef, Tag, Tagged};
use pkcs8::{PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use rsa::pkcs1::{DecodeRsaPrivateKey, DecodeRsaPublicKey};
use rsa::traits::PublicKeyParts;
use slh_dsa::{ParameterSet, SigningKey, VerifyingKey};

use super::armour::{self, Block};
use super::encrypted::EncryptedKey;
use super::{Algorithm, PrivateKey, PublicKey, RSA_BYTES, algorithm};
use crate::error::bail;
use crate::{Error, Result, files};

pub(crate) const RSA_EXPONENT: u32 = 65537;

pub(super) enum KeyFile {
    Public(PublicKey),
    Private(PrivateKey),
    Encrypted(EncryptedKey),
}

/// Whether these bytes hold a key of any sort, usable here or not.
pub(crate) fn is_key_file(bytes: &[u8]) -> bool {
    let has_key = |text: &str| armour::blocks(text).any(|block| block.holds_key());
    files::secret_text(bytes).is_some_and(|text| has_key(&text))
        || has_private_shape(bytes)
        || from_der(bytes).is_some()
}

/// PKCS #1, #8 and #12 and SEC 1 all start with a small version number, whatever their algorithm.
fn has_private_shape(der: &[u8]) -> bool {
    let fields = AnyRef::try_from(der).ok().filter(|outer| outer.tag() == Tag::Sequence);
    fields.is_some_and(|fields| matches!(fields.value(), [2, 1, 0..=3, ..]))
}

impl KeyFile {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let key = match (from_der(bytes), files::secret_text(bytes)) {
            (Some(key), _) => key?,
            _ if has_private_shape(bytes) => bail!(
                "this key is damaged, or is in PKCS #12 or another form that Cairn does not read\nConvert it with `openssl pkey`."
            ),
            (None, Some(text)) => from_pem(&text)?,
            (None, None) => bail!("this is not a key in PEM or DER"),
        };
        match &key {
            Self::Public(PublicKey::Rsa3072(key)) => check_rsa(key)?,
            Self::Private(PrivateKey::Rsa3072(key)) => check_rsa(key.as_public_key())?,
            _ => {}
        }
        Ok(key)
    }
}

fn from_pem(text: &str) -> Result<KeyFile> {
    // `openssl ecparam -genkey` puts a block of parameters before its key.
    let (keys, others): (Vec<_>, Vec<_>) = armour::blocks(text).partition(Block::holds_key);
    let block = match (&keys[..], others.first()) {
        ([block], _) => block,
        ([], None) => bail!("this is not a key: it has no line BEGIN ... KEY"),
        ([], Some(other)) => bail!("this is not a key: it holds a block of {:?}", other.label),
        _ => bail!("there are {} keys in this file\nKeep each in a file of its own.", keys.len()),
    };
    if block.has_legacy_encryption() {
        bail!(
            "the key is encrypted in OpenSSL's traditional way, which Cairn does not read\nConvert it with `openssl pkcs8 -topk8`, which keeps it encrypted."
        );
    }
    let (label, content) = (block.label, block.decode().map_err(damaged)?);
    match label.to_ascii_uppercase().strip_prefix("RAW:") {
        Some(label) => from_raw(label, &content),
        None => from_der(&content).unwrap_or_else(|| {
            bail!("its {label:?} block is damaged, or is not a kind that Cairn reads")
        }),
    }
}

/// `None` if the bytes have none of the structures that hold a key.
fn from_der(der: &[u8]) -> Option<Result<KeyFile>> {
    if let Ok(info) = PrivateKeyInfoRef::try_from(der) {
        return Some(from_pkcs8(info).map(KeyFile::Private));
    }
    if let Ok(info) = SubjectPublicKeyInfoRef::try_from(der) {
        return Some(from_spki(info).map(KeyFile::Public));
    }
    if let Some(key) = EncryptedKey::from_der(der) {
        return Some(key.map(KeyFile::Encrypted));
    }
    // SEC 1 and PKCS #1, which OpenSSL writes when asked for DER, and OpenTitan for RSA.
    if let Ok(key) = sec1::EcPrivateKey::try_from(der) {
        return Some(from_sec1(key).map(KeyFile::Private));
    }
    if let Ok(key) = rsa::PrivateKey::from_pkcs1_der(der) {
        return Some(Ok(KeyFile::Private(PrivateKey::Rsa3072(key.into()))));
    }
    let key = rsa::PublicKey::from_pkcs1_der(der).ok()?;
    Some(Ok(KeyFile::Public(PublicKey::Rsa3072(key))))
}

fn from_sec1(key: sec1::EcPrivateKey) -> Result<PrivateKey> {
    if let Some(curve) = key.parameters.and_then(|parameters| parameters.named_curve()) {
        algorithm::check_curve(curve)?;
    }
    Ok(PrivateKey::EcdsaP256(p256::SecretKey::try_from(key).map_err(damaged)?.into()))
}

fn from_pkcs8(info: PrivateKeyInfoRef) -> Result<PrivateKey> {
    Ok(match algorithm::identify(&info.algorithm)? {
        Algorithm::EcdsaP256 => PrivateKey::EcdsaP256(info.try_into().map_err(damaged)?),
        Algorithm::Rsa3072 => PrivateKey::Rsa3072(Box::new(info.try_into().map_err(damaged)?)),
        Algorithm::SlhDsa(set) => {
            PrivateKey::SlhDsa(SigningKey::from_bytes(set, info.private_key.as_bytes())?)
        }
    })
}

fn from_spki(info: SubjectPublicKeyInfoRef) -> Result<PublicKey> {
    Ok(match algorithm::identify(&info.algorithm)? {
        Algorithm::EcdsaP256 => PublicKey::EcdsaP256(info.try_into().map_err(damaged)?),
        Algorithm::Rsa3072 => PublicKey::Rsa3072(info.try_into().map_err(damaged)?),
        Algorithm::SlhDsa(set) => {
            PublicKey::SlhDsa(VerifyingKey::from_bytes(set, info.subject_public_key.raw_bytes())?)
        }
    })
}

/// OpenTitan's form: the bare key, under a label such as `SPHINCS+_SHA2_128s_simple PUBLIC KEY`.
fn from_raw(label: &str, bytes: &[u8]) -> Result<KeyFile> {
    let (name, kind) = label.split_once(' ').unwrap_or_default();
    let short = name
        .trim_start_matches("SLH_DSA_")
        .trim_start_matches("SPHINCS+_")
        .trim_end_matches("_SIMPLE");
    let Some(set) = ParameterSet::from_name(&format!("SLH-DSA-{}", short.replace('_', "-"))) else {
        bail!("{name:?} is not a parameter set of SLH-DSA");
    };
    if kind == "PUBLIC KEY" {
        return Ok(KeyFile::Public(PublicKey::SlhDsa(VerifyingKey::from_bytes(set, bytes)?)));
    }
    // Older files have a second copy of the public key in front.
    let private = match bytes.split_at_checked(set.public_key_bytes()) {
        Some((copy, rest)) if rest.len() == set.private_key_bytes() && rest.ends_with(copy) => rest,
        _ => bytes,
    };
    Ok(KeyFile::Private(PrivateKey::SlhDsa(SigningKey::from_bytes(set, private)?)))
}

pub(crate) fn check_rsa(key: &rsa::PublicKey) -> Result<()> {
    let bits = key.n().bit_width_vartime();
    if bits as usize != 8 * RSA_BYTES {
        bail!("this RSA key has {bits} bits, and the ROM takes only {}", 8 * RSA_BYTES);
    }
    if *key.e() != rsa::BoxedUint::from(RSA_EXPONENT) {
        bail!("this RSA key's exponent is not {RSA_EXPONENT}, the only one that the ROM takes");
    }
    Ok(())
}

fn damaged(error: impl Display) -> Error {
    Error::new(error).within("the key is damaged")
}
