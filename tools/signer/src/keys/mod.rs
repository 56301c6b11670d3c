//! Keys of every algorithm, and how an image stores them and their signatures.

mod algorithm;
pub(crate) mod armour;
mod decode;
mod encode;
mod encrypted;

use std::fmt;
use std::path::Path;

use p256::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use p256::elliptic_curve::Generate;
use rom_sys::bindings::{kManifestMajorRsa, kP256Words, kRsaWords, manifest_t};
use rsa::traits::PublicKeyParts;
use sha2::Sha256;
use zeroize::Zeroizing;

use crate::error::bail;
use crate::{Credentials, Error, Result, files, pkcs11};
pub use algorithm::Algorithm;
pub(crate) use algorithm::{P256_OID, check_curve};
use decode::KeyFile;
pub(crate) use decode::{RSA_EXPONENT, check_rsa, is_key_file};

pub(crate) const P256_BYTES: usize = 4 * kP256Words as usize;
pub(crate) const RSA_BYTES: usize = 4 * kRsaWords as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PublicKey {
    EcdsaP256(p256::ecdsa::VerifyingKey),
    Rsa3072(rsa::PublicKey),
    SlhDsa(slh_dsa::VerifyingKey),
}

/// Its secrets are wiped when it is dropped.
#[derive(Clone)]
#[non_exhaustive]
pub enum PrivateKey {
    EcdsaP256(p256::ecdsa::SigningKey),
    Rsa3072(Box<rsa::PrivateKey>),
    SlhDsa(slh_dsa::SigningKey),
}

impl PublicKey {
    /// Reads a public key file.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(&read_key_file(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads a public key file, or asks the token that a PKCS #11 URI names.
    pub fn open(name: &Path, credentials: &Credentials) -> Result<Self> {
        if pkcs11::is_uri(name) { pkcs11::public_key(name, credentials) } else { Self::load(name) }
    }

    /// As [`PublicKey::open`], but a private key file gives its public half.
    pub fn extract(name: &Path, credentials: &Credentials) -> Result<Self> {
        if pkcs11::is_uri(name) {
            return pkcs11::public_key(name, credentials);
        }
        match KeyFile::decode(&read_key_file(name)?) {
            Ok(KeyFile::Public(key)) => Ok(key),
            other => PrivateKey::unlock(other, name, credentials).map(|key| key.public_key()),
        }
    }

    /// Reads the content of a key file, PEM or DER.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match KeyFile::decode(bytes)? {
            KeyFile::Public(key) => Ok(key),
            KeyFile::Private(_) | KeyFile::Encrypted(_) => bail!(
                "this is a private key, and a public one is needed\nGive its NAME.pub.pem, which `cairn pubkey` can write."
            ),
        }
    }

    /// The classical key that a manifest carries, if it is one.
    pub(crate) fn from_manifest(manifest: &manifest_t) -> Option<Self> {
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
        }
    }

    /// The SLH-DSA key, for a job that takes no other kind.
    pub fn slh_dsa(&self) -> Result<&slh_dsa::VerifyingKey> {
        match self {
            Self::SlhDsa(key) => Ok(key),
            _ => bail!("this is an {} key, and an SLH-DSA one is needed", self.algorithm()),
        }
    }

    /// Turns a classical signature from its standard's byte order to an image's, or back.
    pub(crate) fn swap_order(&self, signature: &[u8]) -> Vec<u8> {
        reverse_each(
            signature,
            if matches!(self, Self::Rsa3072(_)) { RSA_BYTES } else { P256_BYTES },
        )
    }

    /// Checks a classical signature, as an image holds it, of a SHA-256 digest.
    pub(crate) fn accepts(&self, digest: &[u8; 32], stored: &[u8]) -> bool {
        match self {
            Self::EcdsaP256(key) => {
                p256::ecdsa::Signature::from_slice(&reverse_each(stored, P256_BYTES))
                    .is_ok_and(|signature| key.verify_prehash(digest, &signature).is_ok())
            }
            Self::Rsa3072(key) => key
                .pkcs1v15_verify_prehash::<Sha256>(digest, &reverse_each(stored, RSA_BYTES))
                .is_ok(),
            Self::SlhDsa(_) => false,
        }
    }
}

