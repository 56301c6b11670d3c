//! SLH-DSA, the stateless hash-based signature of FIPS 205, in its twelve parameter sets and
//! eight with a cap on signatures.
//!
//! ```
//! use slh_dsa::{Message, ParameterSet, SigningKey};
//!
//! let key = SigningKey::generate(ParameterSet::SHA2_128F)?;
//! let message = Message::pure(b"firmware", b"context")?;
//! let signature = key.sign_hedged(&message)?;
//! key.verifying_key().verify(&message, &signature)?;
//! # Ok::<(), slh_dsa::Error>(())
//! ```
//!
//! Long work runs on the caller's rayon pool unless its [`Resources`] say otherwise, and gives the
//! same bytes wherever it runs. Algorithm, section and table numbers are those of the standard.
//!
//! Without the default feature `std` the crate only verifies, with the portable kernel. It still
//! needs `alloc`.

#![cfg_attr(not(feature = "std"), no_std)]
// The algorithms' files keep signing beside verification, as the standard does.
#![cfg_attr(not(feature = "std"), allow(dead_code))]
#![deny(unsafe_code)]
#![warn(missing_docs)]

extern crate alloc;

mod accelerator;
mod address;
mod bits;
mod error;
mod fors;
mod hash;
mod hypertree;
mod kernels;
mod lanes;
mod merkle;
mod message;
mod message_hash;
mod params;
#[cfg(feature = "std")]
mod threaded;
mod traits;
mod verify;
mod verifying_key;
mod wots;

pub use accelerator::{Accelerator, Recovery, Subtree, Subtrees, TreeKind};
pub use error::Error;
use error::check_length;
pub use kernels::Kernel;
pub use message::{Message, PreHash};
pub use params::{HashFamily, MAX_CONTEXT_BYTES, ParameterSet};
pub use signature;
#[cfg(feature = "std")]
pub use threaded::{
    Progress, Randomness, Resources, SignOptions, SigningKey, TopTree, verify_bulk,
};
pub use traits::Signature;
pub use verify::Signed;
pub use verifying_key::VerifyingKey;
