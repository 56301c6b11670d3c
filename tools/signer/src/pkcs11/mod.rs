//! Keys in a PKCS #11 token.

mod key_pair;
mod module;
mod token;
mod uri;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cryptoki::error::{Error::Pkcs11 as Returned, RvError};
use cryptoki::mechanism::dsa::{HashSignAdditionalContext, HedgeType, SignAdditionalContext};
use cryptoki::mechanism::{Mechanism, MechanismType};
use cryptoki::object::{Attribute, AttributeType, ObjectClass, ObjectHandle};
use sha2::Sha256;
use slh_dsa::{ParameterSet, PreHash};

use crate::domain::prehash_function;
use crate::error::bail;
use crate::{Algorithm, Credentials, Domain, Error, PublicKey, Result};
use token::{Access, Token};
use uri::Uri;
pub use uri::{display, is_uri};

/// Runs `job` on the token that `uri` names, and names the URI in any error.
fn with_token<T>(
    uri: &Path,
    credentials: &Credentials,
    access: Access,
    job: impl FnOnce(Token) -> Result<T>,
) -> Result<T> {
    let token = Uri::parse(uri).and_then(|uri| Token::open(uri, credentials, access));
    token.and_then(job).map_err(|error| error.within(display(uri)))
}

/// Asks for a PIN only if the token shows no such key without one.
pub(crate) fn public_key(uri: &Path, credentials: &Credentials) -> Result<PublicKey> {
    with_token(uri, credentials, Access::Read, |token| {
        let shows_one =
            || token.find(ObjectClass::PUBLIC_KEY, &token.names()).map(|keys| !keys.is_empty());
        if !shows_one()? {
            token.log_in(credentials)?;
        }
        match shows_one()? {
            true => token.read_public(token.find_key(ObjectClass::PUBLIC_KEY)?),
            false => token.public_half(token.find_key(ObjectClass::PRIVATE_KEY)?),
        }
    })
}

/// Has a token make a key pair, under the label that the URI gives as `object`.
pub fn generate(algorithm: Algorithm, uri: &Path, credentials: &Credentials) -> Result<PublicKey> {
    with_token(uri, credentials, Access::Write, |token| {
        token.log_in(credentials)?;
        token.generate(algorithm)
    })
}

/// A private key object, with a session that is logged in. Its signatures are not yet verified.
pub(crate) struct TokenKey {
    token: Mutex<Token>,
    key: ObjectHandle,
    pin_file: Option<PathBuf>,
}

impl TokenKey {
    pub fn open(uri: &Path, credentials: &Credentials) -> Result<(Self, PublicKey)> {
        with_token(uri, credentials, Access::Read, |token| {
            token.log_in(credentials)?;
            let key = token.find_key(ObjectClass::PRIVATE_KEY)?;
            // That needs a login between C_SignInit and C_Sign, which `cryptoki` makes as one call.
            let each_time = token.attribute(key, AttributeType::AlwaysAuthenticate)?;
            if each_time == Some(Attribute::AlwaysAuthenticate(true)) {
                bail!(
                    "this key wants its PIN again inside each signature, which Cairn cannot give\nUse `cairn prepare`, the token's own tool and `cairn attach`."
                );
            }
            let (public, pin_file) = (token.public_half(key)?, token.uri.path("pin-source"));
            Ok((Self { token: token.into(), key, pin_file }, public))
        })
    }

    pub fn pin_file(&self) -> Option<&Path> {
        self.pin_file.as_deref()
    }

    /// The mechanisms that take a digest, for not every token has those that hash.
    pub fn sign_digest(
        &self,
        key: &PublicKey,
        digest: &[u8],
        deterministic: bool,
    ) -> Result<Vec<u8>> {
        match key {
            PublicKey::EcdsaP256(_) if deterministic => bail!(
                "PKCS #11 cannot ask for a deterministic ECDSA signature\nLeave out --deterministic, or use a key file or an RSA key."
            ),
            PublicKey::EcdsaP256(_) => self.sign(&Mechanism::Ecdsa, digest),
            _ => {
                let digest_info = [&rsa::Pkcs1v15Sign::new::<Sha256>().prefix, digest].concat();
                self.sign(&Mechanism::RsaPkcs, &digest_info)
            }
        }
    }

    pub fn sign_slh_dsa(
        &self,
        set: ParameterSet,
        domain: Domain,
        context: &[u8],
        bytes: &[u8],
        deterministic: bool,
    ) -> Result<Vec<u8>> {
        let hedge =
            if deterministic { HedgeType::DeterministicRequired } else { HedgeType::Preferred };
        let context = Some(context).filter(|context| !context.is_empty());
        let whole = SignAdditionalContext::new(hedge, context);
        let of_digest = |hash: PreHash, name| {
            let parameters = HashSignAdditionalContext::new(hedge, context, name);
            self.sign(&Mechanism::HashSlhDsa(parameters), &hash.digest(bytes))
        };
        match (domain, prehash_function(set)) {
            (Domain::None, _) => bail!("PKCS #11 does not offer the domain `none`"),
            (Domain::Pure, _) => self.sign(&Mechanism::SlhDsa(whole), bytes),
            (Domain::Prehash, hash @ PreHash::Sha256) => of_digest(hash, MechanismType::SHA256),
            (Domain::Prehash, hash @ PreHash::Sha512) => of_digest(hash, MechanismType::SHA512),
            // SHAKE256 has no digest mechanism to name it by, so the token does the hashing.
            (Domain::Prehash, _) => self.sign(&Mechanism::HashSlhDsaShake256(whole), bytes),
        }
    }

    fn sign(&self, mechanism: &Mechanism, data: &[u8]) -> Result<Vec<u8>> {
        let token = self.token.lock().unwrap_or_else(PoisonError::into_inner);
        token.session.sign(mechanism, self.key, data).map_err(|error| failure(mechanism, error))
    }
}

fn failure(mechanism: &Mechanism, error: cryptoki::error::Error) -> Error {
    let name = mechanism.mechanism_type();
    match error {
        Returned(RvError::MechanismInvalid, _) => {
            Error::new(format_args!("the token does not offer {name} here"))
        }
        Returned(RvError::KeyFunctionNotPermitted, _) => {
            Error::new("the token does not let this key sign")
        }
        other => Error::from(other).within(name),
    }
}

impl From<cryptoki::error::Error> for Error {
    fn from(error: cryptoki::error::Error) -> Self {
        match error {
            // The library's own text for a return value is a paragraph of the standard.
            Returned(value, function) => {
                Self::new(format_args!("C_{function:?} returned {value:?}"))
            }
            other => Self::new(other),
        }
    }
}
