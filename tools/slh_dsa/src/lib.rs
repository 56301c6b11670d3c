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

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod accelerator;
mod address;
mod bits;
mod builder;
mod fors;
mod hash;
mod hypertree;
mod kernels;
mod keys;
mod lanes;
mod merkle;
mod message;
mod message_hash;
mod params;
mod sign;
mod subtree;
mod top_tree;
mod traits;
mod verify;
mod work;
mod wots;

pub use accelerator::{Accelerator, Recovery, Subtree, Subtrees, TreeKind};
pub use kernels::Kernel;
pub use keys::{SigningKey, VerifyingKey};
pub use message::{MAX_CONTEXT_BYTES, Message, PreHash};
pub use params::{HashFamily, ParameterSet};
pub use sign::{Randomness, SignOptions};
pub use signature;
pub use top_tree::TopTree;
pub use traits::Signature;
pub use verify::{Signed, verify_bulk};
pub use work::{Progress, Resources};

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
    /// The random number generator gave no bytes.
    #[error("the random number generator failed: {0}")]
    Randomness(String),
    /// [`Resources::cancel`] was set.
    #[error("the work was cancelled")]
    Cancelled,
    /// Two computations of one node differ, or a new signature does not verify.
    #[error("this computer made an error while signing, so the signature was withheld")]
    Fault,
    /// The secret seed does not lead to PK.root.
    #[error(
        "the private key does not give its own public key: it is damaged, or this computer made an error"
    )]
    DamagedKey,
    /// A [`TopTree`] is not this key's. [`SigningKey::top_tree`] builds it again.
    #[error("the cache cannot be used: {0}")]
    BadCache(&'static str),
    /// The [`Accelerator`] failed, or gave an answer of the wrong size.
    #[error("the accelerator failed: {0}")]
    Accelerator(String),
    /// The operating system gave no threads.
    #[error("threads could not be started: {0}")]
    Threads(String),
}

fn check_length(what: &'static str, bytes: &[u8], expected: usize) -> Result<(), Error> {
    match bytes.len() {
        found if found == expected => Ok(()),
        found => Err(Error::Length { what, found, expected }),
    }
}
