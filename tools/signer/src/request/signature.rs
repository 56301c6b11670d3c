//! Detached signatures as other tools write them. Where a file has several readings, the key decides.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::Request;
use crate::error::bail;
use crate::keys::{self, P256_BYTES, RSA_BYTES, armour};
use crate::{Domain, PublicKey, Result, files};

/// Room for any set's signature in hex.
const MAX_FILE_BYTES: u64 = 256 << 10;

pub(super) struct Detached<'a> {
    pub file: &'a Path,
    /// The request's key of this signature's algorithm.
    pub key: &'a PublicKey,
    /// Each way to read the file, as an image would hold it.
    pub readings: Vec<Vec<u8>>,
}

impl<'a> Detached<'a> {
    pub fn load(file: &'a Path, request: &'a Request) -> Result<Self> {
        let content = zeroize::Zeroizing::new(files::read(file, MAX_FILE_BYTES, "a signature")?);
        if keys::is_key_file(&content) {
            bail!("{}: this is a key, not a signature", file.display());
        }
        let bytes = from_text(&content).unwrap_or_else(|| content.to_vec());
        let mut fits =
            request.keys().map(|key| Self { file, key, readings: readings(key, &bytes) });
        let Some(signature) = fits.find(|signature| !signature.readings.is_empty()) else {
            let forms: Vec<_> = request.keys().map(form).collect();
            bail!(
                "{}: its {} bytes are not a signature that this request takes\nIt takes {}.",
                file.display(),
                bytes.len(),
                forms.join(", and ")
            );
        };
        Ok(signature)
    }

    /// The reading that is `key`'s signature of `message`, if one is.
    pub fn reading(&self, key: &PublicKey, domain: Domain, message: &[u8]) -> Option<&[u8]> {
        let PublicKey::SlhDsa(key) = key else {
            return self.reading_of_digest(key, &Sha256::digest(message).into());
        };
        let message = domain.message(key.set(), &[], message).ok()?;
        self.readings.iter().map(Vec::as_slice).find(|bytes| key.verify(&message, bytes).is_ok())
    }

    pub fn reading_of_digest(&self, key: &PublicKey, digest: &[u8; 32]) -> Option<&[u8]> {
        self.readings.iter().map(Vec::as_slice).find(|bytes| key.accepts(digest, bytes))
    }
}

/// PEM, hex or Base64, as key services return signatures.
fn from_text(content: &[u8]) -> Option<Vec<u8>> {
    let text = files::text(content)?;
    if let Some(block) = armour::blocks(&text).next() {
        return Some(block.decode().ok()?.to_vec());
    }
    let digits: String = text.split_whitespace().collect();
    let hex = hex::decode(digits.trim_start_matches("0x")).ok();
    hex.or_else(|| Some(armour::base64(&digits)?.to_vec()))
}

fn readings(key: &PublicKey, bytes: &[u8]) -> Vec<Vec<u8>> {
    // The standard's order, and OpenTitan's.
    let both_orders = || vec![key.swap_order(bytes), bytes.to_vec()];
    match key {
        PublicKey::EcdsaP256(_) => {
            let der = p256::ecdsa::Signature::from_der(bytes).ok();
            let raw = if bytes.len() == 2 * P256_BYTES { both_orders() } else { Vec::new() };
            der.map(|signature| key.swap_order(&signature.to_bytes()))
                .into_iter()
                .chain(raw)
                .collect()
        }
        PublicKey::Rsa3072(_) if bytes.len() == RSA_BYTES => both_orders(),
        PublicKey::SlhDsa(key) if bytes.len() == key.set().signature_bytes() => vec![bytes.into()],
        _ => Vec::new(),
    }
}

fn form(key: &PublicKey) -> String {
    let (alternative, size) = match key {
        PublicKey::EcdsaP256(_) => ("in DER or ", 2 * P256_BYTES),
        PublicKey::Rsa3072(_) => ("", RSA_BYTES),
        PublicKey::SlhDsa(key) => ("", key.set().signature_bytes()),
    };
    format!("an {} signature {alternative}of {size} bytes", key.algorithm())
}
