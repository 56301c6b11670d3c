//! What every host crate stands on: errors, secrets, and plain files.

#![forbid(unsafe_code)]

mod error;
pub mod files;
mod secret;

pub use error::{Error, ErrorKind, OfKind, Result};
pub use secret::{ExposeSecret, Secret, holds_pin, secret, without_pin};
