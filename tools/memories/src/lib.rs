//! What the chip's memories hold at reset, for either simulator. The shipped ROM and second
//! stage are built in.

#![forbid(unsafe_code)]

mod memories;
mod rom;
mod second_stage;
mod symbols;

pub use memories::Memories;
pub use rom::Rom;
pub use second_stage::SecondStage;
pub use symbols::{MAX_ELF_BYTES, Symbols, compiler, parse as parse_elf, source_name};
