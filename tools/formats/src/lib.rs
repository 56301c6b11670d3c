//! What Cairn reads and writes: firmware, specs, images, flash, device files, OTP and public keys.
//!
//! Nothing here uses a private key, a terminal, a token or a GPU. `cairn` re-exports most of these
//! types, so a method that only Cairn's other crates need is hidden from the documentation.

#![forbid(unsafe_code)]

pub mod algorithm;
pub mod armour;
mod base_address;
pub mod counter;
pub mod device;
pub mod extension;
pub mod file_type;
mod firmware;
mod flash;
pub mod foreign_key;
pub mod hjson;
mod image;
mod inspect;
pub mod key_file;
pub mod manifest;
mod memory_file;
mod open;
pub mod public_key;
mod slot;
mod spec;
mod summary;
pub mod uri;
pub mod user_files;

pub use algorithm::Algorithm;
pub use device::{
    Chip, Device, DeviceConfig, DeviceKey, ErrorReporting, FuseChange, FusePlan, KeyState, KeyType,
    LifeCycle,
};
pub use firmware::Firmware;
pub use flash::{Flash, ImageOrFlash, Placed};
pub use image::{Built, Image};
pub use memory_file::Encoding;
pub use open::{OpenWith, PublicHalf};
pub use public_key::PublicKey;
pub use slot::{ERASED, Slot};
pub use spec::Spec;
pub use summary::Summary;
