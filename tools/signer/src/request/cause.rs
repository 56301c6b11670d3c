//! Why a signature does not fit a request. Nothing here can make one fit.
//!
//! An ECDSA or SLH-DSA signature by another key looks the same as one of another message. So the
//! signature is tried on the usual slips, and on the requests and public keys that lie nearby.

use std::path::{Path, PathBuf};

use cairn_base::files;
use cairn_formats::PublicKey;
use cairn_schemes::{Domain, SecondKey, Subject};
use clap::ValueEnum;
use p256::ecdsa::{RecoveryId, Signature, VerifyingKey};
use rsa::BoxedUint;
use rsa::traits::PublicKeyParts;
use sha2::{Digest, Sha256};

use super::Request;
use super::folder::{DIGEST, MESSAGE, PREHASH};
use super::signature::Detached;

const MAX_ENTRIES_PER_FOLDER: usize = 1024;
const AGAIN: &str = "Sign again with the command in the request's summary.txt.";

pub(super) fn explain(request: &Request, signature: &Detached, message: &[u8]) -> String {
    let (key, digest) = (signature.key, Sha256::digest(message).into());
    let slip = match key.second() {
        Ok(key) => second_slip(request, signature, key, message, digest),
        Err(_) => classical_slip(signature, digest),
    };
    let cause =
        slip.or_else(|| by_neighbour(request, signature, message)).unwrap_or_else(|| match key {
            PublicKey::Rsa3072(rsa) => open_rsa(signature, rsa, &digest),
            _ => format!(
                "it is by another key than {key}, or over another request, or damaged{}",
                possible_signers(signature, &digest)
            ),
        });
    format!("{cause}\n{AGAIN}")
}

fn reversed(mut digest: [u8; 32]) -> [u8; 32] {
    digest.reverse();
    digest
}

fn classical_slip(signature: &Detached, digest: [u8; 32]) -> Option<String> {
    let is_of = |digest| signature.reading_of_digest(signature.key, &digest).is_some();
    if is_of(Sha256::digest(digest).into()) {
        return Some(format!("its maker hashed {DIGEST}, which is the digest already"));
    }
    is_of(reversed(digest)).then(|| "it is of the digest with its bytes reversed".into())
}

fn second_slip(
    request: &Request,
    signature: &Detached,
    key: SecondKey,
    message: &[u8],
    digest: [u8; 32],
) -> Option<String> {
    let wanted = request.domain;
    let domain_of =
        |bytes: &[u8]| signature.readings.iter().find_map(|it| key.domain_of(bytes, it));
    if let Some(made) = domain_of(message) {
        return Some(format!(
            "it is in the other domain: it is valid as `{made}`, and the request is for `{wanted}`"
        ));
    }
    if let Some(made) = domain_of(&digest) {
        return Some(format!(
            "it is a `{made}` signature of {DIGEST}, and the request is for one of {MESSAGE} in the domain `{wanted}`"
        ));
    }
    let prehash = if wanted.is_prehash() { wanted } else { Domain::Prehash };
    let encoded = key.scheme.encode(Subject::new(prehash, message)).ok()?;
    (domain_of(&encoded) == Some(Domain::Pure))
        .then(|| format!("it is in the other domain: {PREHASH} was signed as a `pure` message"))
}

fn by_neighbour(request: &Request, signature: &Detached, message: &[u8]) -> Option<String> {
    let holds = |key: &PublicKey, message: &[u8]| {
        let domains = if key.second().is_ok() { Domain::value_variants() } else { &[Domain::Pure] };
        key.algorithm() == signature.key.algorithm()
            && domains.iter().any(|&domain| signature.reading(key, domain, message).is_some())
    };
    let other_request = |path: &Path| {
        let other = Request::load(path).ok()?;
        let theirs = other.image.message().ok()?;
        let fits = other.keys().chain([signature.key]).any(|key| holds(key, &theirs));
        fits.then(|| format!("it is over another request, the one in {}", path.display()))
    };
    let other_key = |path: &Path| {
        let is_public = path.file_name()?.to_string_lossy().contains("pub") && path.is_file();
        let key =
            is_public.then(|| PublicKey::load(path))?.ok().filter(|key| holds(key, message))?;
        let wanted = signature.key.id();
        Some(format!(
            "it is by another key, {key} of {}, and the request is for key {wanted:08x}",
            path.display()
        ))
    };
    let files = [Some(signature.file), request.folder.as_deref(), Some(Path::new(""))];
    let mut paths = files.into_iter().flatten().flat_map(beside);
    paths.find_map(|path| if path.is_dir() { other_request(&path) } else { other_key(&path) })
}

/// The folder that holds `path`, and what is in it.
fn beside(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = files::folder_of(path);
    let folder = if folder == "" { Path::new(".") } else { folder };
    let entries = folder.read_dir().into_iter().flatten().flatten().take(MAX_ENTRIES_PER_FOLDER);
    std::iter::once(folder.into()).chain(entries.map(|entry| entry.path()))
}

/// Under the right key, an RSA signature shows what was signed.
fn open_rsa(signature: &Detached, key: &rsa::PublicKey, digest: &[u8; 32]) -> String {
    const PADDING: [u8; 10] = [0, 1, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff];
    let open = |stored: &Vec<u8>| {
        let integer = BoxedUint::from_le_slice(stored, key.n_bits_precision()).ok()?;
        let integer = Some(integer).filter(|integer| integer < key.n().as_ref())?;
        let block = rsa::hazmat::rsa_encrypt(key, &integer).ok()?.to_be_bytes();
        block.starts_with(&PADDING).then_some(block)
    };
    match signature.readings.iter().find_map(open) {
        Some(block) if block.ends_with(digest) => {
            "it is of the bare digest, without the DigestInfo that says SHA-256".into()
        }
        Some(block) => format!(
            "it is over another request, whose digest is {}",
            hex::encode(&block[block.len() - digest.len()..])
        ),
        None => format!(
            "it is by another key than {}, or is damaged, or is not PKCS #1 v1.5",
            signature.key
        ),
    }
}

/// With its digest, an ECDSA signature gives two keys, one of which made it. Raw bytes of unknown
/// order would give four, which helps nobody.
fn possible_signers(signature: &Detached, digest: &[u8; 32]) -> String {
    let (PublicKey::EcdsaP256(_), [stored]) = (signature.key, &signature.readings[..]) else {
        return String::new();
    };
    let id = |is_odd| {
        let parsed = Signature::from_slice(&signature.key.swap_order(stored)).ok()?;
        let key =
            VerifyingKey::recover_from_prehash(digest, &parsed, RecoveryId::new(is_odd, false));
        Some(PublicKey::EcdsaP256(key.ok()?).id())
    };
    id(false).zip(id(true)).map_or_else(String::new, |(even, odd)| {
        format!("\nIf it is over this request, it is by key {even:08x} or {odd:08x}.")
    })
}
