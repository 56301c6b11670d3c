//! Runs one target under libFuzzer. `run.sh` builds and starts this.

#![cfg_attr(feature = "libfuzzer", no_main)]

use std::path::Path;
use std::sync::LazyLock;

use cairn_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    Target::named(&std::env::var("CAIRN_FUZZ_TARGET").unwrap_or_default())
        .unwrap_or_else(|| usage())
});

fn usage() -> ! {
    let names: Vec<&str> = TARGETS.iter().map(|target| target.name).collect();
    eprintln!("usage: tests/fuzz/guided/run.sh TARGET [LIBFUZZER_ARGUMENT...]");
    eprintln!("targets: {}", names.join(" "));
    std::process::exit(2)
}

/// Running each seed makes the keys before libFuzzer starts to count time and coverage.
fn write_seeds(folder: &Path) {
    let seeds = (TARGET.seeds)();
    std::fs::create_dir_all(folder).expect("a folder for the corpus");
    for (index, seed) in seeds.iter().enumerate() {
        (TARGET.run)(seed).expect("a seed is accepted");
        std::fs::write(folder.join(format!("seed-{index}")), seed).expect("a seed file");
    }
}

libfuzzer_sys::fuzz_target!(
    init: write_seeds(&Path::new("corpus").join(TARGET.name)),
    |input: &[u8]| drop((TARGET.run)(input))
);

#[cfg(not(feature = "libfuzzer"))]
fn main() {
    usage()
}
