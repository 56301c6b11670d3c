//! Links the Verilated SoCs that Bazel has built.

use std::path::PathBuf;

fn built_file(variable: &str) -> PathBuf {
    println!("cargo::rerun-if-env-changed={variable}");
    let path = std::env::var_os(variable).map(PathBuf::from);
    let path = path
        .unwrap_or_else(|| panic!("{variable} is not set: run ./dev build //tools/sim:cairn-sim"));
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn main() {
    for variable in ["CAIRN_LOCKSTEP_LIB", "CAIRN_SINGLE_LIB"] {
        let library = built_file(variable);
        let name = library.file_name().expect("a library is a file");
        println!("cargo::rustc-link-search=native={}", library.with_file_name("").display());
        println!("cargo::rustc-link-lib=static:+verbatim={}", name.display());
    }
    println!("cargo::rustc-link-lib=stdc++");
}
