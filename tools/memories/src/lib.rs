//! What the chip's memories hold at reset, for either simulator. The shipped ROM is built in.

#![forbid(unsafe_code)]

mod memories;
mod rom;
mod symbols;

pub use memories::Memories;
pub use rom::Rom;
pub use symbols::Symbols;
