//! Links the Verilated SoCs that Bazel has built.

mod link;

fn main() {
    link::libraries(&["CAIRN_LOCKSTEP_LIB", "CAIRN_SINGLE_LIB"]);
}
