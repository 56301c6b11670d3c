//! The signing engine's RTL alone, with no core: a driver for its registers, and a leakage test.

mod commands;
mod engine;
pub mod leakage;
mod rtl;
mod welch;

pub use commands::{Phase, Status, set_number};
pub use engine::{Engine, Flip, Hang, IDENTITY_WORDS, Snapshot};
pub use rtl::{Build, Register};
