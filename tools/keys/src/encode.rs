//! Writing private keys: PKCS #8 in PEM, as OpenSSL does.

use cairn_base::{ErrorKind, ExposeSecret, OfKind, Result, bail};
use cairn_formats::key_file;
use pkcs8::LineEnding::LF;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::{EncodePrivateKey, PrivateKeyInfoRef, SecretDocument};
use zeroize::Zeroizing;

use crate::{PrivateKey, encrypted};

impl PrivateKey {
    /// Plain PKCS #8 or, for a set with no object identifier, OpenTitan's raw form.
    pub fn to_pem(&self) -> Result<Zeroizing<String>> {
        match self.second() {
            Ok((scheme, private)) if key_file::identifier(scheme).is_none() => {
                key_file::raw_pem(scheme, "PRIVATE", private.expose_secret()).map(Zeroizing::new)
            }
            _ => self.to_pkcs8()?.to_pem("PRIVATE KEY", LF).of_kind(ErrorKind::Key),
        }
    }

    /// Encrypted PKCS #8.
    pub fn to_encrypted_pem(&self, passphrase: &[u8]) -> Result<Zeroizing<String>> {
        let document = encrypted::encrypt(&self.to_pkcs8()?, passphrase)?;
        document.to_pem("ENCRYPTED PRIVATE KEY", LF).of_kind(ErrorKind::Key)
    }

    fn to_pkcs8(&self) -> Result<SecretDocument> {
        let (scheme, private) = match self {
            Self::EcdsaP256(key) => return key.to_pkcs8_der().of_kind(ErrorKind::Key),
            Self::Rsa3072(key) => return key.to_pkcs8_der().of_kind(ErrorKind::Key),
            _ => self.second()?,
        };
        let Some(identifier) = key_file::identifier(scheme) else {
            bail!(Usage, "{} has no object identifier", scheme.name())
        };
        let octets = OctetStringRef::new(private.expose_secret()).of_kind(ErrorKind::Key)?;
        SecretDocument::encode_msg(&PrivateKeyInfoRef::new(identifier, octets))
            .of_kind(ErrorKind::Key)
    }
}
