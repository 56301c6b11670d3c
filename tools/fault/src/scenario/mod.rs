//! Scenarios, built in or from a file.

mod alterations;
mod built_in;
mod contents;
mod forgeries;
mod ladder;
mod other_sets;
mod two_stages;

pub use built_in::{BUILT_IN, BuiltIn};
pub use contents::Scenario;
