//! Every scheme, in each of its parameter sets.

use crate::{Domain, Scheme, slh};

const TABLE: &[fn() -> Vec<&'static dyn Scheme>] = &[slh::schemes];

pub fn all() -> impl Iterator<Item = &'static dyn Scheme> {
    TABLE.iter().flat_map(|schemes| schemes())
}

/// What the config word of a key slot in OTP selects.
pub fn by_otp_config(word: u32) -> Option<(&'static dyn Scheme, Domain)> {
    let mut pairs = all().flat_map(|scheme| [(scheme, Domain::Pure), (scheme, Domain::Prehash)]);
    pairs.find(|(scheme, domain)| scheme.otp_config(*domain) == Ok(word))
}
