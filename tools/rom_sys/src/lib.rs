//! Cairn's ROM on the host: its layouts, and its own C code over a model of the devices.

#[cfg(target_endian = "big")]
compile_error!("the ROM's layouts are little-endian");

/// The ROM's headers, by bindgen.
#[allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
pub mod bindings {
    include!("bindings.rs");
    pub use crate::first_release::*;
}
mod first_release;
mod host;
pub mod model;

pub use host::{Entry, Outcome, Slot, Transfer, boot, boot_probed};

/// The words that mark a classical OTP slot as holding an RSA key.
pub fn rsa_tag() -> [u32; 7] {
    // SAFETY: the C array is constant.
    unsafe { bindings::kOtpRsaTag }
}

/// The parameter set that an OTP config word selects, if the ROM verifies it.
pub fn slh_params(config: u32) -> Option<bindings::spx_params_t> {
    // SAFETY: the function returns null or a pointer into a constant table.
    unsafe { bindings::spx_params_find(config).as_ref().copied() }
}

/// Every parameter set of the ROM, in the order in which OTP numbers them.
pub fn slh_sets() -> &'static [bindings::spx_params_t] {
    // SAFETY: the function returns a constant table of this many rows.
    unsafe { std::slice::from_raw_parts(bindings::spx_params_table(), bindings::kSpxSets as usize) }
}
