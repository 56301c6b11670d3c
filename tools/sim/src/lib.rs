//! Cairn's SoC, Verilated: the library under the `cairn-sim` command.
//!
//! Every call builds a chip of its own, so any number of threads may simulate at once.

mod boot;
mod model;
mod options;
mod recordings;
mod run;
mod serial;
mod sigverify;
mod simulation;

pub use boot::{Boot, boot, boot_watched};
pub use cairn_memories::{Memories, Rom};
pub use options::{Options, Watch};
#[doc(hidden)]
pub use recordings::Recordings;
pub use run::{Access, End, Phase, Run};
pub use sigverify::{Job, MAX_JOB_BYTES, Verification, sigverify, sigverify_watched};
