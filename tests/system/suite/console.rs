//! The console lines and their redaction. `boot` holds the RTL's text to the host's.

use crate::run::*;
use cairn_test_cases::*;
use rom_sys::bindings::*;

const BANNER: &str = "OpenTitan:0000-0000-01\r\n";

#[test]
fn a_good_boot_prints_only_the_banner() {
    let flash = Image::classical().signed().bytes();
    assert_eq!(cairn_model::boot(&flash, &Device::classical().otp()).console, BANNER);
}

#[test]
fn a_fault_is_redacted_as_otp_says_except_in_test_and_rma() {
    for (raw_life_cycle, error_reporting, shown) in [
        (kRawProd, 0xe2290aa5, "0142500d"),
        (kRawProd, 0x3367d3d4, "0042500d"),
        (kRawProdEnd, 0x1e791123, "0000000d"),
        (kRawDev, 0x48eb4bd9, "ffffffff"),
        (kRawProd, 0, "ffffffff"),
        (kRawRma, 0x48eb4bd9, "0142500d"),
        (3 * kRawTestUnlocked0, 0x48eb4bd9, "0142500d"),
    ] {
        let device = Device { raw_life_cycle, error_reporting, ..Device::hybrid() };
        assert_eq!(boot(None, None, &device), Err(0x0142500d), "the recorded fault is whole");
        assert_eq!(
            cairn_model::boot(&[], &device.otp()).console,
            format!("{BANNER}BFV:{shown}\r\nLCV:{raw_life_cycle:08x}\r\nVER:00010000\r\n")
        );
    }
}
