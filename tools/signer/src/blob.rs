//! SLH-DSA over any file.

use std::ffi::OsString;
use std::path::Path;

use cairn_base::{Result, bail};
use cairn_formats::{PublicKey, user_files};
pub use cairn_schemes::MAX_SIGNATURE_BYTES;
use cairn_schemes::{Domain, Signing, slh};
use clap::builder::{ArgPredicate, PossibleValuesParser, TypedValueParser};
use slh_dsa::{Message, ParameterSet, PreHash, SigningKey, VerifyingKey};

use crate::{Compute, signature_text};

/// A message is held in memory.
pub const MAX_MESSAGE_BYTES: u64 = 1 << 30;

/// Each pre-hash function, as `--hash` and as its standard name it.
const HASHES: [(PreHash, &str, &str); 4] = [
    (PreHash::Sha256, "sha256", "SHA-256"),
    (PreHash::Sha512, "sha512", "SHA-512"),
    (PreHash::Shake128, "shake128", "SHAKE128"),
    (PreHash::Shake256, "shake256", "SHAKE256"),
];

fn hash_parser() -> impl TypedValueParser<Value = PreHash> {
    PossibleValuesParser::new(HASHES.map(|(_, option, _)| option)).try_map(|given| {
        let row = HASHES.iter().find(|(_, option, _)| option.eq_ignore_ascii_case(&given));
        row.map(|&(hash, ..)| hash).ok_or("no such function")
    })
}

/// Which of FIPS 205's interfaces a file is signed through, and with what arguments.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Interface {
    /// The context string, of up to 255 bytes [default: empty]
    #[arg(long)]
    pub context: Option<OsString>,
    /// Which interface of FIPS 205
    #[arg(long, default_value_t, ignore_case = true)]
    #[arg(default_value_if("hash", ArgPredicate::IsPresent, "prehash"))]
    pub domain: Domain,
    /// The pre-hash function, which implies --domain prehash [default: the one that the key file's
    /// identifier names, or else that of an image]
    #[arg(long, value_parser = hash_parser(), ignore_case = true)]
    pub hash: Option<PreHash>,
}

impl Interface {
    pub(crate) fn context(&self) -> &[u8] {
        self.context.as_deref().unwrap_or_default().as_encoded_bytes()
    }

    /// `named` is the function that the key's file names.
    pub(crate) fn hash_for(&self, set: ParameterSet, named: Option<PreHash>) -> Result<PreHash> {
        if self.hash.is_some() && !self.domain.is_prehash() {
            bail!(
                Usage,
                "the domain `{}` has no pre-hash\nChoose --domain prehash, or leave out --hash.",
                self.domain
            );
        }
        // An identifier is of the standard's HashSLH-DSA, which a reversed digest is not.
        let named = named.filter(|_| self.domain == Domain::Prehash);
        Ok(self.hash.or(named).unwrap_or(slh::prehash_function(set)))
    }
}

/// Reads a signature that is in bytes, hex, Base64 or PEM. Any other content is returned as it is,
/// and will not verify.
pub fn read_signature(path: &Path) -> Result<Vec<u8>> {
    let content = user_files::read(path, MAX_SIGNATURE_BYTES, "a signature")?;
    Ok(signature_text::decode(&content).ok().flatten().map_or(content, |decoded| decoded.bytes))
}

/// A public key, and the interface through which its signatures are checked.
#[derive(Clone, Debug)]
pub struct Verifier {
    key: VerifyingKey,
    interface: Interface,
    hash: PreHash,
    /// The function that the key's file names.
    named_hash: Option<PreHash>,
}

impl Verifier {
    /// Reads an SLH-DSA public key file.
    pub fn load(path: &Path, interface: Interface) -> Result<Self> {
        let file = user_files::read_key(path)?;
        let key = PublicKey::from_file(&file).and_then(|key| key.slh_dsa().cloned());
        let key = key.map_err(|error| error.in_file(path))?;
        let named_hash = file.prehash_function();
        let hash = interface.hash_for(key.set(), named_hash)?;
        Ok(Self { key, interface, hash, named_hash })
    }

    pub fn key(&self) -> &VerifyingKey {
        &self.key
    }

    /// What a signature of `bytes` must be of.
    pub fn message<'a>(&self, bytes: &'a [u8]) -> Result<Message<'a>> {
        self.interface.domain.message_with(self.hash, self.interface.context(), bytes)
    }

    /// Why the key gave `error` for this signature: which pre-hash was used, and any that holds.
    pub fn explain(&self, bytes: &[u8], signature: &[u8], error: &slh_dsa::Error) -> String {
        let holds = |domain: Domain, hash| {
            let message = domain.message_with(hash, self.interface.context(), bytes);
            message.is_ok_and(|message| self.key.verify(&message, signature).is_ok())
        };
        let domain = self.interface.domain;
        let used = HASHES.iter().find(|(hash, ..)| *hash == self.hash && domain.is_prehash());
        match (error, used, self.named_hash) {
            (slh_dsa::Error::BadSignature, Some((.., used)), _) => {
                match HASHES.iter().find(|&&(hash, ..)| hash != self.hash && holds(domain, hash)) {
                    Some((_, option, name)) => format!(
                        "it is valid with the pre-hash {name}, not {used}; give --hash {option}"
                    ),
                    None => format!("{error}, with the pre-hash {used} or any other"),
                }
            }
            (slh_dsa::Error::BadSignature, None, Some(named)) if holds(Domain::Prehash, named) => {
                "it is valid as HashSLH-DSA, which the key's identifier names; give --domain prehash"
                    .into()
            }
            _ => error.to_string(),
        }
    }
}

/// The default is hedged, and computed twice.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SignOptions {
    pub deterministic: bool,
    pub no_recompute: bool,
    pub compute: Compute,
}

impl SignOptions {
    pub(crate) fn run(
        self,
        sign: impl FnOnce(Signing) -> Result<Vec<u8>> + Send,
    ) -> Result<Vec<u8>> {
        let (deterministic, recompute) = (self.deterministic, !self.no_recompute);
        self.compute
            .run(|&resources| sign(Signing { deterministic, recompute, cache: None, resources }))
    }
}

/// Signs, and verifies the result. The caller must count the signatures of a key that has a cap;
/// [`crate::Signer`] does.
pub fn sign(key: &SigningKey, message: &Message, options: SignOptions) -> Result<Vec<u8>> {
    options.run(|signing| slh::sign(key, message, signing))
}
