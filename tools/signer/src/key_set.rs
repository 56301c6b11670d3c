//! The keys that sign one image.

use std::path::Path;

use cairn_base::{Result, bail};
use cairn_formats::PublicKey;
use cairn_keys::PrivateKey;
use cairn_schemes::Domain;

use crate::blob::SignOptions;
use crate::{Credentials, Signer};

/// One ECDSA or RSA key, and at most one SLH-DSA key of a set that the ROM verifies.
#[derive(Clone)]
pub struct KeySet {
    classical: Signer,
    second: Option<Signer>,
    options: SignOptions,
}

impl KeySet {
    /// Takes the keys in any order.
    pub fn new(keys: impl IntoIterator<Item = PrivateKey>) -> Result<Self> {
        Self::from_signers(keys.into_iter().map(Signer::from).collect())
    }

    /// As [`KeySet::open`], with secrets from the environment or a prompt.
    pub fn load(names: &[impl AsRef<Path>]) -> Result<Self> {
        Self::open(names, &Credentials::default())
    }

    /// Each name is a key file or a PKCS #11 URI.
    pub fn open(names: &[impl AsRef<Path>], credentials: &Credentials) -> Result<Self> {
        let signers = names.iter().map(|name| Signer::open(name.as_ref(), credentials));
        Self::from_signers(signers.collect::<Result<_>>()?)
    }

    fn from_signers(signers: Vec<Signer>) -> Result<Self> {
        let (classical, second) = sort(signers, |signer| (signer.name(), signer.public_key()))?;
        Ok(Self { classical, second, options: SignOptions::default() })
    }

    /// Chooses how the keys sign.
    #[must_use]
    pub fn with_options(self, options: SignOptions) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn options(&self) -> SignOptions {
        self.options
    }

    /// The ECDSA or RSA key.
    pub fn classical(&self) -> &Signer {
        &self.classical
    }

    /// The SLH-DSA key, for a hybrid image.
    pub fn slh_dsa(&self) -> Option<&Signer> {
        self.second.as_ref()
    }

    /// Both keys, the classical one first.
    pub fn iter(&self) -> impl Iterator<Item = &Signer> {
        std::iter::once(&self.classical).chain(&self.second)
    }
}

/// The classical key and the SLH-DSA key. `describe` gives each one's name and public half.
pub(crate) fn sort<Key>(
    keys: Vec<Key>,
    describe: impl Fn(&Key) -> (&str, &PublicKey),
) -> Result<(Key, Option<Key>)> {
    let (mut classical, mut second) = (None, None);
    for key in keys {
        let (name, public) = describe(&key);
        let (place, kind) = match public.second() {
            Ok(public) => {
                public.scheme.otp_config(Domain::Pure).map_err(|error| error.within(name))?;
                (&mut second, "SLH-DSA")
            }
            Err(_) => (&mut classical, "classical"),
        };
        if let Some(first) = place {
            bail!(
                Usage,
                "{} and {name} are both {kind} keys\nAn image takes one ECDSA or RSA key, and at most one SLH-DSA key.",
                describe(first).0
            );
        }
        *place = Some(key);
    }
    match (classical, second) {
        (Some(classical), second) => Ok((classical, second)),
        (None, Some(key)) => bail!(
            Usage,
            "{} is an SLH-DSA key, and an image needs an ECDSA or RSA key too\nAdd it with another -k.",
            describe(&key).0
        ),
        (None, None) => bail!(Usage, "an image needs an ECDSA or RSA key"),
    }
}
