//! Links the Verilated engine that Bazel has built.

use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-env-changed=CAIRN_HASH_LIB");
    let library = std::env::var_os("CAIRN_HASH_LIB");
    let library = PathBuf::from(
        library.expect("CAIRN_HASH_LIB is not set: run ./dev test //hw/hash/dv:test"),
    );
    println!("cargo::rerun-if-changed={}", library.display());
    println!("cargo::rustc-link-search=native={}", library.with_file_name("").display());
    println!("cargo::rustc-link-lib=static=hash_model");
    println!("cargo::rustc-link-lib=stdc++");
}
