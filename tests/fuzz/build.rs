//! Compiles the ROM's C code again, with sanitizers, to be linked in place of `rom_sys`'s copy.

#[path = "../../tools/rom_sys/c_code.rs"]
mod c_code;

use std::path::Path;

const FLAGS: [&str; 4] = [
    // The ROM's buffers are members of one struct, and an overrun from one to the next shows only
    // in a check of the index. Plain `bounds` exempts a struct's last member.
    "-fsanitize=address,undefined,bounds-strict",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-O1",
];

fn main() -> std::io::Result<()> {
    let mut build = c_code::rom(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    println!("cargo::rerun-if-changed=faults.c");
    build.file("faults.c").flags(FLAGS).debug(true);
    build.define("sram_pointer", "fenced_sram_pointer");
    if cfg!(feature = "coverage") {
        build.flag("-fsanitize-coverage=trace-pc,trace-cmp");
    }
    // With every symbol already defined, the linker takes nothing from the plain copy.
    build.link_lib_modifier("+whole-archive").compile("cairn_rom_sanitized");

    println!("cargo::rustc-link-lib=asan");
    println!("cargo::rustc-link-lib=ubsan");
    // Some kernels load a position-independent program where GCC 12's runtime keeps its heap.
    println!("cargo::rustc-link-arg=-no-pie");
    Ok(())
}
