//! The `iss` engine: a ROM's binary on an instruction-set simulator, over the device model. It can
//! inject a fault and follow the bytes that an attacker chose, or go on to run the firmware.
//! [`target`] runs another bootloader, on a board that its user describes.

#![forbid(unsafe_code)]

mod arithmetic;
mod block;
mod bus;
mod chip_runs;
mod code;
mod compressed;
pub mod csr;
mod decode;
mod device_taint;
mod ending;
mod execute;
mod fault;
mod injection;
mod injector;
mod instruction;
mod lanes;
mod leap;
mod machine;
pub mod pmp;
mod processor;
mod program;
mod propagation;
mod pruning;
mod quick;
mod recorder;
mod recording;
mod regions;
mod rejoin;
mod runner;
mod steering;
mod step;
mod stored_code;
mod taint;
mod tap;
pub mod target;
mod tracking;
mod usage;
mod walk;

pub use cairn_memories::SecondStage;
pub use chip_runs::{boot, on_chip};
pub use ending::{End, Ending, Seen, Start, Verdict};
pub use fault::{Change, DataGlitch, Edit, Effect, Fault, FetchGlitch, Wire};
pub use injection::{Iss, Sequel};
pub use program::Program;
pub use runner::{DeviceAccess, Pause, Runner};
pub use steering::{Baseline, Event, Steering};
pub use step::{Access, Step, Steps, Tracer};
