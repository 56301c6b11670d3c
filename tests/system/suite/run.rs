//! Ways to boot.

use std::collections::BTreeSet;
use std::sync::Mutex;

use cairn_sim::{Boot, Engine, Options};
use cairn_test_cases::{Device, Image, Slot, Verdict, flash};

pub fn on_host(flash: &[u8], device: &Device) -> Verdict {
    cairn_model::boot(flash, &device.otp()).verdict.map(|entry| entry.slot)
}

/// Without lockstep, which changes no verdict and is three times as slow to simulate.
pub fn quick() -> Options {
    let mut options = Options::default();
    options.lockstep = false;
    options
}

pub fn verdict_of(boot: &Boot) -> Verdict {
    match boot.verdict.slot {
        Some(cairn::Slot::A) => Ok(Slot::A),
        Some(cairn::Slot::B) => Ok(Slot::B),
        None => Err(boot.verdict.fault.expect(&boot.verdict.reason)),
    }
}

/// Boots on the host. A test's first boot, or in a sweep every one, is also run on the RTL.
pub fn boot(a: Option<&Image>, b: Option<&Image>, device: &Device) -> Verdict {
    // The harness gives each test a thread, and its name.
    static TESTS: Mutex<BTreeSet<Option<String>>> = Mutex::new(BTreeSet::new());
    let is_first = TESTS.lock().unwrap().insert(std::thread::current().name().map(Into::into));
    match is_first || cairn_sweep::is_on() {
        true => on_both(a, b, device),
        false => on_host(&flash(a, b), device),
    }
}

pub fn on_iss() -> Options {
    let mut options = Options::default();
    options.engine = Engine::Iss;
    options
}

/// The host and both simulators must give the same verdict and print the same.
pub fn on_both(a: Option<&Image>, b: Option<&Image>, device: &Device) -> Verdict {
    let (flash, otp) = (flash(a, b), device.otp());
    let host = cairn_model::boot(&flash, &otp);
    let verdict = host.verdict.map(|entry| entry.slot);
    for options in [quick(), on_iss()] {
        let boot = cairn_sim::boot(&flash, &otp, &options).unwrap();
        assert_eq!(verdict_of(&boot), verdict);
        assert_eq!(String::from_utf8_lossy(&boot.run.console), host.console);
    }
    verdict
}

pub fn boot_one(image: &Image, device: &Device) -> Verdict {
    boot(Some(image), None, device)
}

/// A file that the build supplies.
pub fn built_file(variable: &str) -> Vec<u8> {
    std::fs::read(std::env::var_os(variable).expect("run this with ./dev test")).unwrap()
}
