//! An image: a manifest, code and data, signed extensions and unsigned extensions.

mod binding;
mod build;
mod contents;
mod layout;
mod placement;
mod summary;
mod warnings;

pub use build::Built;
pub use contents::Image;
