//! Writing keys: PKCS #8 and SubjectPublicKeyInfo in PEM, as OpenSSL does.

use pkcs8::der::EncodePem;
use pkcs8::der::asn1::{BitStringRef, OctetStringRef};
use pkcs8::der::pem::LineEnding::LF;
use pkcs8::{
    AlgorithmIdentifierRef, EncodePrivateKey, EncodePublicKey, PrivateKeyInfoRef, SecretDocument,
    SubjectPublicKeyInfoRef,
};
use slh_dsa::ParameterSet;
use zeroize::Zeroizing;

use super::{PrivateKey, PublicKey, algorithm, encrypted};
use crate::error::bail;
use crate::{Error, Result};

impl PublicKey {
    /// SubjectPublicKeyInfo or, for a set with no object identifier, OpenTitan's raw form.
    pub fn to_pem(&self) -> Result<String> {
        match self {
            Self::SlhDsa(key) if !key.set().is_standard() => {
                raw(key.set(), "PUBLIC", key.as_bytes())
            }
            Self::EcdsaP256(key) => key.to_public_key_pem(LF).map_err(Error::new),
            Self::Rsa3072(key) => key.to_public_key_pem(LF).map_err(Error::new),
            Self::SlhDsa(key) => {
                let subject_public_key =
                    BitStringRef::from_bytes(key.as_bytes()).map_err(Error::new)?;
                let info = SubjectPublicKeyInfoRef {
                    algorithm: identifier(key.set())?,
                    subject_public_key,
                };
                info.to_pem(LF).map_err(Error::new)
            }
        }
    }
}

impl PrivateKey {
    /// Plain PKCS #8, or that raw form.
    pub fn to_pem(&self) -> Result<Zeroizing<String>> {
        match self {
            Self::SlhDsa(key) if !key.set().is_standard() => {
                raw(key.set(), "PRIVATE", &key.to_bytes()).map(Zeroizing::new)
            }
            _ => self.to_pkcs8()?.to_pem("PRIVATE KEY", LF).map_err(Error::new),
        }
    }

    /// Encrypted PKCS #8.
    pub fn to_encrypted_pem(&self, passphrase: &[u8]) -> Result<Zeroizing<String>> {
        let document = encrypted::encrypt(&self.to_pkcs8()?, passphrase)?;
        document.to_pem("ENCRYPTED PRIVATE KEY", LF).map_err(Error::new)
    }

    fn to_pkcs8(&self) -> Result<SecretDocument> {
        match self {
            Self::EcdsaP256(key) => key.to_pkcs8_der().map_err(Error::new),
            Self::Rsa3072(key) => key.to_pkcs8_der().map_err(Error::new),
            Self::SlhDsa(key) => {
                let bytes = key.to_bytes();
                let octets = OctetStringRef::new(&bytes).map_err(Error::new)?;
                let info = PrivateKeyInfoRef::new(identifier(key.set())?, octets);
                SecretDocument::encode_msg(&info).map_err(Error::new)
            }
        }
    }
}

fn identifier(set: ParameterSet) -> Result<AlgorithmIdentifierRef<'static>> {
    let Some(oid) = algorithm::oid_of(set) else { bail!("{set} has no object identifier") };
    Ok(AlgorithmIdentifierRef { oid, parameters: None })
}

fn raw(set: ParameterSet, half: &str, bytes: &[u8]) -> Result<String> {
    let label = format!("RAW:{} {half} KEY", set.name().replace('-', "_"));
    pkcs8::der::pem::encode_string(&label, LF, bytes).map_err(Error::new)
}
