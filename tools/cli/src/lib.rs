//! What Cairn's commands share: `--json`, the form of an error, and the exit statuses.

#![forbid(unsafe_code)]

mod manual;
mod report;
mod run;

pub use report::{Report, Status, warn};
pub use run::run;
