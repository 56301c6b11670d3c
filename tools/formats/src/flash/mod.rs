//! Flash: two slots, each with a first stage and perhaps an owner stage.

mod assemble;
mod contents;
mod file;

pub use contents::{Flash, Placed};
pub use file::ImageOrFlash;
