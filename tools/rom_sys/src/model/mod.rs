//! The devices, at the level of their registers. Every command completes at once, and `None` is a
//! bus error. Tests hold each part against the RTL.

/// The offset of a register in one of the generated register maps.
macro_rules! offset {
    ($map:ident, $register:ident) => {
        std::mem::offset_of!(crate::bindings::$map, $register) as u32
    };
}

mod bignum;
mod chain_memo;
mod chip;
mod gate;
mod guards;
mod hash;
mod hash_fetch;
mod hash_unit;
mod image;
mod image_commands;
mod image_wots;
mod initiators;
mod keccak_unit;
mod memories;
mod monitor;
mod sha256_memo;
mod sha2_unit;

pub use bignum::Bignum;
pub use chip::{Chip, Devices, Stop};
pub use gate::Gate;
pub use guards::{Guard, Guards};
pub use hash::Hash;
pub use hash_fetch::FetchPort;
pub use image::Image;
pub use initiators::{Flips, Initiator};
pub use memories::Otp;
pub use monitor::{Calls, Class, Monitor, Retired};
