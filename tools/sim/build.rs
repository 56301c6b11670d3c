//! Links the Verilated SoCs that Bazel has built.

#[path = "../../rules/link.rs"]
mod link;

fn main() {
    link::libraries(&[
        "CAIRN_LOCKSTEP_LIB",
        "CAIRN_SINGLE_LIB",
        "CAIRN_MASKED_LIB",
        "CAIRN_UNMASKED_LIB",
    ]);
}
