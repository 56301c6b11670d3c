//! Keys in a PKCS #11 token.

#![forbid(unsafe_code)]

mod key;
mod key_pair;
mod login;
mod module;
mod slh;
mod token;

pub use key::{TokenKey, generate, public_key};
pub use login::Login;
