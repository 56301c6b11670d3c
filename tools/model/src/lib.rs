//! The devices, at the level of their registers. Every command completes at once, and `None` is a
//! bus error. Tests hold each part against the RTL.
//!
//! [`boot`] runs the ROM's own C code over them.

/// The offset of a register in one of the generated register maps.
macro_rules! offset {
    ($map:ident, $register:ident) => {
        std::mem::offset_of!(rom_sys::bindings::$map, $register) as u32
    };
}

mod bignum;
mod blank_memo;
mod boot;
mod chain_memo;
mod chip;
mod devices;
mod fifo;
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
mod peripherals;
mod plic;
mod second_stage;
mod sha256_memo;
mod sha2_unit;
mod timer;
mod uart;

pub use bignum::Bignum;
pub use boot::{Entry, Outcome, Transfer, boot, boot_probed};
pub use chip::Chip;
pub use devices::{Devices, Stop};
pub use gate::Gate;
pub use guards::{Guard, Guards};
pub use hash::Hash;
pub use hash_fetch::FetchPort;
pub use image::Image;
pub use initiators::{Flips, Initiator};
pub use monitor::{Calls, Class, Monitor, Retired};
pub use peripherals::{EXTERNAL_INTERRUPT, SOFTWARE_INTERRUPT, TIMER_INTERRUPT};
pub use second_stage::second_stage_settings;
