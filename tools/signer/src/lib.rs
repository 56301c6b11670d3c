//! Keys, images and devices for Cairn's ROM: the library under the `cairn` command.
//!
//! This signs some firmware, and asks the ROM's own code whether a device would boot it:
//!
//! ```
//! use cairn::{Device, DeviceConfig, DeviceKey, Domain, Firmware, Flash, KeySet, PrivateKey, Spec};
//!
//! let ecdsa = PrivateKey::generate("ecdsa-p256".parse()?)?;
//! let slh_dsa = PrivateKey::generate("slh-dsa-sha2-128s".parse()?)?;
//! let mut config = DeviceConfig::default();
//! config.keys = vec![DeviceKey::new(ecdsa.public_key()), DeviceKey::new(slh_dsa.public_key())];
//!
//! let firmware = Firmware::from_bytes(&[0x6f, 0, 0, 0])?;
//! let keys = KeySet::new([ecdsa, slh_dsa])?;
//! let image = cairn::sign(&firmware, &Spec::default(), &keys, Domain::Pure)?.image;
//! let flash = Flash::new(image.bytes(), &[])?;
//! assert!(cairn::verify(&flash, &Device::new(&config)?).booted);
//!
//! config.min_security_version = 1;
//! assert!(!cairn::verify(&flash, &Device::new(&config)?).booted);
//! # Ok::<(), cairn::Error>(())
//! ```
//!
//! [`KeySet::open`] takes encrypted key files and PKCS #11 URIs, and a [`Request`] is for keys that
//! are kept elsewhere.

#![forbid(unsafe_code)]

pub mod blob;
pub mod cli;
mod compute;
mod counter;
mod credentials;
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
mod keygen;
mod keys;
mod manifest;
pub mod pkcs11;
mod request;
mod signer;
mod spec;
mod tree_cache;
mod verdict;
mod verify;

pub use compute::Compute;
pub use credentials::Credentials;
pub use device::{
    Chip, Device, DeviceConfig, DeviceKey, ErrorReporting, KeyState, KeyType, LifeCycle, spx_config,
};
pub use domain::Domain;
pub use error::{Error, Result};
pub use firmware::Firmware;
pub use flash::{Flash, Slot};
pub use image::{Built, Image, Summary, sign};
pub use key_set::KeySet;
pub use keygen::generate_files;
pub use keys::{Algorithm, PrivateKey, PublicKey};
pub use request::{Attached, Request};
pub use signer::Signer;
pub use slh_dsa;
pub use spec::Spec;
pub use verdict::Verdict;
pub use verify::verify;
