//! Encrypted PKCS #8, under PBES2 (RFC 8018).

use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{AnyRef, Decode, Reader};
use pkcs8::pkcs5::pbes2::{self, Kdf};
use pkcs8::{
    AlgorithmIdentifierRef, EncryptedPrivateKeyInfoRef, PrivateKeyInfoRef, SecretDocument,
};
use zeroize::Zeroizing;

use crate::credentials::Secret;
use crate::error::bail;
use crate::{Error, Result};

const NEW_KEY_ITERATIONS: u32 = 600_000;
// The file chooses the cost of its own decryption, so that has limits too.
const MAX_ITERATIONS: u32 = 10_000_000;
const MAX_SCRYPT_BYTES: u128 = 256 << 20;

pub(super) struct EncryptedKey {
    parameters: Box<pbes2::Parameters>,
    ciphertext: Vec<u8>,
}

impl EncryptedKey {
    /// `None` if the bytes are not an EncryptedPrivateKeyInfo, of any scheme.
    pub fn from_der(der: &[u8]) -> Option<Result<Self>> {
        let fields = AnyRef::from_der(der).ok()?.sequence(|fields| {
            fields.decode::<AlgorithmIdentifierRef>()?;
            fields.decode::<&OctetStringRef>()
        });
        let ciphertext = fields.ok()?.as_bytes().to_vec();
        Some(parameters(der).map(|parameters| Self { parameters: parameters.into(), ciphertext }))
    }

    /// The plain PKCS #8, under whichever passphrase fits.
    pub fn decrypt(&self, passphrases: &[Secret]) -> Result<Zeroizing<Vec<u8>>> {
        let attempt = |passphrase: &Secret| {
            let mut bytes = Zeroizing::new(self.ciphertext.clone());
            let plain = self.parameters.decrypt_in_place(passphrase, &mut bytes).ok()?;
            // One wrong passphrase in 256 gives good padding.
            let length = PrivateKeyInfoRef::try_from(plain).ok().map(|_| plain.len())?;
            bytes.truncate(length);
            Some(bytes)
        };
        let Some(plain) = passphrases.iter().find_map(attempt) else {
            bail!("the passphrase is wrong, or the key is damaged");
        };
        Ok(plain)
    }
}

fn parameters(der: &[u8]) -> Result<pbes2::Parameters> {
    let info = EncryptedPrivateKeyInfoRef::try_from(der).ok();
    let Some(parameters) = info.as_ref().and_then(|info| info.encryption_algorithm.pbes2()) else {
        bail!(
            "the key is encrypted by a scheme other than PBES2 with AES or Triple DES\nConvert it with `openssl pkcs8 -topk8`, which keeps it encrypted."
        );
    };
    match &parameters.kdf {
        Kdf::Pbkdf2(kdf) if kdf.iteration_count > MAX_ITERATIONS => bail!(
            "the key's encryption takes {} iterations, and the limit is {MAX_ITERATIONS}",
            kdf.iteration_count
        ),
        Kdf::Scrypt(kdf) => {
            let blocks = u128::from(kdf.block_size) * u128::from(kdf.parallelization);
            let bytes = 128 * u128::from(kdf.cost_parameter) * blocks;
            if !(1..=MAX_SCRYPT_BYTES).contains(&bytes) {
                bail!(
                    "the key's scrypt works through {bytes} bytes, and the limit is {MAX_SCRYPT_BYTES}"
                );
            }
        }
        _ => {}
    }
    Ok(parameters.clone())
}

/// PBKDF2 with SHA-256, and AES-256-CBC: what every OpenSSL reads.
pub(super) fn encrypt(plain: &SecretDocument, passphrase: &[u8]) -> Result<SecretDocument> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    getrandom::fill(&mut salt).and_then(|()| getrandom::fill(&mut iv)).map_err(Error::new)?;
    let parameters =
        pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(NEW_KEY_ITERATIONS, &salt, iv);
    let info = PrivateKeyInfoRef::try_from(plain.as_bytes()).map_err(Error::new)?;
    info.encrypt_with_params(parameters.map_err(Error::new)?, passphrase).map_err(Error::new)
}
