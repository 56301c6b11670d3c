//! Keys in a PKCS #11 token.

#![deny(unsafe_code)]

mod finish_signature;
mod key;
mod key_pair;
mod login;
mod module;
mod public_half;
mod slh;
mod token;

pub use key::{TokenKey, generate, public_key};
pub use login::{Login, PinRecipients};
