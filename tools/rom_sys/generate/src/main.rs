//! Prints `tools/rom_sys/src/generated.rs`. Run it from the top of the repository; arguments go
//! to clang.
//!
//! This is a program of its own, and its output is committed, so that building `cairn` needs no
//! libclang.

use bindgen::callbacks::{DeriveInfo, ParseCallbacks};

/// Lets the ROM's layouts be read from bytes and written to them without `unsafe`.
#[derive(Debug)]
struct PlainData;

impl ParseCallbacks for PlainData {
    fn add_derives(&self, _: &DeriveInfo<'_>) -> Vec<String> {
        vec!["bytemuck::Pod".into(), "bytemuck::Zeroable".into()]
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bindings = bindgen::builder()
        .header("tools/rom_sys/bindings.h")
        .clang_args(["-I.", "-DCAIRN_HOST"])
        .clang_args(std::env::args().skip(1))
        .allowlist_file(r"(\./)?rom/.*")
        // The drivers are for the ROM to call, not for Rust.
        .blocklist_function("(bus|sram|hash|image)_.*|declassify")
        .prepend_enum_name(false)
        .layout_tests(false)
        .generate_comments(false)
        .formatter(bindgen::Formatter::Prettyplease)
        .parse_callbacks(Box::new(PlainData))
        .generate()?;
    Ok(bindings.write(Box::new(std::io::stdout()))?)
}
