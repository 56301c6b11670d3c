//! Private keys in files: making, reading and unlocking them, and signing with them.

#![forbid(unsafe_code)]

mod cache;
mod candidates;
mod counter;
mod decode;
mod encode;
mod encrypted;
pub mod first_line;
mod pair_files;
mod passphrase;
mod private_key;
pub mod secret_sources;
mod sign;
mod stored_key;

pub use pair_files::{PairFiles, write_key_pair};
pub use passphrase::Passphrases;
pub use private_key::PrivateKey;
pub use stored_key::Warn;
