//! Compiles the ROM's C code for the host.

use std::path::Path;

/// Everything but `rom/chip`, which needs the real core.
const FOLDERS: [&str; 4] = ["base", "drivers", "sigverify", "boot"];

fn main() -> std::io::Result<()> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut build = cc::Build::new();
    for folder in FOLDERS {
        let folder = top.join("rom").join(folder);
        println!("cargo::rerun-if-changed={}", folder.display());
        let mut files = Vec::new();
        for entry in folder.read_dir()? {
            files.push(entry?.path());
        }
        files.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
        files.sort();
        build.files(files);
    }
    build.include(top).std("gnu11").define("CAIRN_HOST", None).compile("cairn_rom");
    Ok(())
}
