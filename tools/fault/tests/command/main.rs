//! `cairn-fault`, as its users run it.

mod first_release;
mod recheck;
mod replay;
mod results;
mod scenarios;
mod second_stage;
mod shards;
mod support;
