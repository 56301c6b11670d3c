//! What Cairn's commands share: `--json`, the form of an error, and the exit statuses.

#![forbid(unsafe_code)]

mod key_text;
mod manual;
mod report;
mod run;
mod secrets;
mod usage;

pub use report::{Report, Status, warn};
pub use run::run;
