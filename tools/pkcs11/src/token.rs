//! A session with the one token that a URI names.

use cairn_base::{Error, ErrorKind, ExposeSecret, Result, bail};
use cairn_formats::uri::Uri;
use cryptoki::context::Pkcs11;
use cryptoki::error::{Error::Pkcs11 as Returned, RvError};
use cryptoki::mechanism::Mechanism;
use cryptoki::object::{Attribute, AttributeType, ObjectClass, ObjectHandle};
use cryptoki::session::{Session, SessionState, UserType};
use cryptoki::slot::{Slot, TokenInfo};
use cryptoki::types::RawAuthPin;

use crate::finish_signature::finish_signature;
use crate::login::{Login, Pin, TokenId, final_try_refusal};
use crate::module::Module;

/// How many names an error lists.
const MAX_LISTED: usize = 8;

pub(crate) enum Access {
    Read,
    Write,
}

pub(crate) struct Token {
    // Fields drop in order, and the session must close before its module does.
    pub session: Session,
    module: Module,
    slot: Slot,
    info: TokenInfo,
    pub uri: Uri,
}

impl Token {
    pub fn open(uri: Uri, login: Login, access: Access) -> Result<Self> {
        let module = Module::load(&uri, login)?;
        let (slot, info) = find_token(&module.library, &uri)?;
        let session = match access {
            Access::Read => module.library.open_ro_session(slot)?,
            Access::Write => module.library.open_rw_session(slot)?,
        };
        Ok(Self { session, module, slot, info, uri })
    }

    /// One login serves every session with a token, so a second key in it needs no PIN. Returns
    /// the PIN, if one was used.
    pub fn log_in(&self, login: Login) -> Result<Option<Pin>> {
        let state = self.session.get_session_info()?.session_state();
        if matches!(state, SessionState::RoUser | SessionState::RwUser) {
            return Ok(None);
        }
        let pin = self.pin(login, self.info.login_required())?;
        pin.iter().try_for_each(|pin| self.present(UserType::User, pin))?;
        Ok(pin)
    }

    pub fn pin(&self, login: Login, is_needed: bool) -> Result<Option<Pin>> {
        let module = self.module.path.canonicalize().unwrap_or_else(|_| self.module.path.clone());
        let id = TokenId { module, slot: self.slot, serial: self.info.serial_number().into() };
        login.pin(&self.uri, &id, &self.info, is_needed)
    }

    /// A PIN that is kept is tried again with each signature, when the token may have fewer tries left.
    pub fn refuse_final_try(&self) -> Result<()> {
        if self.module.library.get_token_info(self.slot)?.user_pin_final_try() {
            bail!(Credentials, "{}", final_try_refusal(self.info.label()));
        }
        Ok(())
    }

    /// For a key with CKA_ALWAYS_AUTHENTICATE, which wants its PIN inside each signature.
    pub fn sign_with_pin(
        &self,
        mechanism: &Mechanism,
        key: ObjectHandle,
        data: &[u8],
        pin: &Pin,
    ) -> Result<Vec<u8>> {
        self.session.sign_init(mechanism, key).map_err(|error| failure(mechanism, error))?;
        let accepted = self.present(UserType::ContextSpecific, pin);
        // This ends the operation even after a wrong PIN, so that the session can start another.
        let signature = finish_signature(&self.module.path, &self.session, data);
        accepted.and(signature.map_err(|error| failure(mechanism, error)))
    }

    fn present(&self, user: UserType, pin: &Pin) -> Result<()> {
        let label = self.info.label();
        let result = match pin {
            Pin::OnPad => self.session.login(user, None),
            Pin::Known(pin) if pin.expose_secret().is_empty() => {
                bail!(Credentials, "the PIN is empty, and was not tried")
            }
            Pin::Known(pin) => self
                .session
                .login_with_raw(user, &RawAuthPin::new(pin.expose_secret().clone().into())),
        };
        match result {
            Err(Returned(
                RvError::PinIncorrect | RvError::PinInvalid | RvError::PinLenRange,
                _,
            )) => {
                bail!(
                    Credentials,
                    "the PIN is wrong for the token {label:?}\nA token may lock after a few wrong PINs."
                )
            }
            Err(Returned(RvError::PinLocked, _)) => {
                bail!(
                    Token,
                    "the token {label:?} is locked\nIts security officer can set a new PIN."
                )
            }
            Err(Returned(RvError::UserAlreadyLoggedIn, _)) => Ok(()),
            other => Ok(other?),
        }
    }

    /// The label and the id that the URI gives.
    pub fn names(&self) -> Vec<Attribute> {
        let label = self.uri.get("object").map(|label| Attribute::Label(label.into()));
        label.into_iter().chain(self.uri.get("id").map(|id| Attribute::Id(id.into()))).collect()
    }

    pub fn find(&self, class: ObjectClass, template: &[Attribute]) -> Result<Vec<ObjectHandle>> {
        Ok(self.session.find_objects(&[&[Attribute::Class(class)], template].concat())?)
    }

