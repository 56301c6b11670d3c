//! Images, devices and the plain policy, for the whole-system tests and the fuzz targets. They are
//! built without the signer, so that they can be wrong and so that each is a check on the other.

mod device;
mod generate;
mod image;
mod keys;
mod policy;
mod quick_slh;

pub use device::Device;
pub use generate::Case;
pub use image::{Domain, Image, flash};
pub use keys::{Classical, Holder, RSA, rsa_slot_words, slh, words};
pub use policy::{Verdict, verdict as policy_verdict};
pub use rom_sys::Slot;

/// The bus address of one of the hash engine's registers.
#[macro_export]
macro_rules! hash_register {
    ($name:ident) => {
        rom_sys::bindings::kHashBase + std::mem::offset_of!(rom_sys::bindings::hash_t, $name) as u32
    };
}
