//! Links the Verilated engine that Bazel has built.

#[path = "../../../rules/link.rs"]
mod link;

fn main() {
    link::libraries(&["CAIRN_HASH_LIB"]);
}
