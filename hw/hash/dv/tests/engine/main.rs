//! The RTL against the `sha2` and `shake` crates and FIPS 205's definitions. The bench holds the
//! model to the RTL throughout.

mod control;
mod nodes;
mod stream;
mod support;
