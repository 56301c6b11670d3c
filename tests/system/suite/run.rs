//! Ways to boot.

use std::collections::BTreeSet;
use std::panic::Location;
use std::sync::Mutex;

use cairn_sim::{Boot, Options};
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

/// Boots on the host. The first boot from each line of a test, or in a sweep every one, is also run
/// on the RTL.
#[track_caller]
pub fn boot(a: Option<&Image>, b: Option<&Image>, device: &Device) -> Verdict {
    static CALLERS: Mutex<BTreeSet<&Location>> = Mutex::new(BTreeSet::new());
    let is_first = CALLERS.lock().unwrap().insert(Location::caller());
    if is_first || cairn_sweep::is_on() {
        on_both(a, b, device)
    } else {
        on_host(&flash(a, b), device)
    }
}

/// The host and the RTL must give the same verdict and print the same.
pub fn on_both(a: Option<&Image>, b: Option<&Image>, device: &Device) -> Verdict {
    let (flash, otp) = (flash(a, b), device.otp());
    let host = cairn_model::boot(&flash, &otp);
    let rtl = cairn_sim::boot(&flash, &otp, &quick()).unwrap();
    assert_eq!(verdict_of(&rtl), host.verdict.map(|entry| entry.slot));
    assert_eq!(String::from_utf8_lossy(&rtl.run.console), host.console);
    verdict_of(&rtl)
}

#[track_caller]
pub fn boot_one(image: &Image, device: &Device) -> Verdict {
    boot(Some(image), None, device)
}

/// A file that the build supplies.
pub fn built_file(variable: &str) -> Vec<u8> {
    std::fs::read(std::env::var_os(variable).expect("run this with ./dev test")).unwrap()
}
