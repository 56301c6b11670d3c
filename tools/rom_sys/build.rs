//! Compiles the ROM's C code for the host.

use std::path::Path;

const FOLDERS: [&str; 4] = ["base", "drivers", "sigverify", "boot"];

/// These come after the decision, and need the real core.
const CHIP_ONLY: [&str; 4] = ["main.c", "handoff.c", "epmp.c", "shutdown.c"];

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
        files.retain(|file| !CHIP_ONLY.iter().any(|name| file.ends_with(name)));
        files.sort();
        build.files(files);
    }
    build.include(top).std("gnu11").flag("-fno-strict-aliasing").define("CAIRN_HOST", None);
    build.compile("cairn_rom");
    Ok(())
}
