//! The signature algorithms, by name and by object identifier.

use std::fmt;
use std::str::FromStr;

use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier};
use slh_dsa::ParameterSet;

use crate::error::bail;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    EcdsaP256,
    Rsa3072,
    SlhDsa(ParameterSet),
}

impl Algorithm {
    fn all() -> impl Iterator<Item = Self> {
        [Self::EcdsaP256, Self::Rsa3072]
            .into_iter()
            .chain(ParameterSet::ALL.iter().copied().map(Self::SlhDsa))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EcdsaP256 => f.write_str("ecdsa-p256"),
            Self::Rsa3072 => f.write_str("rsa-3072"),
            Self::SlhDsa(set) => f.write_str(&set.name().to_ascii_lowercase()),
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
        bail!("the algorithms are {}", names.join(", "))
    }
}

/// NIST's arc for signature algorithms.
const SIG_ALGS: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3");

/// The last number of each set's identifier, for SLH-DSA and for HashSLH-DSA.
const ARCS: [(ParameterSet, [u32; 2]); 12] = [
    (ParameterSet::SHA2_128S, [20, 35]),
    (ParameterSet::SHA2_128F, [21, 36]),
    (ParameterSet::SHA2_192S, [22, 37]),
    (ParameterSet::SHA2_192F, [23, 38]),
    (ParameterSet::SHA2_256S, [24, 39]),
    (ParameterSet::SHA2_256F, [25, 40]),
    (ParameterSet::SHAKE_128S, [26, 41]),
    (ParameterSet::SHAKE_128F, [27, 42]),
    (ParameterSet::SHAKE_192S, [28, 43]),
    (ParameterSet::SHAKE_192F, [29, 44]),
    (ParameterSet::SHAKE_256S, [30, 45]),
    (ParameterSet::SHAKE_256F, [31, 46]),
];

pub(super) fn oid_of(set: ParameterSet) -> Option<ObjectIdentifier> {
    let (_, [arc, _]) = ARCS.iter().find(|(known, _)| *known == set)?;
    SIG_ALGS.push_arc(*arc).ok()
}

/// The key is the same under either identifier: the device, not the file, fixes its domain.
fn set_of(oid: ObjectIdentifier) -> Option<ParameterSet> {
    let is_oid = |&arc: &u32| SIG_ALGS.push_arc(arc) == Ok(oid);
    ARCS.iter().find(|(_, arcs)| arcs.iter().any(is_oid)).map(|&(set, _)| set)
}

pub(crate) const P256_OID: ObjectIdentifier = <p256::NistP256 as pkcs8::AssociatedOid>::OID;

/// The curves and algorithms that people bring by mistake.
const OTHERS: [(&str, &str); 13] = [
    ("1.3.132.0.33", "P-224"),
    ("1.3.132.0.34", "P-384"),
    ("1.3.132.0.35", "P-521"),
    ("1.3.132.0.10", "secp256k1"),
    ("1.3.36.3.3.2.8.1.1.7", "brainpoolP256r1"),
    ("1.3.101.110", "X25519"),
    ("1.3.101.112", "Ed25519"),
    ("1.3.101.113", "Ed448"),
    ("1.2.840.10040.4.1", "DSA"),
    ("1.2.840.113549.1.1.10", "RSA-PSS"),
    ("2.16.840.1.101.3.4.3.17", "ML-DSA-44"),
    ("2.16.840.1.101.3.4.3.18", "ML-DSA-65"),
    ("2.16.840.1.101.3.4.3.19", "ML-DSA-87"),
];

fn describe(oid: ObjectIdentifier) -> String {
    let number = oid.to_string();
    match OTHERS.iter().find(|(known, _)| *known == number) {
        Some((_, name)) => format!("{name} ({number})"),
        None => number,
    }
}

pub(crate) fn check_curve(curve: ObjectIdentifier) -> Result<()> {
    if curve != P256_OID {
        bail!("this key's curve is {}, and the ROM takes only P-256", describe(curve));
    }
    Ok(())
}

pub(super) fn identify(identifier: &AlgorithmIdentifierRef) -> Result<Algorithm> {
    if identifier.oid == p256::elliptic_curve::ALGORITHM_OID {
        let Ok(curve) = identifier.parameters_oid() else {
            bail!(
                "this key does not name its curve, which must be P-256\nConvert it with `openssl pkey -ec_param_enc named_curve`."
            );
        };
        return check_curve(curve).map(|()| Algorithm::EcdsaP256);
    }
    if identifier.oid == rsa::pkcs1::ALGORITHM_OID {
        return Ok(Algorithm::Rsa3072);
    }
    let Some(set) = set_of(identifier.oid) else {
        let name = describe(identifier.oid);
        bail!("this key's algorithm is {name}, not ECDSA P-256, RSA-3072 or SLH-DSA");
    };
    Ok(Algorithm::SlhDsa(set))
}
