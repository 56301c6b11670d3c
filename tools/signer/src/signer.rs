//! A key that can sign, wherever it is kept. No signature leaves here until it has been verified.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cairn_base::{Result, bail};
use cairn_formats::{PublicKey, uri};
use cairn_keys::PrivateKey;
use cairn_pkcs11::TokenKey;
use cairn_schemes::{Domain, Subject};
use slh_dsa::PreHash;

use crate::Credentials;
use crate::blob::{Interface, SignOptions};

/// A private key in memory or in a PKCS #11 token.
#[derive(Clone)]
pub struct Signer {
    /// For messages. A URI's PIN is not in it.
    name: String,
    public: PublicKey,
    store: Store,
    /// The pre-hash function that the key's file names.
    named_hash: Option<PreHash>,
}

#[derive(Clone)]
enum Store {
    Memory { key: PrivateKey, file: Option<PathBuf> },
    Token(Arc<TokenKey>),
}

impl From<PrivateKey> for Signer {
    fn from(key: PrivateKey) -> Self {
        let public = key.public_key();
        let store = Store::Memory { key, file: None };
        Self { name: public.to_string(), public, store, named_hash: None }
    }
}

impl Signer {
    /// `name` is a key file, plain or encrypted, or a PKCS #11 URI.
    pub fn open(name: &Path, credentials: &Credentials) -> Result<Self> {
        if uri::is_uri(name) {
            let (key, public) = TokenKey::open(name, credentials.login())?;
            let store = Store::Token(key.into());
            return Ok(Self { name: uri::display(name), public, store, named_hash: None });
        }
        let file = credentials.passphrases().read_key(name)?;
        let key = PrivateKey::from_file(&file).map_err(|error| error.in_file(name))?;
        Ok(Self {
            name: name.display().to_string(),
            public: key.public_key(),
            store: Store::Memory { key, file: Some(name.into()) },
            named_hash: file.prehash_function(),
        })
    }

    /// The key's file or URI, in a form that is safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The public half.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The file that the key, or its PIN, was read from.
    pub fn file(&self) -> Option<&Path> {
        match &self.store {
            Store::Memory { file, .. } => file.as_deref(),
            Store::Token(key) => key.pin_file(),
        }
    }

    /// An SLH-DSA signature of `bytes`, with the pre-hash function of an image. One by a key file with
    /// a cap is counted first.
    pub fn sign_slh_dsa(
        &self,
        domain: Domain,
        context: &[u8],
        bytes: &[u8],
        options: SignOptions,
    ) -> Result<Vec<u8>> {
        self.public.slh_dsa().map_err(|error| error.within(&self.name))?;
        self.sign_second(Subject { domain, hash: None, context, bytes }, options)
    }

    /// The same, with the pre-hash function that `interface` or the key's file names.
    pub fn sign_blob(
        &self,
        interface: &Interface,
        bytes: &[u8],
        options: SignOptions,
    ) -> Result<Vec<u8>> {
        let set = self.public.slh_dsa().map_err(|error| error.within(&self.name))?.set();
        let hash = interface.hash_for(set, self.named_hash)?;
        if set.node_bytes() > 16 && matches!(hash, PreHash::Sha256 | PreHash::Shake128) {
            cairn_cli::warn(&format!(
                "this pre-hash is weaker than {set}, and FIPS 205 has it only for the 128-bit sets\nChoose sha512 or shake256."
            ));
        }
        let (domain, context) = (interface.domain, interface.context());
        self.sign_second(Subject { domain, hash: Some(hash), context, bytes }, options)
    }

    pub(crate) fn sign_second(&self, subject: Subject, options: SignOptions) -> Result<Vec<u8>> {
        let public = self.public.second()?;
        // No counted signature is spent on a context that cannot be signed.
        public.scheme.check_context(subject.domain, subject.context)?;
        let signature = match &self.store {
            Store::Memory { key, file } => options.run(|signing| {
                key.sign_second(file.as_deref(), subject, signing, &cairn_cli::warn)
            }),
            Store::Token(key) => key
                .sign_second(public.scheme, subject, options.deterministic)
                .and_then(|signature| {
                    self.check(public.verify(subject, &signature).is_ok()).map(|()| signature)
                }),
        };
        signature.map_err(|error| error.within(&self.name))
    }

    /// An ECDSA or RSA signature of a SHA-256 digest, as an image holds it.
    pub(crate) fn sign_digest(&self, digest: &[u8; 32], options: SignOptions) -> Result<Vec<u8>> {
        let signature = match &self.store {
            Store::Memory { key, .. } => key.sign_digest(digest),
            Store::Token(key) => key.sign_digest(&self.public, digest, options.deterministic),
        };
        let stored = signature.and_then(|signature| {
            let stored = self.public.swap_order(&signature);
            self.check(self.public.accepts(digest, &stored)).map(|()| stored)
        });
        stored.map_err(|error| error.within(&self.name))
    }

    fn check(&self, verifies: bool) -> Result<()> {
        match &self.store {
            _ if verifies => Ok(()),
            Store::Memory { .. } => bail!(
                Signature,
                "the new signature does not verify: the key is damaged, or this computer made an error"
            ),
            Store::Token(_) => bail!(
                Signature,
                "the token's signature does not verify under {}, the public key that is paired with this one",
                self.public
            ),
        }
    }
}
