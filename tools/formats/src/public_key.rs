//! Public keys of every algorithm, and how an image stores them and their signatures.

use std::fmt;
use std::path::Path;

use cairn_base::{ErrorKind, ExposeSecret, OfKind, Result, bail};
use cairn_schemes::{Scheme, SecondKey, slh};
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use pkcs8::LineEnding::LF;
use pkcs8::der::asn1::BitStringRef;
use pkcs8::der::{Decode, EncodePem};
use pkcs8::{EncodePublicKey, SubjectPublicKeyInfoRef};
use rom_sys::bindings::{kManifestMajorRsa, kP256Words, kRsaWords, manifest_t};
use rsa::pkcs1::{DecodeRsaPublicKey, RsaPublicKeyRef};
use rsa::traits::PublicKeyParts;
use sha2::Sha256;

use crate::key_file::{self, Form, KeyFile, damaged};
use crate::{Algorithm, algorithm, user_files};

pub const RSA_EXPONENT: u32 = 65537;
pub const P256_BYTES: usize = 4 * kP256Words as usize;
pub const RSA_BYTES: usize = 4 * kRsaWords as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PublicKey {
    EcdsaP256(p256::ecdsa::VerifyingKey),
    Rsa3072(rsa::PublicKey),
    SlhDsa(slh_dsa::VerifyingKey),
    /// Of any other scheme for the second signature.
    #[doc(hidden)]
    Other(&'static dyn Scheme, Vec<u8>),
}

impl PublicKey {
    /// Reads a public key file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_file(&user_files::read_key(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads the content of a key file, PEM or DER.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_file(&KeyFile::parse(bytes)?)
    }

    #[doc(hidden)]
    pub fn from_file(file: &KeyFile) -> Result<Self> {
        let bytes = file.bytes.expose_secret().as_slice();
        match file.form {
            Form::SubjectPublicKeyInfo => Self::from_spki(bytes.try_into().map_err(damaged)?),
            Form::Pkcs1Public => Self::from_pkcs1(bytes),
            Form::RawPublic(scheme) => Self::of_scheme(scheme, bytes),
            _ => bail!(
                Key,
                "this is a private key, and a public one is needed\nGive its NAME.pub.pem, which `cairn pubkey` can write."
            ),
        }
    }

    fn from_pkcs1(der: &[u8]) -> Result<Self> {
        let numbers = RsaPublicKeyRef::from_der(der).map_err(damaged)?;
        check_rsa(numbers.modulus.as_bytes(), numbers.public_exponent.as_bytes())?;
        rsa::PublicKey::from_pkcs1_der(der).map(Self::Rsa3072).map_err(damaged)
    }

    fn from_spki(info: SubjectPublicKeyInfoRef) -> Result<Self> {
        let key = info.subject_public_key.raw_bytes();
        match algorithm::identify(&info.algorithm)? {
            second if let Some(scheme) = second.scheme() => Self::of_scheme(scheme, key),
            Algorithm::Rsa3072 => Self::from_pkcs1(key),
            _ => p256::ecdsa::VerifyingKey::from_sec1_bytes(&without_hybrid_form(key))
                .map(Self::EcdsaP256)
                .map_err(damaged),
        }
    }

    #[doc(hidden)]
    pub fn of_scheme(scheme: &'static dyn Scheme, bytes: &[u8]) -> Result<Self> {
        let (found, expected) = (bytes.len(), scheme.public_key_bytes());
        match slh::set(scheme) {
            Some(set) => Ok(Self::SlhDsa(slh_dsa::VerifyingKey::from_bytes(set, bytes)?)),
            None if found == expected => Ok(Self::Other(scheme, bytes.into())),
            None => bail!(Key, "the public key is {found} bytes long, and should be {expected}"),
        }
    }

    /// The key of a second signature, or an error for a classical one.
    #[doc(hidden)]
    pub fn second(&self) -> Result<SecondKey<'_>> {
        match self {
            Self::SlhDsa(key) => {
                Ok(SecondKey { scheme: slh::scheme(key.set()), bytes: key.as_bytes() })
            }
            Self::Other(scheme, bytes) => Ok(SecondKey { scheme: *scheme, bytes }),
            _ => bail!(Key, "this is an {} key, and an SLH-DSA one is needed", self.algorithm()),
        }
    }

    /// SubjectPublicKeyInfo or, for a set with no object identifier, OpenTitan's raw form.
    pub fn to_pem(&self) -> Result<String> {
        let SecondKey { scheme, bytes } = match self {
            Self::EcdsaP256(key) => return key.to_public_key_pem(LF).of_kind(ErrorKind::Key),
            Self::Rsa3072(key) => return key.to_public_key_pem(LF).of_kind(ErrorKind::Key),
            _ => self.second()?,
        };
        let Some(algorithm) = key_file::identifier(scheme) else {
            return key_file::raw_pem(scheme, "PUBLIC", bytes);
        };
        let subject_public_key = BitStringRef::from_bytes(bytes).of_kind(ErrorKind::Key)?;
        SubjectPublicKeyInfoRef { algorithm, subject_public_key }.to_pem(LF).of_kind(ErrorKind::Key)
    }

    /// The classical key that a manifest carries, if it is one.
    #[doc(hidden)]
    pub fn from_manifest(manifest: &manifest_t) -> Option<Self> {
        let field = bytemuck::bytes_of(&manifest.public_key);
        if crate::manifest::major(manifest) == kManifestMajorRsa {
            let modulus = rsa::BoxedUint::from_le_slice_vartime(field);
            return rsa::PublicKey::new(modulus, RSA_EXPONENT.into()).ok().map(Self::Rsa3072);
        }
        let uncompressed = [&[4], &reverse_each(&field[..2 * P256_BYTES], P256_BYTES)[..]].concat();
        p256::ecdsa::VerifyingKey::from_sec1_bytes(&uncompressed).ok().map(Self::EcdsaP256)
    }

    pub fn algorithm(&self) -> Algorithm {
        match self {
            Self::EcdsaP256(_) => Algorithm::EcdsaP256,
            Self::Rsa3072(_) => Algorithm::Rsa3072,
            Self::SlhDsa(key) => Algorithm::SlhDsa(key.set()),
            Self::Other(scheme, _) => Algorithm::Other(*scheme),
        }
    }

    /// The first word of the stored key, by which the ROM looks it up.
    pub fn id(&self) -> u32 {
        bytemuck::pod_read_unaligned(&self.stored_bytes()[..4])
    }

    /// As an image holds it: x and y, or n, little-endian; an SLH-DSA key as FIPS 205 has it.
    pub fn stored_bytes(&self) -> Vec<u8> {
        match self {
            Self::EcdsaP256(key) => {
                reverse_each(&key.to_sec1_point(false).as_bytes()[1..], P256_BYTES)
            }
            Self::Rsa3072(key) => {
                let mut modulus = key.n().to_le_bytes().into_vec();
                modulus.resize(RSA_BYTES, 0);
                modulus
            }
            Self::SlhDsa(key) => key.as_bytes().to_vec(),
            Self::Other(_, bytes) => bytes.clone(),
        }
    }

    /// The SLH-DSA key, for a job that takes no other kind.
    pub fn slh_dsa(&self) -> Result<&slh_dsa::VerifyingKey> {
        match self {
            Self::SlhDsa(key) => Ok(key),
            _ => bail!(Key, "this is an {} key, and an SLH-DSA one is needed", self.algorithm()),
        }
    }

    /// Turns a classical signature from its standard's byte order to an image's, or back.
    #[doc(hidden)]
    pub fn swap_order(&self, signature: &[u8]) -> Vec<u8> {
        reverse_each(
            signature,
            if matches!(self, Self::Rsa3072(_)) { RSA_BYTES } else { P256_BYTES },
        )
    }

    /// Checks a classical signature, as an image holds it, of a SHA-256 digest.
    #[doc(hidden)]
    pub fn accepts(&self, digest: &[u8; 32], stored: &[u8]) -> bool {
        match self {
            Self::EcdsaP256(key) => {
                p256::ecdsa::Signature::from_slice(&reverse_each(stored, P256_BYTES))
                    .is_ok_and(|signature| key.verify_prehash(digest, &signature).is_ok())
            }
            Self::Rsa3072(key) => key
                .pkcs1v15_verify_prehash::<Sha256>(digest, &reverse_each(stored, RSA_BYTES))
                .is_ok(),
            _ => false,
        }
    }
}

