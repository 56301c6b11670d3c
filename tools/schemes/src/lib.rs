//! The second signature of an image. The rest of the host code reaches it only through [`Scheme`].
//!
//! Another scheme needs a module that implements that trait, and a row in `table.rs`.

#![forbid(unsafe_code)]

mod domain;
mod scheme;
pub mod slh;
mod table;

pub use domain::Domain;
pub use scheme::{MAX_SIGNATURE_BYTES, NewKey, Scheme, SecondKey, Signing, Subject};
pub use slh_dsa::Resources;
pub use table::{all, by_otp_config};
