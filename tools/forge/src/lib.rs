//! Images and devices, right and wrong, for fault campaigns and tests. They are built without the
//! signer, so that they can be wrong and so that each is a check on the other.
//!
//! Every key here comes from a public seed, and protects nothing.

mod device;
mod image;
mod keys;
mod quick_key;
mod quick_slh;
mod slh_hash;

pub use device::Device;
pub use image::{Domain, Image, SLOT_BYTES, Signed, flash};
pub use keys::{Classical, Holder, RSA, rsa_slot_words, slh, slh_of, stored, words};
pub use quick_key::QuickKey;
pub use quick_slh::QuickSlh;
pub use slh_dsa::ParameterSet;