/// The algorithm and the id.
impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} key {:08x}", self.algorithm(), self.id())
    }
}

/// Changes the byte order of each integer in a row of them.
fn reverse_each(integers: &[u8], size: usize) -> Vec<u8> {
    integers.chunks(size).flat_map(|integer| integer.iter().rev()).copied().collect()
}

/// X9.62's hybrid form of a point is the uncompressed one, with the parity of y in its first byte.
pub fn without_hybrid_form(point: &[u8]) -> Vec<u8> {
    match point {
        [form @ (6 | 7), coordinates @ ..] if point.last().is_some_and(|y| y & 1 == form & 1) => {
            [&[4], coordinates].concat()
        }
        _ => point.into(),
    }
}

/// Takes big-endian numbers, for `rsa` calls a key invalid if they are past its own limits.
pub fn check_rsa(modulus: &[u8], exponent: &[u8]) -> Result<()> {
    let zeros = modulus.iter().take_while(|&&byte| byte == 0).count();
    let spare_bits = modulus.get(zeros).map_or(0, |top| top.leading_zeros());
    let bits = 8 * (modulus.len() - zeros) - spare_bits as usize;
    if bits != 8 * RSA_BYTES {
        bail!(Key, "this RSA key has {bits} bits, and the ROM takes only {}", 8 * RSA_BYTES);
    }
    if exponent.iter().skip_while(|&&byte| byte == 0).ne(&RSA_EXPONENT.to_be_bytes()[1..]) {
        bail!(
            Key,
            "this RSA key's exponent is not {RSA_EXPONENT}, the only one that the ROM takes"
        );
    }
    Ok(())
}