    /// The one object of this class that the URI names.
    pub fn find_key(&self, class: ObjectClass) -> Result<ObjectHandle> {
        let token = self.info.label();
        match self.find(class, &self.names())?[..] {
            [key] => Ok(key),
            [] => {
                let keys = self.describe(&self.find(class, &[])?)?;
                bail!(Token, "the token {token:?} has no such key\nIts keys: {keys}.")
            }
            ref keys => bail!(
                Token,
                "{} keys in the token {token:?} match\nChoose among {}.",
                keys.len(),
                self.describe(keys)?
            ),
        }
    }

    /// `None` if the object does not have it, or will not show it.
    pub fn attribute(
        &self,
        object: ObjectHandle,
        kind: AttributeType,
    ) -> Result<Option<Attribute>> {
        Ok(self.session.get_attributes(object, &[kind])?.pop())
    }

    /// An attribute that is a string of bytes. It is empty if the object does not have it.
    pub fn bytes(&self, object: ObjectHandle, kind: AttributeType) -> Result<Vec<u8>> {
        use Attribute::*;
        Ok(match self.attribute(object, kind)? {
            Some(
                Label(bytes)
                | Id(bytes)
                | EcParams(bytes)
                | EcPoint(bytes)
                | Modulus(bytes)
                | PublicExponent(bytes)
                | Value(bytes)
                | PublicKeyInfo(bytes),
            ) => bytes,
            _ => Vec::new(),
        })
    }

    fn describe(&self, keys: &[ObjectHandle]) -> Result<String> {
        let describe = |&key: &ObjectHandle| {
            let (label, id) =
                (self.bytes(key, AttributeType::Label)?, self.bytes(key, AttributeType::Id)?);
            let id: String = id.iter().map(|byte| format!("%{byte:02X}")).collect();
            Ok(format!("object={};id={id}", escape(&label)))
        };
        Ok(list(keys.iter().take(MAX_LISTED + 1).map(describe).collect::<Result<_>>()?))
    }
}

/// A PIN goes to one token only, so a URI that fits several is an error.
fn find_token(library: &Pkcs11, uri: &Uri) -> Result<(Slot, TokenInfo)> {
    let about = library.get_library_info()?;
    let version = about.library_version();
    let library_fits = uri.allows("library-manufacturer", about.manufacturer_id())
        && uri.allows("library-description", about.library_description())
        && (uri.allows("library-version", &format!("{}.{}", version.major(), version.minor()))
            || version.minor() == 0 && uri.allows("library-version", &version.major().to_string()));

    let (mut fitting, mut others, mut unreadable) = (Vec::new(), Vec::new(), None);
    for slot in library.get_slots_with_token()? {
        let about =
            library.get_token_info(slot).and_then(|it| Ok((it, library.get_slot_info(slot)?)));
        let (token, reader) = match about {
            Ok((token, _)) if !token.token_initialized() => continue,
            Ok(about) => about,
            // A reader with someone else's card in it must not hide the token that is wanted.
            Err(error) => {
                if uri.allows("slot-id", &slot.id().to_string()) {
                    unreadable.get_or_insert((slot, Error::from(error)));
                }
                continue;
            }
        };
        let facts = [
            ("slot-id", &*slot.id().to_string()),
            ("slot-manufacturer", reader.manufacturer_id()),
            ("slot-description", reader.slot_description()),
            ("token", token.label()),
            ("manufacturer", token.manufacturer_id()),
            ("model", token.model()),
            ("serial", token.serial_number()),
        ];
        let fits = library_fits && facts.iter().all(|(name, actual)| uri.allows(name, actual));
        if fits { &mut fitting } else { &mut others }.push((slot, token));
    }

    let describe = |tokens: &[(Slot, TokenInfo)]| {
        let name = |(_, token): &(Slot, TokenInfo)| {
            let [label, serial] =
                [token.label(), token.serial_number()].map(str::as_bytes).map(escape);
            format!("token={label};serial={serial}")
        };
        list(tokens.iter().map(name).collect())
    };
    match fitting.len() {
        0 if let Some((slot, error)) = unreadable => {
            let message = format!(
                "the token in slot {slot} cannot be read: {error}\nThe module's other tokens: {}.",
                describe(&others)
            );
            Err(Error::of(ErrorKind::Token, message).with_source(error))
        }
        0 => bail!(Token, "no token matches\nThe module's tokens: {}.", describe(&others)),
        1 => Ok(fitting.remove(0)),
        count => bail!(Token, "{count} tokens match\nChoose among {}.", describe(&fitting)),
    }
}

pub(crate) fn failure(mechanism: &Mechanism, error: cryptoki::error::Error) -> Error {
    let name = mechanism.mechanism_type();
    let refusal = match error {
        Returned(RvError::MechanismInvalid, _) => {
            Error::of(ErrorKind::Token, format_args!("the token does not offer {name} here"))
        }
        Returned(RvError::KeyFunctionNotPermitted, _) => {
            Error::of(ErrorKind::Token, "the token does not let this key sign")
        }
        other => return Error::from(other).within(name),
    };
    refusal.with_source(error)
}

/// As it would be written in a URI.
fn escape(value: &[u8]) -> String {
    use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    percent_encode(value, RESERVED).to_string()
}

fn list(mut names: Vec<String>) -> String {
    if names.len() > MAX_LISTED {
        names.splice(MAX_LISTED.., ["and more".into()]);
    }
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
