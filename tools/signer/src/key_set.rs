//! The keys that sign one image.

use std::path::Path;

use crate::error::bail;
use crate::{Domain, PrivateKey, Result, device};

/// One ECDSA or RSA key, and at most one SLH-DSA key of a set that the ROM verifies.
#[derive(Clone)]
pub struct KeySet {
    classical: PrivateKey,
    slh_dsa: Option<PrivateKey>,
}

impl KeySet {
    /// Takes the keys in any order.
    pub fn new(keys: impl IntoIterator<Item = PrivateKey>) -> Result<Self> {
        Self::sort(
            (1..).zip(keys).map(|(number, key): (u32, _)| Ok((format!("key {number}"), key))),
        )
    }

    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Self> {
        Self::sort(paths.iter().map(|path| {
            Ok((path.as_ref().display().to_string(), PrivateKey::load(path.as_ref())?))
        }))
    }

    pub fn classical(&self) -> &PrivateKey {
        &self.classical
    }

    pub fn slh_dsa(&self) -> Option<&PrivateKey> {
        self.slh_dsa.as_ref()
    }

    fn sort(named_keys: impl Iterator<Item = Result<(String, PrivateKey)>>) -> Result<Self> {
        let (mut classical, mut slh_dsa) = (None, None);
        for named_key in named_keys {
            let (name, key) = named_key?;
            let (place, kind) = match &key {
                PrivateKey::SlhDsa(key) => {
                    device::spx_config(key.set(), Domain::Pure)
                        .map_err(|error| error.within(&name))?;
                    (&mut slh_dsa, "SLH-DSA")
                }
                _ => (&mut classical, "classical"),
            };
            if let Some((first, _)) = place.replace((name.clone(), key)) {
                bail!(
                    "{first} and {name} are both {kind} keys\nAn image takes one ECDSA or RSA key, and at most one SLH-DSA key."
                );
            }
        }
        match (classical, slh_dsa) {
            (Some((_, classical)), slh_dsa) => {
                Ok(Self { classical, slh_dsa: slh_dsa.map(|(_, key)| key) })
            }
            (None, Some((name, _))) => bail!(
                "{name} is an SLH-DSA key, and an image needs an ECDSA or RSA key too\nAdd it with another -k."
            ),
            (None, None) => bail!("an image needs an ECDSA or RSA key"),
        }
    }
}
