//! Fault campaigns on Cairn's ROM and RTL: the library under the `cairn-fault` command.

mod acceptable;
mod campaign;
mod format;
mod model;
mod oracle;
mod outcome;
mod replay;
mod report;
mod rtl;
mod scenario;
mod settings;
mod space;
mod subject;
mod timeline;

pub use cairn_iss::{Program, SecondStage};
pub use campaign::{Campaign, Progress, Results, Shard, merge};
pub use model::Model;
pub use outcome::{Kind, Outcome};
pub use replay::{Replay, Steered, replay};
pub use scenario::{BUILT_IN, BuiltIn, Scenario};
pub use settings::{Engine, Settings, TieOff};

#[cfg(test)]
mod agreement;
#[cfg(test)]
mod first_rom;
