//! What can be done with the key that a URI names.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cairn_base::{Result, bail};
use cairn_formats::uri::{Uri, display};
use cairn_formats::{Algorithm, PublicKey};
use cairn_schemes::{Scheme, Subject};
use cryptoki::mechanism::Mechanism;
use cryptoki::object::{Attribute, AttributeType, ObjectClass, ObjectHandle};
use sha2::Sha256;

use crate::login::Pin;
use crate::token::{Access, Token, failure};
use crate::{Login, slh};

/// Runs `job` on the token that `uri` names, and names the URI in any error.
fn with_token<T>(
    uri: &Path,
    login: Login,
    access: Access,
    job: impl FnOnce(Token) -> Result<T>,
) -> Result<T> {
    let token = Uri::parse(uri).and_then(|uri| Token::open(uri, login, access));
    token.and_then(job).map_err(|error| error.within(display(uri)))
}

/// Asks for a PIN only if the token shows no such key without one.
pub fn public_key(uri: &Path, login: Login) -> Result<PublicKey> {
    with_token(uri, login, Access::Read, |token| {
        let shows_one =
            || token.find(ObjectClass::PUBLIC_KEY, &token.names()).map(|keys| !keys.is_empty());
        if !shows_one()? {
            token.log_in(login)?;
        }
        match shows_one()? {
            true => token.read_public(token.find_key(ObjectClass::PUBLIC_KEY)?),
            false => token.public_half(token.find_key(ObjectClass::PRIVATE_KEY)?, login),
        }
    })
}

/// Has a token make a key pair, under the label that the URI gives as `object`.
pub fn generate(algorithm: Algorithm, uri: &Path, login: Login) -> Result<PublicKey> {
    with_token(uri, login, Access::Write, |token| {
        token.log_in(login)?;
        token.generate(algorithm)
    })
}

/// A private key object, with a session that is logged in. Its signatures are not yet verified.
pub struct TokenKey {
    token: Mutex<Token>,
    key: ObjectHandle,
    pin_file: Option<PathBuf>,
    /// Only for a key that wants it with each signature.
    pin: Option<Pin>,
    allow_final_try: bool,
}

impl TokenKey {
    pub fn open(uri: &Path, login: Login) -> Result<(Self, PublicKey)> {
        with_token(uri, login, Access::Read, |token| {
            let accepted = token.log_in(login)?;
            let key = token.find_key(ObjectClass::PRIVATE_KEY)?;
            let public = token.public_half(key, login)?;
            let pin = match (token.attribute(key, AttributeType::AlwaysAuthenticate)?, accepted) {
                (Some(Attribute::AlwaysAuthenticate(true)), None) => token.pin(login, true)?,
                (Some(Attribute::AlwaysAuthenticate(true)), accepted) => accepted,
                _ => None,
            };
            let (pin_file, allow_final_try) = (token.uri.path("pin-source"), login.allow_final_try);
            Ok((Self { token: token.into(), key, pin_file, pin, allow_final_try }, public))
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
                Token,
                "PKCS #11 cannot ask for a deterministic ECDSA signature\nLeave out --deterministic, or use a key file or an RSA key."
            ),
            PublicKey::EcdsaP256(_) => self.sign(&Mechanism::Ecdsa, digest),
            _ => {
                let digest_info = [&rsa::Pkcs1v15Sign::new::<Sha256>().prefix, digest].concat();
                self.sign(&Mechanism::RsaPkcs, &digest_info)
            }
        }
    }

    pub fn sign_second(
        &self,
        scheme: &dyn Scheme,
        subject: Subject,
        deterministic: bool,
    ) -> Result<Vec<u8>> {
        let Some(set) = cairn_schemes::slh::set(scheme) else {
            bail!(Token, "PKCS #11 has no name for {}", scheme.name())
        };
        slh::sign(set, subject, deterministic, |mechanism, data| self.sign(mechanism, data))
    }

    fn sign(&self, mechanism: &Mechanism, data: &[u8]) -> Result<Vec<u8>> {
        let token = self.token.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(pin) = &self.pin else {
            let signature = token.session.sign(mechanism, self.key, data);
            return signature.map_err(|error| failure(mechanism, error));
        };
        if matches!(pin, Pin::Known(_)) && !self.allow_final_try {
            token.refuse_final_try()?;
        }
        token.sign_with_pin(mechanism, self.key, data, pin)
    }
}
