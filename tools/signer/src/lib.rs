//! Keys, images and devices for Cairn's ROM: the library under the `cairn` command.

#![forbid(unsafe_code)]

pub mod blob;
pub mod cli;
mod device;
mod diagnosis;
mod domain;
mod error;
mod extension;
pub mod files;
mod firmware;
mod flash;
pub mod hjson;
mod image;
mod key_set;
mod keys;
mod manifest;
mod spec;
mod verdict;
mod verify;

pub use device::{
    Chip, Device, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle,
};
pub use domain::Domain;
pub use error::{Error, Result};
pub use firmware::Firmware;
pub use flash::{Flash, Slot};
pub use image::{Built, Image, Summary, sign};
pub use key_set::KeySet;
pub use keys::{Algorithm, PrivateKey, PublicKey};
pub use slh_dsa;
pub use spec::Spec;
pub use verdict::Verdict;
pub use verify::verify;
