//! Generated cases and the plain policy, for the whole-system tests and the fuzz targets.

mod generate;
mod policy;

pub use cairn_forge::*;
pub use generate::Case;
pub use policy::{Verdict, verdict as policy_verdict};
pub use rom_sys::Slot;

/// The bus address of one of the hash engine's registers.
#[macro_export]
macro_rules! hash_register {
    ($name:ident) => {
        rom_sys::bindings::kHashBase + std::mem::offset_of!(rom_sys::bindings::hash_t, $name) as u32
    };
}
