//! SLH-DSA, the stateless hash-based signature of FIPS 205, in all twelve parameter sets.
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
//! Key generation and signing run on the caller's rayon pool, and give the same bytes on any
//! number of threads. Algorithm, section and table numbers are those of the standard.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod address;
mod bits;
mod fors;
mod hash;
mod hypertree;
mod keys;
mod merkle;
mod message;
mod params;
mod scheme;
mod wots;

pub use keys::{SigningKey, VerifyingKey};
pub use message::{MAX_CONTEXT_BYTES, Message, PreHash};
pub use params::{HashFamily, ParameterSet};

/// Why an operation failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A key, seed, digest or signature has the wrong size.
    #[error("the {what} is {found} bytes long, and should be {expected}")]
    Length {
        /// Which input.
        what: &'static str,
        /// Its size in bytes.
        found: usize,
        /// The size that it must have.
        expected: usize,
    },
    /// The context string does not fit its one-byte length field.
    #[error("the context is {0} bytes long, and the limit is {MAX_CONTEXT_BYTES}")]
    ContextTooLong(usize),
    /// The signature has the right size, and does not lead to the key's root.
    #[error("the signature does not match the key and the message")]
    BadSignature,
    /// The operating system gave no random bytes.
    #[error("the system's random number generator failed: {0}")]
    Randomness(String),
}

fn check_length(what: &'static str, bytes: &[u8], expected: usize) -> Result<(), Error> {
    match bytes.len() {
        found if found == expected => Ok(()),
        found => Err(Error::Length { what, found, expected }),
    }
}
