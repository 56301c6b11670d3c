//! Reading keys. A file says what it is, so its name plays no part.

use std::fmt::Display;

use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use rsa::pkcs1::{DecodeRsaPrivateKey, DecodeRsaPublicKey};
use rsa::traits::PublicKeyParts;
use slh_dsa::{ParameterSet, SigningKey, VerifyingKey};
use zeroize::Zeroizing;

use super::{Algorithm, PrivateKey, PublicKey, RSA_BYTES, algorithm};
use crate::error::bail;
use crate::{Error, Result, files};

pub(super) const RSA_EXPONENT: u32 = 65537;

pub(super) enum KeyFile {
    Public(PublicKey),
    Private(PrivateKey),
}

/// Whether these bytes hold a key of any sort, usable here or not.
pub(crate) fn is_key_file(bytes: &[u8]) -> bool {
    files::text(bytes)
        .is_some_and(|text| text.contains("-----BEGIN ") && text.contains(" KEY-----"))
        || from_der(bytes).is_some()
}

impl KeyFile {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let key = match (from_der(bytes), files::text(bytes)) {
            (Some(key), _) => key?,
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
    let mut blocks = pem::parse_many(text).map_err(damaged)?;
    // `openssl ecparam -genkey` puts a block of parameters before its key.
    blocks.retain(|block| block.tag().ends_with(" KEY"));
    if blocks.len() > 1 {
        bail!("there are {} keys in this file\nKeep each in a file of its own.", blocks.len());
    }
    let Some(block) = blocks.pop() else {
        bail!("this is not a key: it has no pair of lines BEGIN ... KEY and END ... KEY");
    };
    if block.tag().starts_with("ENCRYPTED") || block.headers().get("DEK-Info").is_some() {
        bail!("the key is encrypted\nDecrypt it with `openssl pkey`.");
    }
    let (label, content) = (block.tag().to_owned(), Zeroizing::new(block.into_contents()));
    match label.strip_prefix("RAW:") {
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
    // SEC 1 and PKCS #1, which OpenSSL writes when asked for DER, and OpenTitan for RSA.
    let ecdsa =
        p256::SecretKey::from_sec1_der(der).ok().map(|key| PrivateKey::EcdsaP256(key.into()));
    let private = ecdsa
        .or_else(|| Some(PrivateKey::Rsa3072(rsa::PrivateKey::from_pkcs1_der(der).ok()?.into())));
    let public =
        || Some(KeyFile::Public(PublicKey::Rsa3072(rsa::PublicKey::from_pkcs1_der(der).ok()?)));
    private.map(KeyFile::Private).or_else(public).map(Ok)
}

fn from_pkcs8(info: PrivateKeyInfoRef) -> Result<PrivateKey> {
    Ok(match identify(&info.algorithm)? {
        Algorithm::EcdsaP256 => PrivateKey::EcdsaP256(info.try_into().map_err(damaged)?),
        Algorithm::Rsa3072 => PrivateKey::Rsa3072(Box::new(info.try_into().map_err(damaged)?)),
        Algorithm::SlhDsa(set) => {
            PrivateKey::SlhDsa(SigningKey::from_bytes(set, info.private_key.as_bytes())?)
        }
    })
}

fn from_spki(info: SubjectPublicKeyInfoRef) -> Result<PublicKey> {
    Ok(match identify(&info.algorithm)? {
        Algorithm::EcdsaP256 => PublicKey::EcdsaP256(info.try_into().map_err(damaged)?),
        Algorithm::Rsa3072 => PublicKey::Rsa3072(info.try_into().map_err(damaged)?),
        Algorithm::SlhDsa(set) => {
            PublicKey::SlhDsa(VerifyingKey::from_bytes(set, info.subject_public_key.raw_bytes())?)
        }
    })
}

fn identify(identifier: &AlgorithmIdentifierRef) -> Result<Algorithm> {
    let p256 = <p256::NistP256 as pkcs8::AssociatedOid>::OID;
    if identifier.assert_oids(p256::elliptic_curve::ALGORITHM_OID, p256).is_ok() {
        return Ok(Algorithm::EcdsaP256);
    }
    if identifier.oid == rsa::pkcs1::ALGORITHM_OID {
        return Ok(Algorithm::Rsa3072);
    }
    let Some(set) = algorithm::set_of(identifier.oid) else {
        let oid = identifier.parameters_oid().unwrap_or(identifier.oid);
        bail!("the key's algorithm or curve ({oid}) is not ECDSA P-256, RSA-3072 or SLH-DSA");
    };
    Ok(Algorithm::SlhDsa(set))
}

/// OpenTitan's form: the bare key, under a label such as `SPHINCS+_SHA2_128s_simple PUBLIC KEY`.
fn from_raw(label: &str, bytes: &[u8]) -> Result<KeyFile> {
    let (name, kind) = label.split_once(' ').unwrap_or_default();
    let short = name
        .trim_start_matches("SLH_DSA_")
        .trim_start_matches("SPHINCS+_")
        .trim_end_matches("_simple");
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

fn check_rsa(key: &rsa::PublicKey) -> Result<()> {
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
