//! Fault campaigns on Cairn's ROM and RTL: the library under the `cairn-fault` command.

mod acceptable;
mod campaign;
mod ending;
mod fault;
mod format;
mod iss;
mod oracle;
mod outcome;
mod pmp;
mod program;
mod replay;
mod report;
mod rtl;
mod scenario;
mod settings;
mod space;
mod steering;
mod subject;
mod timeline;

pub use campaign::{Campaign, Progress, Results, Shard, merge};
pub use fault::Model;
pub use outcome::{Kind, Outcome};
pub use program::Program;
pub use replay::{Replay, Steered, replay};
pub use scenario::{BUILT_IN, BuiltIn, Scenario};
pub use settings::{Engine, Settings, TieOff};

#[cfg(test)]
mod agreement;
#[cfg(test)]
mod first_rom;
