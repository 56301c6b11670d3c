//! `cairn-fault`, as its users run it.

mod first_release;
mod replay;
mod results;
mod scenarios;
mod shards;
mod support;
