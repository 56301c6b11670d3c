//! Whether a device boots what is in its flash, and if it does not, why.

#![forbid(unsafe_code)]

mod diagnosis;
mod verdict;
mod verify;

pub use verdict::Verdict;
pub use verify::verify;
