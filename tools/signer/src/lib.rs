//! Keys, images and devices for Cairn's ROM: the library under the `cairn` command.

#![forbid(unsafe_code)]

pub mod cli;
mod device;
mod domain;
mod error;
pub mod files;
mod flash;
mod hjson;
mod keys;
mod verdict;

pub use device::{
    Chip, Device, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle,
};
pub use domain::Domain;
pub use error::{Error, Result};
pub use flash::{Flash, Slot};
pub use keys::{Algorithm, PrivateKey, PublicKey};
pub use slh_dsa;
pub use verdict::Verdict;
