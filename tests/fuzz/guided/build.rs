//! Connects the coverage of the ROM's C code to libFuzzer.

fn main() {
    println!("cargo::rerun-if-changed=blocks.c");
    cc::Build::new().file("blocks.c").link_lib_modifier("+whole-archive").compile("blocks");
    println!("cargo::rustc-link-arg=-Wl,--wrap=__sanitizer_cov_trace_pc");
    // For AddressSanitizer, as in the build of the targets.
    println!("cargo::rustc-link-arg=-no-pie");
}
