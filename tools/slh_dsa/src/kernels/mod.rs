//! The many-lane hash functions, for each instruction set. All of the crate's `unsafe` is here.
//!
//! `sha2`, `sha2_rounds` and `keccak` are written once, over [`vector::Vector`]. They branch and
//! index only on lengths and lane numbers, never on a value that is hashed.

#![allow(unsafe_code)]

mod call;
mod keccak;
mod kernel;
mod sha2;
mod sha2_rounds;
mod suite;
mod vector;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod x86;

#[cfg(test)]
mod tests;

pub(crate) use call::{Call, Seed};
pub use kernel::Kernel;
pub(crate) use suite::{Chain, Choice, Hash};
