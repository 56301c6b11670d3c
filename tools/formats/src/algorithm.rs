//! The signature algorithms, by name and by object identifier.

use std::fmt;
use std::str::FromStr;

use cairn_base::{Error, ErrorKind, Result, bail};
use cairn_schemes::{Scheme, slh};
use pkcs8::der::{AnyRef, Decode, Tag, TagNumber, Tagged};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier};
use slh_dsa::ParameterSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    EcdsaP256,
    Rsa3072,
    SlhDsa(ParameterSet),
    /// Any other scheme for the second signature.
    #[doc(hidden)]
    Other(&'static dyn Scheme),
}

impl Algorithm {
    fn all() -> impl Iterator<Item = Self> {
        [Self::EcdsaP256, Self::Rsa3072]
            .into_iter()
            .chain(cairn_schemes::all().map(Self::of_scheme))
    }

    #[doc(hidden)]
    pub fn of_scheme(scheme: &'static dyn Scheme) -> Self {
        slh::set(scheme).map_or(Self::Other(scheme), Self::SlhDsa)
    }

    /// `None` for a classical algorithm.
    #[doc(hidden)]
    pub fn scheme(self) -> Option<&'static dyn Scheme> {
        match self {
            Self::EcdsaP256 | Self::Rsa3072 => None,
            Self::SlhDsa(set) => Some(slh::scheme(set)),
            Self::Other(scheme) => Some(scheme),
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EcdsaP256 => f.write_str("ecdsa-p256"),
            Self::Rsa3072 => f.write_str("rsa-3072"),
            Self::SlhDsa(set) => f.write_str(&set.name().to_ascii_lowercase()),
            Self::Other(scheme) => f.write_str(&scheme.name().to_ascii_lowercase()),
        }
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(found) = Self::all().find(|known| known.to_string().eq_ignore_ascii_case(name))
        {
            return Ok(found);
        }
        let names: Vec<String> = Self::all().map(|known| known.to_string()).collect();
        bail!(Usage, "the algorithms are {}", names.join(", "))
    }
}

pub const P256_OID: ObjectIdentifier = <p256::NistP256 as pkcs8::AssociatedOid>::OID;

/// The curves and algorithms that people bring by mistake.
const OTHERS: [(&str, &str); 21] = [
    ("1.2.840.10045.3.1.1", "P-192"),
    ("1.3.132.0.33", "P-224"),
    ("1.3.132.0.34", "P-384"),
    ("1.3.132.0.35", "P-521"),
    ("1.3.132.0.10", "secp256k1"),
    ("1.3.36.3.3.2.8.1.1.7", "brainpoolP256r1"),
    ("1.2.156.10197.1.301", "SM2"),
    ("1.3.101.110", "X25519"),
    ("1.3.101.111", "X448"),
    ("1.3.101.112", "Ed25519"),
    ("1.3.101.113", "Ed448"),
    ("1.2.840.10040.4.1", "DSA"),
    ("1.2.840.113549.1.1.10", "RSA-PSS"),
    ("2.16.840.1.101.3.4.3.17", "ML-DSA-44"),
    ("2.16.840.1.101.3.4.3.18", "ML-DSA-65"),
    ("2.16.840.1.101.3.4.3.19", "ML-DSA-87"),
    ("2.16.840.1.101.3.4.4.1", "ML-KEM-512"),
    ("2.16.840.1.101.3.4.4.2", "ML-KEM-768"),
    ("2.16.840.1.101.3.4.4.3", "ML-KEM-1024"),
    ("1.2.840.113549.1.3.1", "Diffie-Hellman"),
    ("1.2.840.113549.1.9.16.3.17", "HSS/LMS"),
];

fn describe(oid: ObjectIdentifier) -> String {
    let number = oid.to_string();
    match OTHERS.iter().find(|(known, _)| *known == number) {
        Some((_, name)) => format!("{name} ({number})"),
        None => number,
    }
}

pub fn check_curve(curve: ObjectIdentifier) -> Result<()> {
    if curve != P256_OID {
        bail!(Key, "this key's curve is {}, and the ROM takes only P-256", describe(curve));
    }
    Ok(())
}

/// `sec1` takes a private key that spells out its curve for a malformed one.
pub fn check_curve_is_named(sec1: &[u8]) -> Result<()> {
    let is_spelt_out = |field: &AnyRef| {
        field.tag() == Tag::ContextSpecific { constructed: true, number: TagNumber(0) }
            && Vec::<AnyRef>::from_der(field.value()).is_ok()
    };
    match Vec::<AnyRef>::from_der(sec1) {
        Ok(fields) if fields.iter().any(is_spelt_out) => Err(unnamed_curve()),
        _ => Ok(()),
    }
}

fn unnamed_curve() -> Error {
    Error::of(
        ErrorKind::Key,
        "this key does not name its curve, which must be P-256\nConvert it with `openssl pkey -in FILE -ec_param_enc named_curve -out NEW`. A public key needs -pubin too.",
    )
}

pub fn identify(identifier: &AlgorithmIdentifierRef) -> Result<Algorithm> {
    if identifier.oid == p256::elliptic_curve::ALGORITHM_OID {
        let curve = identifier.parameters_oid().map_err(|_| unnamed_curve())?;
        return check_curve(curve).map(|()| Algorithm::EcdsaP256);
    }
    if identifier.oid == rsa::pkcs1::ALGORITHM_OID {
        return Ok(Algorithm::Rsa3072);
    }
    let is_named = |scheme: &&dyn Scheme| scheme.object_identifiers().contains(&identifier.oid);
    let Some(scheme) = cairn_schemes::all().find(is_named) else {
        let name = describe(identifier.oid);
        bail!(Key, "this key's algorithm is {name}, not ECDSA P-256, RSA-3072 or SLH-DSA");
    };
    Ok(Algorithm::of_scheme(scheme))
}
