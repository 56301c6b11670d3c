//! Compiles the ROM's C code for the host.

mod c_code;

use std::path::Path;

fn main() -> std::io::Result<()> {
    c_code::rom(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?.compile("cairn_rom");
    Ok(())
}