impl PrivateKey {
    pub fn generate(algorithm: Algorithm) -> Result<Self> {
        Ok(match algorithm {
            Algorithm::EcdsaP256 => {
                Self::EcdsaP256(p256::ecdsa::SigningKey::try_generate().map_err(Error::new)?)
            }
            Algorithm::Rsa3072 => {
                let key = rsa::PrivateKey::new(&mut getrandom::SysRng, 8 * RSA_BYTES);
                Self::Rsa3072(key.map_err(Error::new)?.into())
            }
            Algorithm::SlhDsa(set) => Self::SlhDsa(slh_dsa::SigningKey::generate(set)?),
        })
    }

    /// Reads a key file. The passphrase of an encrypted one comes from the environment or a prompt.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_with(path, &Credentials::default())
    }

    /// Reads a key file, which may be encrypted.
    pub fn load_with(path: &Path, credentials: &Credentials) -> Result<Self> {
        Self::unlock(KeyFile::decode(&read_key_file(path)?), path, credentials)
    }

    /// Reads the content of a key file, PEM or DER, that is not encrypted.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_file(KeyFile::decode(bytes)?)
    }

    fn from_file(file: KeyFile) -> Result<Self> {
        match file {
            KeyFile::Private(key) => Ok(key),
            KeyFile::Encrypted(_) => bail!("the key is encrypted"),
            KeyFile::Public(_) => bail!("this is a public key, and signing needs the private one"),
        }
    }

    fn unlock(file: Result<KeyFile>, path: &Path, credentials: &Credentials) -> Result<Self> {
        let key = file.and_then(|file| match file {
            KeyFile::Encrypted(key) => {
                Self::from_bytes(&key.decrypt(&credentials.passphrases(path)?)?)
            }
            other => Self::from_file(other),
        });
        key.map_err(|error| error.in_file(path))
    }

    pub fn public_key(&self) -> PublicKey {
        match self {
            Self::EcdsaP256(key) => PublicKey::EcdsaP256(*key.verifying_key()),
            Self::Rsa3072(key) => PublicKey::Rsa3072(key.to_public_key()),
            Self::SlhDsa(key) => PublicKey::SlhDsa(key.verifying_key().clone()),
        }
    }

    /// The SLH-DSA key, for a job that takes no other kind.
    pub fn slh_dsa(&self) -> Result<&slh_dsa::SigningKey> {
        match self {
            Self::SlhDsa(key) => Ok(key),
            _ => bail!(
                "this is an {} key, and an SLH-DSA one is needed",
                self.public_key().algorithm()
            ),
        }
    }

    /// A classical signature of a SHA-256 digest, with its integers big-endian. It is not verified.
    pub(crate) fn sign_digest(&self, digest: &[u8; 32]) -> Result<Vec<u8>> {
        match self {
            Self::EcdsaP256(key) => {
                let signature: p256::ecdsa::Signature =
                    key.sign_prehash(digest).map_err(Error::new)?;
                Ok(signature.to_vec())
            }
            // The randomness only blinds the exponentiation: the signature does not depend on it.
            Self::Rsa3072(key) => key
                .pkcs1v15_sign_prehash_with_rng::<Sha256, _>(&mut getrandom::SysRng, digest)
                .map_err(Error::new),
            Self::SlhDsa(_) => bail!("this is an SLH-DSA key, and an ECDSA or RSA one is needed"),
        }
    }
}

/// The algorithm and the id.
impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} key {:08x}", self.algorithm(), self.id())
    }
}

fn read_key_file(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    files::read_secret(path, "a key")
}

/// Changes the byte order of each integer in a row of them.
fn reverse_each(integers: &[u8], size: usize) -> Vec<u8> {
    integers.chunks(size).flat_map(|integer| integer.iter().rev()).copied().collect()
}
