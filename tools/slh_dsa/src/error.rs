//! The crate's one error type.

use alloc::string::String;

use crate::MAX_CONTEXT_BYTES;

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
    /// `Resources::cancel` was set.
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
    /// A `TopTree` is not this key's. `SigningKey::top_tree` builds it again.
    #[error("the cache cannot be used: {0}")]
    BadCache(&'static str),
    /// The `Accelerator` failed, or gave an answer of the wrong size.
    #[error("the accelerator failed: {0}")]
    Accelerator(String),
    /// The operating system gave no threads.
    #[error("threads could not be started: {0}")]
    Threads(String),
}

pub(crate) fn check_length(what: &'static str, bytes: &[u8], expected: usize) -> Result<(), Error> {
    match bytes.len() {
        found if found == expected => Ok(()),
        found => Err(Error::Length { what, found, expected }),
    }
}
