//! Cairn's SoC, Verilated or on the instruction simulator: the library under the `cairn-sim` command.
//!
//! Every call builds a chip of its own, so any number of threads may simulate at once.

mod boot;
mod gdb;
mod input;
mod iss;
mod log;
mod options;
mod recordings;
mod rtl;
mod run;
mod session;
mod sign;
mod sigverify;
mod simulation;
mod simulator;

pub use boot::{Boot, boot, boot_watched};
pub use cairn_memories::{Memories, Rom, Symbols};
pub use options::{Engine, Options, Progress, Signing, Watch};
#[doc(hidden)]
pub use recordings::Recordings;
pub use run::{Access, End, Exception, Phase, Place, Run};
pub use sign::{MAX_SIGNED_BYTES, Made, SignJob, keygen, sign};
pub use sigverify::{Job, MAX_JOB_BYTES, Verification, sigverify, sigverify_watched};
