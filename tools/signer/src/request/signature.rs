//! Detached signatures as other tools write them. Where a file has several readings, the key decides.

use std::path::Path;

use cairn_base::{Result, bail};
use cairn_formats::public_key::{P256_BYTES, RSA_BYTES};
use cairn_formats::{PublicKey, key_file, user_files};
use cairn_schemes::{Domain, Subject};
use sha2::{Digest, Sha256};

use super::Request;
use crate::signature_text::{self, Decoded};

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
        let content =
            zeroize::Zeroizing::new(user_files::read(file, MAX_FILE_BYTES, "a signature")?);
        if key_file::is_key_file(&content) {
            bail!(Format, "{}: this is a key, not a signature", file.display());
        }
        let (bytes, encoding) =
            match signature_text::decode(&content).map_err(|error| error.in_file(file))? {
                Some(Decoded { bytes, encoding }) => (bytes, format!(" in {encoding}")),
                None => (content.to_vec(), String::new()),
            };
        let mut fits =
            request.keys().map(|key| Self { file, key, readings: readings(key, &bytes) });
        let Some(signature) = fits.find(|signature| !signature.readings.is_empty()) else {
            let forms: Vec<_> = request.keys().map(form).collect();
            bail!(
                Format,
                "{}: its {} bytes{encoding} are not a signature that this request takes\nIt takes {}.",
                file.display(),
                bytes.len(),
                forms.join(", and ")
            );
        };
        Ok(signature)
    }

    /// The reading that is `key`'s signature of `message`, if one is.
    pub fn reading(&self, key: &PublicKey, domain: Domain, message: &[u8]) -> Option<&[u8]> {
        let Ok(key) = key.second() else {
            return self.reading_of_digest(key, &Sha256::digest(message).into());
        };
        let subject = Subject::new(domain, message);
        self.readings.iter().map(Vec::as_slice).find(|bytes| key.verify(subject, bytes).is_ok())
    }

    pub fn reading_of_digest(&self, key: &PublicKey, digest: &[u8; 32]) -> Option<&[u8]> {
        self.readings.iter().map(Vec::as_slice).find(|bytes| key.accepts(digest, bytes))
    }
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
        _ if key.second().is_ok_and(|key| bytes.len() == key.scheme.signature_bytes()) => {
            vec![bytes.into()]
        }
        _ => Vec::new(),
    }
}

fn form(key: &PublicKey) -> String {
    let (alternative, size) = match key {
        _ if let Ok(key) = key.second() => ("", key.scheme.signature_bytes()),
        PublicKey::Rsa3072(_) => ("", RSA_BYTES),
        _ => ("in DER or ", 2 * P256_BYTES),
    };
    format!("an {} signature {alternative}of {size} bytes", key.algorithm())
}
