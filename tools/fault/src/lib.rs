//! Fault campaigns on Cairn's ROM and RTL, or on another bootloader: the library under the `cairn-fault` command.

mod acceptable;
mod campaign;
mod diff;
mod engine;
mod findings;
mod format;
mod lines;
mod listing;
mod model;
mod offers;
mod oracle;
mod origin;
mod outcome;
mod pairs;
mod region;
mod replay;
mod report;
mod rtl;
mod scenario;
mod settings;
mod space;
mod subject;
mod system;
mod target;

pub use cairn_iss::{Program, SecondStage};
pub use campaign::{Campaign, Progress, Request, Results, Shard, merge, merge_listing};
pub use diff::{Diff, Kept, diff};
pub use engine::Engine;
pub use findings::{Finding, Place};
pub use listing::SourceLine;
pub use model::Model;
pub use outcome::{Kind, Outcome};
pub use replay::{Replay, Steered, replay};
pub use scenario::{BUILT_IN, BuiltIn, Scenario};
pub use settings::{Settings, TieOff};
pub use target::Target;

#[cfg(test)]
mod agreement;
#[cfg(test)]
mod first_rom;
