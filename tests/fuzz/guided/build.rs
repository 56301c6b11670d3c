//! Connects the coverage of the ROM's C code to libFuzzer.

fn main() {
    println!("cargo::rerun-if-changed=blocks.c");
    cc::Build::new().file("blocks.c").link_lib_modifier("+whole-archive").compile("blocks");
    println!("cargo::rustc-link-arg=-Wl,--wrap=__sanitizer_cov_trace_pc");
    // As in the build of the targets. AddressSanitizer must load before libFuzzer's C++ library.
    println!("cargo::rustc-link-lib=asan");
    println!("cargo::rustc-link-arg=-no-pie");
}
