//! For build scripts: links Verilated libraries that Bazel has built.

use std::path::PathBuf;

fn built_file(variable: &str) -> PathBuf {
    println!("cargo::rerun-if-env-changed={variable}");
    let path = std::env::var_os(variable).map(PathBuf::from);
    let path =
        path.unwrap_or_else(|| panic!("{variable} is not set: build this package with ./dev"));
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

/// Each variable holds a library's path.
pub fn libraries(variables: &[&str]) {
    for variable in variables {
        let library = built_file(variable);
        let name = library.file_name().expect("a library is a file");
        println!("cargo::rustc-link-search=native={}", library.with_file_name("").display());
        println!("cargo::rustc-link-lib=static:+verbatim={}", name.display());
    }
    println!("cargo::rustc-link-lib=stdc++");
}
