//! Slot order, fallback, and images that are bound to a slot.

use crate::run::*;
use cairn_test_cases::*;
use rom_sys::bindings::kHardenedTrue;

const SLOT_A: u32 = 0x2000_0000;
const SLOT_B: u32 = 0x2008_0000;
const MISPLACED: Verdict = Err(0x064d410d);
const EITHER: [Verdict; 2] = [Ok(Slot::A), Ok(Slot::B)];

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

/// Signs the image, and boots it alone in slot A and then alone in slot B.
fn in_each_slot(image: Image, device: &Device) -> [Verdict; 2] {
    let image = image.signed();
    [boot(Some(&image), None, device), boot(None, Some(&image), device)]
}

fn requiring_binding() -> Device {
    Device { require_binding: u32::MAX, ..Device::classical() }
}

#[test]
fn a_bound_image_boots_only_from_its_own_slot() {
    for device in [Device::classical(), requiring_binding()] {
        let based_at = |address| in_each_slot(Image::classical().based_at(address), &device);
        assert_eq!(based_at(SLOT_A), [Ok(Slot::A), MISPLACED]);
        assert_eq!(based_at(SLOT_B), [MISPLACED, Ok(Slot::B)]);
    }
}

#[test]
fn a_misplaced_image_falls_back_to_the_other_slot() {
    let older = Image::classical().based_at(SLOT_A);
    let newer = older.clone().with(|m| m.version_major = 1).signed();
    assert_eq!(boot(Some(&older.signed()), Some(&newer), &Device::classical()), Ok(Slot::A));
}

#[test]
fn a_binding_cannot_be_changed_after_signing() {
    let image = Image::classical().based_at(SLOT_A).signed();
    for address in [SLOT_B, 0xa5a5_a5a5] {
        let moved = image.clone().based_at(address);
        assert_eq!(boot(None, Some(&moved), &Device::classical()), Err(0x07535603));
    }
}

#[test]
fn only_a_slots_own_address_binds() {
    for address in [0xa5a5_a5a5, 0, SLOT_A + 0x400, 0x9000_0000] {
        let image = Image::classical().based_at(address);
        assert_eq!(in_each_slot(image.clone(), &Device::classical()), EITHER, "{address:x}");
        assert_eq!(in_each_slot(image, &requiring_binding()), [MISPLACED; 2], "{address:x}");
    }
}

#[test]
fn any_set_bit_requires_binding() {
    for require_binding in [1, 0x8000_0000] {
        let device = Device { require_binding, ..Device::classical() };
        assert_eq!(boot_one(&Image::classical().signed(), &device), MISPLACED);
    }
}

#[test]
fn a_translated_image_boots_from_either_slot() {
    for address in [0xa5a5_a5a5, SLOT_A] {
        let image = Image::classical().with(|m| m.address_translation = kHardenedTrue);
        assert_eq!(in_each_slot(image.based_at(address), &requiring_binding()), EITHER);
    }
}

#[test]
fn an_rsa_image_is_never_bound() {
    let [lax, strict] = [Device::classical(), requiring_binding()]
        .map(|device| device.with(|device| device.provision(0, Classical::Rsa)));
    let image = Image::looping(Classical::Rsa, None);
    assert_eq!(in_each_slot(image.clone(), &lax), EITHER);
    assert_eq!(in_each_slot(image.clone(), &strict), [MISPLACED; 2]);
    // A key that ends in a slot's address is no binding.
    assert_eq!(boot_one(&image.clone().based_at(SLOT_A).signed(), &strict), MISPLACED);
    let translated = image.with(|m| m.address_translation = kHardenedTrue);
    assert_eq!(boot_one(&translated.signed(), &strict), Ok(Slot::A));
}
