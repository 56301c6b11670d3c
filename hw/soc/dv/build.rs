//! Links the Verilated gate that Bazel has built.

use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-env-changed=CAIRN_GATE_LIB");
    let library = std::env::var_os("CAIRN_GATE_LIB");
    let library =
        PathBuf::from(library.expect("CAIRN_GATE_LIB is not set: run ./dev test //hw/soc/dv:test"));
    println!("cargo::rerun-if-changed={}", library.display());
    println!("cargo::rustc-link-search=native={}", library.with_file_name("").display());
    println!("cargo::rustc-link-lib=static=gate_model");
    println!("cargo::rustc-link-lib=stdc++");
}
