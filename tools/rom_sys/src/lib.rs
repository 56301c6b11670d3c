//! Cairn's ROM on the host: its layouts and its C code. `cairn_model` gives that code a bus.

#[cfg(target_endian = "big")]
compile_error!("the ROM's layouts are little-endian");

mod first_release;
#[allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]
#[rustfmt::skip]
mod generated;

/// The ROM's headers, by bindgen.
pub mod bindings {
    pub use crate::first_release::*;
    pub use crate::generated::*;
}

/// The contents of OTP.
pub type Otp = [u8; bindings::kOtpSizeBytes as usize];

/// One half of flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    A,
    B,
}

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
