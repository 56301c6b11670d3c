//! Links the injectable SoCs that Bazel has built.

#[path = "../../rules/link.rs"]
mod link;

fn main() {
    link::libraries(&["CAIRN_FAULT_LOCKSTEP_LIB", "CAIRN_FAULT_SINGLE_LIB"]);
}
