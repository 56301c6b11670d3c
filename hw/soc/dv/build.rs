//! Links the Verilated gate that Bazel has built.

#[path = "../../../rules/link.rs"]
mod link;

fn main() {
    link::libraries(&["CAIRN_GATE_LIB"]);
}
