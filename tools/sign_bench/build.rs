//! Links the Verilated engines that Bazel has built.

#[path = "../../rules/link.rs"]
mod link;

fn main() {
    link::libraries(&["CAIRN_MASKED_ENGINE_LIB", "CAIRN_UNMASKED_ENGINE_LIB"]);
}
