//! Whether a device boots what is in its flash, and if it does not, why.

#![forbid(unsafe_code)]

mod diagnosis;
mod earl_grey;
mod owner;
mod signatures;
mod slot_verdict;
mod verdict;
mod verify;

pub use owner::{OwnerVerdict, owner_offsets};
pub use signatures::{ImageSignatures, Signatures, verify_signatures};
pub use slot_verdict::SlotVerdict;
pub use verdict::Verdict;
pub use verify::{Examination, examine, verify};
