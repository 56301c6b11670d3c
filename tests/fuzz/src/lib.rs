//! Fuzz targets: functions from bytes that panic, or trip a sanitizer, when a property fails.

mod fixtures;
mod sanitizer;
mod signing;
mod target;
mod targets;
mod text;

pub use sanitizer::{WORKSPACE_BYTES, fence_sram};
pub use target::{Reply, Target};
pub use targets::TARGETS;
