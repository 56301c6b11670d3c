//! What was written against the first release, and what was stored with it.
//!
//! The `api_` modules name each of its public items with its type, and so check by compiling. They
//! compile against commit 56ffff4 too. Nothing may be taken out of them.

#[allow(dead_code)]
#[macro_use]
mod checks;

mod api_cairn;
mod api_sim;
mod api_slh_dsa;
mod stored;
