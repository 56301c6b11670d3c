//! How the ROM's C code is compiled for the host. The fuzz targets' build script reads this too.

use std::path::Path;

const FOLDERS: [&str; 4] = ["base", "drivers", "sigverify", "boot"];

/// These come after the decision, and need the real core.
const CHIP_ONLY: [&str; 4] = ["main.c", "handoff.c", "epmp.c", "shutdown.c"];

/// The sources and their flags, given the top of the repository.
pub fn rom(top: &Path) -> std::io::Result<cc::Build> {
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
    Ok(build)
}
