//! What the host code asks of a signature scheme. Its keys and signatures are strings of bytes.

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;

use cairn_base::{Result, Secret};
use clap::ValueEnum;
use pkcs8::ObjectIdentifier;
use slh_dsa::{PreHash, Resources};

use crate::Domain;

/// Far above any set's size: a file below it is judged, not refused unread.
pub const MAX_SIGNATURE_BYTES: u64 = 1 << 20;

/// What is signed.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub domain: Domain,
    /// For a domain that signs a digest. `None` is the function that an image has with this key.
    pub hash: Option<PreHash>,
    pub context: &'a [u8],
    pub bytes: &'a [u8],
}

impl<'a> Subject<'a> {
    /// With an empty context, as in an image.
    pub fn new(domain: Domain, bytes: &'a [u8]) -> Self {
        Self { domain, hash: None, context: &[], bytes }
    }
}

/// How to sign.
#[derive(Clone, Copy)]
pub struct Signing<'a> {
    pub deterministic: bool,
    /// Whether to compute twice whatever a fault could turn into a forgery.
    pub recompute: bool,
    pub cache: Option<&'a [u8]>,
    pub resources: Resources<'a>,
}

pub struct NewKey<Key = Secret> {
    pub key: Key,
    /// For a scheme that has one.
    pub cache: Option<Vec<u8>>,
}

/// One parameter set of one scheme.
pub trait Scheme: Any + Sync + RefUnwindSafe {
    /// As its standard has it, such as `SLH-DSA-SHA2-128s`.
    fn name(&self) -> &'static str;

    fn public_key_bytes(&self) -> usize;

    fn signature_bytes(&self) -> usize;

    /// Those that its key files may have. Cairn writes the first, or with none, OpenTitan's raw form.
    fn object_identifiers(&self) -> Vec<ObjectIdentifier>;

    /// Whether a raw key file with this in its label, in capitals, is one of its keys.
    fn has_label(&self, label: &str) -> bool {
        label.replace('_', "-").eq_ignore_ascii_case(self.name())
    }

    /// The word in OTP that selects it in this domain, if the ROM verifies that pair.
    fn otp_config(&self, domain: Domain) -> Result<u32>;

    /// An error if it cannot sign with this context in this domain.
    fn check_context(&self, domain: Domain, context: &[u8]) -> Result<()>;

    /// What is really signed: the message that gives the same signature in the domain `none`.
    fn encode(&self, subject: Subject) -> Result<Vec<u8>>;

    fn verify(&self, public: &[u8], subject: Subject, signature: &[u8]) -> Result<()>;

    fn generate(&self, resources: &Resources) -> Result<NewKey>;

    /// An error if these bytes are not a private key.
    fn public_half(&self, private: &Secret) -> Result<Vec<u8>>;

    /// The signature has been verified when this returns.
    fn sign(&self, private: &Secret, subject: Subject, signing: Signing) -> Result<Vec<u8>>;

    /// The most signatures that one key may make. Cairn counts them in a file beside the key.
    fn signature_cap(&self) -> Option<u64> {
        None
    }

    /// The size limit of the cache that is kept beside each key, if there is one. A cache holds
    /// public values that make signing quicker.
    fn max_cache_bytes(&self) -> Option<usize> {
        None
    }

    fn build_cache(&self, _private: &Secret, _resources: &Resources) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    fn check_cache(&self, _public: &[u8], _cache: &[u8]) -> Result<()> {
        Ok(())
    }
}

impl PartialEq for dyn Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for dyn Scheme {}

impl fmt::Debug for dyn Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A public key of any scheme.
#[derive(Clone, Copy)]
pub struct SecondKey<'a> {
    pub scheme: &'static dyn Scheme,
    pub bytes: &'a [u8],
}

impl SecondKey<'_> {
    pub fn verify(self, subject: Subject, signature: &[u8]) -> Result<()> {
        self.scheme.verify(self.bytes, subject, signature)
    }

    /// The domain in which `signature` is of `bytes`.
    pub fn domain_of(self, bytes: &[u8], signature: &[u8]) -> Option<Domain> {
        let holds = |&domain: &Domain| self.verify(Subject::new(domain, bytes), signature).is_ok();
        Domain::value_variants().iter().copied().find(holds)
    }
}
