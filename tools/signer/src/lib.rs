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
mod compute;
mod credentials;
mod image;
mod key_set;
mod keygen;
pub mod pkcs11;
mod request;
mod signature_text;
mod signer;

/// What Cairn's commands share: `--json`, the form of an error, and the exit statuses.
pub mod cli {
    pub use cairn_cli::{Report, Status, run, warn};
}

/// Reading within a limit, and writing all or nothing.
pub mod files {
    pub use cairn_formats::user_files::{Output, folder_of, read, write, write_folder};
    pub use cairn_keys::write_key_pair;
}

/// Hjson, read strictly: an error gives the line, the field and the nearest known name.
pub mod hjson {
    pub use cairn_formats::hjson::parse;
}

pub use cairn_base::{Error, ErrorKind, Result};
pub use cairn_formats::{
    Algorithm, Chip, Device, DeviceConfig, DeviceKey, Encoding, ErrorReporting, Firmware, Flash,
    FuseChange, FusePlan, KeyState, KeyType, LifeCycle, PublicKey, Slot, Spec, Summary,
};
pub use cairn_keys::PrivateKey;
pub use cairn_schemes::Domain;
pub use cairn_schemes::slh::spx_config;
#[doc(hidden)]
pub use cairn_verify::owner_offsets;
pub use cairn_verify::{
    Examination, ImageSignatures, OwnerVerdict, Signatures, SlotVerdict, Verdict, examine, verify,
    verify_signatures,
};
pub use compute::Compute;
pub use credentials::Credentials;
pub use image::{Built, Image, sign};
pub use key_set::KeySet;
pub use keygen::generate_files;
pub use request::{Attached, Request};
pub use signer::Signer;
pub use slh_dsa;
