//! Encrypted PKCS #8, under PBES2 (RFC 8018).

use cairn_base::{ErrorKind, ExposeSecret, OfKind, Result, Secret, bail};
use pkcs8::pkcs5::pbes2::{self, Kdf};
use pkcs8::{EncryptedPrivateKeyInfoRef, PrivateKeyInfoRef, SecretDocument};
use zeroize::Zeroizing;

pub(crate) const NEW_KEY_ITERATIONS: u32 = 600_000;
// The file chooses the cost of its own decryption, so that has limits too.
const MAX_ITERATIONS: u32 = 10_000_000;
const MAX_SCRYPT_BYTES: u128 = 256 << 20;

pub(crate) struct EncryptedKey {
    parameters: Box<pbes2::Parameters>,
    ciphertext: Vec<u8>,
}

impl EncryptedKey {
    pub fn from_der(der: &[u8]) -> Result<Self> {
        let info = EncryptedPrivateKeyInfoRef::try_from(der).ok();
        let parameters = info.as_ref().and_then(|info| info.encryption_algorithm.pbes2());
        let (Some(info), Some(parameters)) = (&info, parameters) else {
            bail!(
                Key,
                "the key is encrypted by a scheme other than PBES2 with AES or Triple DES\nConvert it with `openssl pkcs8 -topk8`, which keeps it encrypted."
            );
        };
        check_cost(&parameters.kdf)?;
        let ciphertext = info.encrypted_data.as_bytes().to_vec();
        Ok(Self { parameters: parameters.clone().into(), ciphertext })
    }

    /// The plain PKCS #8, if the passphrase fits.
    pub fn decrypt(&self, passphrase: &Secret) -> Option<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(self.ciphertext.clone());
        let plain =
            self.parameters.decrypt_in_place(passphrase.expose_secret(), &mut bytes).ok()?;
        // One wrong passphrase in 256 gives good padding.
        let length = PrivateKeyInfoRef::try_from(plain).ok().map(|_| plain.len())?;
        bytes.truncate(length);
        Some(bytes)
    }
}

fn check_cost(kdf: &Kdf) -> Result<()> {
    match kdf {
        Kdf::Pbkdf2(kdf) if kdf.iteration_count > MAX_ITERATIONS => bail!(
            Key,
            "the key's encryption takes {} iterations, and the limit is {MAX_ITERATIONS}",
            kdf.iteration_count
        ),
        Kdf::Scrypt(kdf) => {
            let blocks = u128::from(kdf.block_size) * u128::from(kdf.parallelization);
            let bytes = 128 * u128::from(kdf.cost_parameter) * blocks;
            if !(1..=MAX_SCRYPT_BYTES).contains(&bytes) {
                bail!(
                    Key,
                    "the key's scrypt works through {bytes} bytes, and the limit is {MAX_SCRYPT_BYTES}"
                );
            }
        }
        _ => {}
    }
    Ok(())
}

/// PBKDF2 with SHA-256, and AES-256-CBC: what every OpenSSL reads.
pub(crate) fn encrypt(plain: &SecretDocument, passphrase: &[u8]) -> Result<SecretDocument> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    getrandom::fill(&mut salt)
        .and_then(|()| getrandom::fill(&mut iv))
        .of_kind(ErrorKind::Compute)?;
    let parameters =
        pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(NEW_KEY_ITERATIONS, &salt, iv);
    let info = PrivateKeyInfoRef::try_from(plain.as_bytes()).of_kind(ErrorKind::Key)?;
    info.encrypt_with_params(parameters.of_kind(ErrorKind::Key)?, passphrase)
        .of_kind(ErrorKind::Key)
}
