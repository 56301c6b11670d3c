//! A testbench for the bignum engine: its Verilated RTL beside the register-level model.

mod bench;
mod job;
mod rtl;

pub use bench::Bench;
pub use job::{COMMAND, DIGEST, Job, KEY, Operation, RESULT, SIGNATURE, WINDOW_WORDS};
pub use rtl::{Access, Rtl, State};
