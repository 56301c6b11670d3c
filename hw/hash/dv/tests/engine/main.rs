//! The RTL against the `sha2` and `shake` crates and FIPS 205's definitions. The bench holds the
//! model to both builds of the RTL throughout.

mod control;
mod faults;
mod nodes;
mod stream;
mod support;
