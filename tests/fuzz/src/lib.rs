//! Fuzz targets: functions from bytes that panic, or trip a sanitizer, when a property fails.

mod fixtures;
mod sanitizer;
mod signing;
mod targets;
mod text;

pub use sanitizer::{WORKSPACE_BYTES, fence_sram};
pub use targets::TARGETS;

/// Whether the subject accepted an input, or else why not. Either is correct behaviour.
pub type Reply = Result<(), Box<dyn std::error::Error>>;

pub struct Target {
    pub name: &'static str,
    /// Inputs for a fuzzer to start from. The subject accepts each of them.
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub run: fn(&[u8]) -> Reply,
}

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }
}
