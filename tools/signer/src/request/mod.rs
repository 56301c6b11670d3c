//! Offline signing: an image that waits for signatures made elsewhere.

mod attach;
mod cause;
mod folder;
mod instructions;
mod signature;
mod unsigned;

pub use attach::Attached;
pub use unsigned::Request;
