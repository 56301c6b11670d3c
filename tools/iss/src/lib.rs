//! The `iss` engine: a ROM's binary on an instruction-set simulator, over the device model. It can
//! inject a fault and follow the bytes that an attacker chose, or go on to run the firmware.

#![forbid(unsafe_code)]

mod arithmetic;
mod block;
mod bus;
mod code;
mod compressed;
pub mod csr;
mod decode;
mod device_taint;
mod ending;
mod execute;
mod fault;
mod injection;
mod instruction;
mod leap;
mod machine;
pub mod pmp;
mod program;
mod propagation;
mod quick;
mod recording;
mod regions;
mod runner;
mod steering;
mod step;
mod stored_rom;
mod taint;
mod tap;
mod tracking;
mod usage;

pub use cairn_memories::SecondStage;
pub use ending::{End, Ending, Seen, Start};
pub use fault::{Change, Effect, Fault, Wire, nop_like};
pub use injection::{Iss, boot};
pub use program::Program;
pub use runner::{DeviceAccess, Pause, Runner};
pub use steering::{Baseline, Event, Steering};
pub use step::{Access, Step, Tracer};
