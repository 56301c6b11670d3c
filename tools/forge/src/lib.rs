//! Images and devices, right and wrong, for fault campaigns and tests. They are built without the
//! signer, so that they can be wrong and so that each is a check on the other.
//!
//! Every key here comes from a public seed, and protects nothing.

mod device;
mod image;
mod keys;
mod quick_slh;

pub use device::Device;
pub use image::{Domain, Image, SLOT_BYTES, Signed, flash};
pub use keys::{Classical, Holder, RSA, rsa_slot_words, slh, stored, words};
pub use quick_slh::QuickSlh;
