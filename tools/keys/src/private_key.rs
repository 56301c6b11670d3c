//! Private keys of every algorithm.

use std::sync::Arc;

use cairn_base::{ErrorKind, OfKind, Result, Secret, bail, secret};
use cairn_formats::public_key::RSA_BYTES;
use cairn_formats::{Algorithm, PublicKey};
use cairn_schemes::{NewKey, Resources, Scheme, slh};
use p256::elliptic_curve::Generate;

/// Its secrets are wiped when it is dropped.
#[derive(Clone)]
#[non_exhaustive]
pub enum PrivateKey {
    EcdsaP256(p256::ecdsa::SigningKey),
    Rsa3072(Box<rsa::PrivateKey>),
    SlhDsa(slh_dsa::SigningKey),
    /// Of any other scheme for the second signature, with its public half.
    #[doc(hidden)]
    Other(Arc<Secret>, PublicKey),
}

impl PrivateKey {
    pub fn generate(algorithm: Algorithm) -> Result<Self> {
        Ok(Self::generate_with(algorithm, &Resources::default())?.key)
    }

    #[doc(hidden)]
    pub fn generate_with(algorithm: Algorithm, resources: &Resources) -> Result<NewKey<Self>> {
        if let Some(scheme) = algorithm.scheme() {
            let NewKey { key, cache } = scheme.generate(resources)?;
            return Ok(NewKey { key: Self::of_scheme(scheme, key)?, cache });
        }
        let key = if algorithm == Algorithm::Rsa3072 {
            let key = rsa::PrivateKey::new(&mut getrandom::SysRng, 8 * RSA_BYTES);
            Self::Rsa3072(key.of_kind(ErrorKind::Compute)?.into())
        } else {
            Self::EcdsaP256(p256::ecdsa::SigningKey::try_generate().of_kind(ErrorKind::Compute)?)
        };
        Ok(NewKey { key, cache: None })
    }

    pub(crate) fn of_scheme(scheme: &'static dyn Scheme, private: Secret) -> Result<Self> {
        if let Some(set) = slh::set(scheme) {
            return slh::signing_key(set, &private).map(Self::SlhDsa);
        }
        let public = PublicKey::of_scheme(scheme, &scheme.public_half(&private)?)?;
        Ok(Self::Other(private.into(), public))
    }

    /// The key of a second signature as its scheme takes it, or an error for a classical one.
    pub(crate) fn second(&self) -> Result<(&'static dyn Scheme, Arc<Secret>)> {
        let scheme = self.public_key().second()?.scheme;
        match self {
            Self::Other(private, _) => Ok((scheme, private.clone())),
            _ => Ok((scheme, secret(self.slh_dsa()?.to_bytes().to_vec()).into())),
        }
    }

    pub fn public_key(&self) -> PublicKey {
        match self {
            Self::EcdsaP256(key) => PublicKey::EcdsaP256(*key.verifying_key()),
            Self::Rsa3072(key) => PublicKey::Rsa3072(key.to_public_key()),
            Self::SlhDsa(key) => PublicKey::SlhDsa(key.verifying_key().clone()),
            Self::Other(_, public) => public.clone(),
        }
    }

    /// The SLH-DSA key, for a job that takes no other kind.
    pub fn slh_dsa(&self) -> Result<&slh_dsa::SigningKey> {
        match self {
            Self::SlhDsa(key) => Ok(key),
            _ => bail!(
                Key,
                "this is an {} key, and an SLH-DSA one is needed",
                self.public_key().algorithm()
            ),
        }
    }
}
