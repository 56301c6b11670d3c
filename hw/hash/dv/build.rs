//! Links the Verilated engines that Bazel has built.

#[path = "../../../rules/link.rs"]
mod link;

fn main() {
    link::libraries(&["CAIRN_HASH_LIB", "CAIRN_HASH_ONE_ROUND_LIB"]);
}
