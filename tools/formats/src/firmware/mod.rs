//! Firmware, from ELF, Intel HEX or a raw binary.

mod contents;
mod elf;
mod read;

pub use contents::Firmware;
