//! Slot order and fallback.

use crate::run::*;
use cairn_test_cases::*;

fn versioned([security, major, minor]: [u32; 3]) -> Image {
    let image = Image::classical().with(|m| {
        (m.security_version, m.version_major, m.version_minor) = (security, major, minor)
    });
    image.signed()
}

#[test]
fn the_highest_version_boots_and_a_tie_goes_to_a() {
    for (a, b, slot) in [
        ([1, 1, 1], [1, 1, 1], Slot::A),
        ([1, 9, 9], [2, 0, 0], Slot::B),
        ([1, 2, 0], [1, 1, 9], Slot::A),
        ([1, 1, 1], [1, 1, 0x8000_0000], Slot::B),
    ] {
        let verdict = boot(Some(&versioned(a)), Some(&versioned(b)), &Device::classical());
        assert_eq!(verdict, Ok(slot), "{a:?} and {b:?}");
    }
}

#[test]
fn a_bad_slot_falls_back_to_the_other() {
    let (good, device) = (Image::prehashed().signed(), Device::prehashed());
    let newer = Image::prehashed().with(|m| m.version_major = 1).signed();
    assert_eq!(boot(Some(&newer.clone().flipped(1030, 4)), Some(&good), &device), Ok(Slot::B));
    assert_eq!(boot(Some(&good), Some(&newer.flipped(5000, 4)), &device), Ok(Slot::A));
    assert_eq!(boot(None, Some(&good), &device), Ok(Slot::B));
}

#[test]
fn when_both_fail_the_second_slots_fault_is_reported() {
    let forged = |version| versioned([version, 0, 0]).flipped(0, 1);
    let (malformed, device) = (versioned([5, 0, 0]).with(|m| m.length = 0), Device::classical());
    assert_eq!(boot(Some(&malformed), Some(&forged(4)), &device), Err(0x07535603));
    assert_eq!(boot(Some(&malformed), Some(&forged(6)), &device), Err(0x0242500d));
}

#[test]
fn one_good_signature_in_each_slot_is_not_enough() {
    let image = Image::hybrid().signed();
    let (bad_ecdsa, bad_spx) = (image.clone().flipped(0, 1), image.flipped(5000, 1));
    assert_eq!(boot(Some(&bad_spx), Some(&bad_ecdsa), &Device::hybrid()), Err(0x07535603));
    assert_eq!(boot(Some(&bad_ecdsa), Some(&bad_spx), &Device::hybrid()), Err(0x02535603));
}
