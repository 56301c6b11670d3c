//! `cairn-fault`, as its users run it.

mod replay;
mod results;
mod scenarios;
mod shards;
mod support;
