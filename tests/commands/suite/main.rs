//! What `cairn`, `cairn-sim` and `cairn-fault` all promise of their messages and their files.

mod arguments;
mod desk;
mod limits;
mod messages;
mod outputs;
mod stops;
