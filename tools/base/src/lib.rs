//! What every host crate stands on: errors, secrets, signals, and plain files.

#![forbid(unsafe_code)]

mod error;
pub mod files;
pub mod interrupt;
mod printable;
mod secret;
mod staged;

pub use error::{Error, ErrorKind, OfKind, Result};
pub use printable::{acts_on_terminal, printable};
pub use secret::{ExposeSecret, Secret, holds_pin, secret, without_pin};
pub use staged::Staged;
