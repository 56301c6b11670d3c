//! The keys that sign one image.

use std::path::Path;

use crate::blob::SignOptions;
use crate::error::bail;
use crate::{Credentials, Domain, PrivateKey, PublicKey, Result, Signer, device};

/// One ECDSA or RSA key, and at most one SLH-DSA key of a set that the ROM verifies.
#[derive(Clone)]
pub struct KeySet {
    classical: Signer,
    slh_dsa: Option<Signer>,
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
        let (classical, slh_dsa) = sort(signers, |signer| (signer.name(), signer.public_key()))?;
        Ok(Self { classical, slh_dsa, options: SignOptions::default() })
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
        self.slh_dsa.as_ref()
    }

    /// Both keys, the classical one first.
    pub fn iter(&self) -> impl Iterator<Item = &Signer> {
        std::iter::once(&self.classical).chain(&self.slh_dsa)
    }
}

/// The classical key and the SLH-DSA key. `describe` gives each one's name and public half.
pub(crate) fn sort<Key>(
    keys: Vec<Key>,
    describe: impl Fn(&Key) -> (&str, &PublicKey),
) -> Result<(Key, Option<Key>)> {
    let (mut classical, mut slh_dsa) = (None, None);
    for key in keys {
        let (name, public) = describe(&key);
        let (place, kind) = match public {
            PublicKey::SlhDsa(public) => {
                device::spx_config(public.set(), Domain::Pure)
                    .map_err(|error| error.within(name))?;
                (&mut slh_dsa, "SLH-DSA")
            }
            _ => (&mut classical, "classical"),
        };
        if let Some(first) = place {
            bail!(
                "{} and {name} are both {kind} keys\nAn image takes one ECDSA or RSA key, and at most one SLH-DSA key.",
                describe(first).0
            );
        }
        *place = Some(key);
    }
    match (classical, slh_dsa) {
        (Some(classical), slh_dsa) => Ok((classical, slh_dsa)),
        (None, Some(key)) => bail!(
            "{} is an SLH-DSA key, and an image needs an ECDSA or RSA key too\nAdd it with another -k.",
            describe(&key).0
        ),
        (None, None) => bail!("an image needs an ECDSA or RSA key"),
    }
}
