//! Whole-system tests: the shipped ROM on the RTL, and the same code on the host.

mod console;
mod constraints;
mod countermeasures;
mod cycles;
mod edge_values;
mod generated;
mod guards;
mod handoff;
mod key_policy;
mod manifest_checks;
mod model;
mod outside;
mod run;
mod second_stage;
mod sets;
mod slots;
mod tampering;
