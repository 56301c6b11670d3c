//! Files that give a memory its contents: raw bytes, Intel HEX and VMEM.

mod chunks;
mod encoding;
pub(crate) mod intel_hex;
mod vmem;

pub(crate) use chunks::{Chunk, join};
pub use encoding::Encoding;
pub(crate) use encoding::{Contents, MAX_FILE_BYTES};
