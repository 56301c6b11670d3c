//! One test for each check that the ROM makes, in its order. Every image is validly signed unless
//! the check is of a signature, and the host and the RTL must agree.

use crate::run::*;
use cairn_test_cases::*;
use rom_sys::bindings::*;

const BOOTS: Verdict = Ok(Slot::A);
const SLOT: u32 = kSlotSizeBytes;

fn classical(change: impl FnOnce(&mut manifest_t)) -> Verdict {
    boot_one(&Image::classical().with(change).signed(), &Device::classical())
}

fn hybrid(change: impl FnOnce(&mut manifest_t)) -> Verdict {
    boot_one(&Image::hybrid().with(change).signed(), &Device::hybrid())
}

fn hybrid_on(change: impl FnOnce(&mut Device)) -> Verdict {
    boot_one(&Image::hybrid().signed(), &Device::hybrid().with(change))
}

#[test]
fn check_01_identifier_is_otre() {
    assert_eq!(classical(|_| {}), BOOTS);
    assert_eq!(classical(|m| m.identifier = kIdentifierOwner), Err(0x0142500d));
    assert_eq!(boot(None, None, &Device::hybrid()), Err(0x0142500d));
}

#[test]
fn check_02_length_fits_a_slot() {
    for length in [0, 1023, SLOT + 1, u32::MAX] {
        assert_eq!(classical(|m| m.length = length), Err(0x0242500d), "{length}");
    }
    assert_eq!(classical(|m| m.length = SLOT), BOOTS);
    assert_eq!(classical(|m| m.length += 1), BOOTS, "it need not be aligned");
}

#[test]
fn check_03_major_version_is_known() {
    for version in [0, 0x0001_6c47, 0x0003_6c47, 0x6c47_0002] {
        assert_eq!(classical(|m| m.manifest_version = version), Err(0x054d410d));
    }
    assert_eq!(classical(|m| m.manifest_version = 0x0002_ffff), BOOTS, "any minor version");

    let rsa = Image::looping(Classical::Rsa, None).signed();
    let device = Device::classical().with(|device| device.provision(1, Classical::Rsa));
    assert_eq!(boot_one(&rsa, &device), BOOTS);
    assert_eq!(boot_one(&rsa, &Device { rsa_disable: 0x100, ..device }), Err(0x054d410d));
}

#[test]
fn check_04_signed_region_ends_inside_the_image() {
    assert_eq!(classical(|m| m.signed_region_end = m.length + 1), Err(0x034d410d));
    assert_eq!(classical(|m| m.signed_region_end = u32::MAX), Err(0x034d410d));
    for extra in 1..4 {
        let unaligned = |m: &mut manifest_t| {
            m.code_end -= 4;
            m.signed_region_end -= extra;
        };
        assert_eq!(classical(unaligned), BOOTS, "it need not be aligned");
    }
}

#[test]
fn check_05_code_region_is_signed_and_aligned() {
    let changes: [fn(&mut manifest_t); 10] = [
        |m| m.code_start = 0,
        |m| m.code_start = 1020,
        |m| m.code_start = 1026,
        |m| m.code_start = m.code_end,
        |m| m.code_start = u32::MAX - 3,
        |m| m.code_end = 0,
        |m| m.code_end -= 2,
        |m| m.code_end += 4,
        |m| m.code_end = u32::MAX - 3,
        |m| m.signed_region_end = 0,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(classical(change), Err(0x024d410d), "change {index}");
    }
}

#[test]
fn check_06_entry_point_is_in_the_code_and_aligned() {
    let changes: [fn(&mut manifest_t); 5] = [
        |m| m.entry_point = 0,
        |m| m.code_start += 4,
        |m| m.entry_point = m.code_end,
        |m| m.entry_point += 2,
        |m| m.entry_point = u32::MAX - 3,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(classical(change), Err(0x014d410d), "change {index}");
    }
    assert_eq!(classical(|m| m.entry_point = m.code_end - 4), BOOTS);
}

#[test]
fn check_07_every_extension_offset_is_aligned() {
    for slot in 0..15 {
        assert_eq!(
            classical(|m| m.extensions[slot].offset = 1025 + slot as u32 % 3),
            Err(0x044d410d)
        );
    }
    assert_eq!(classical(|m| m.extensions[14].offset = u32::MAX - 3), BOOTS, "it is never read");
}

#[test]
fn check_08_security_version_is_at_least_the_minimum() {
    let device = Device { min_security_version: 3, ..Device::classical() };
    for (version, verdict) in [(2, Err(0x0342500d)), (3, BOOTS), (0x8000_0000, BOOTS)] {
        let image = Image::classical().with(|m| m.security_version = version).signed();
        assert_eq!(boot_one(&image, &device), verdict, "{version}");
    }
}

#[test]
fn check_09_key_block_matches_its_hash() {
    assert_eq!(hybrid_on(|device| device.key_block_is_corrupt = true), Err(0x08535603));
}

#[test]
fn check_10_a_usable_classical_key_is_the_manifests() {
    let attacker = Image::looping(Classical::Ecdsa(Holder::Attacker), None).signed();
    assert_eq!(boot_one(&attacker, &Device::classical()), Err(0x09535603));
    assert_eq!(classical(|m| m.public_key[15] ^= 1), Err(0x09535603), "not only its id");
    assert_eq!(classical(|m| m.public_key[95] = 0), BOOTS, "the filler is not checked");

    let rsa = Image::looping(Classical::Rsa, None);
    let device = Device::classical().with(|device| device.provision(2, Classical::Rsa));
    assert_eq!(boot_one(&rsa.clone().signed(), &Device::classical()), Err(0x04535603));
    assert_eq!(boot_one(&rsa.with(|m| m.public_key[50] ^= 1).signed(), &device), Err(0x04535603));
}

#[test]
fn check_11_spx_key_extension_is_found_in_the_signed_region() {
    let changes: [fn(&mut manifest_t); 7] = [
        |m| m.extensions[0].identifier = 0,
        |m| m.extensions[0].offset = 0,
        |m| m.extensions[0].offset -= 4,
        |m| m.extensions[0].offset = SLOT - 40,
        |m| m.extensions[0].offset = 0u32.wrapping_sub(40),
        |m| m.extensions.swap(0, 2),
        |m| m.signed_region_end -= 1,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(hybrid(change), Err(0x044d410d), "change {index}");
    }
}

#[test]
fn check_12_a_usable_spx_key_is_the_extensions() {
    let other =
        |device: &mut Device| device.provision_spx(0, Holder::Attacker, kSpxConfigSha2128sPure);
    assert_eq!(hybrid_on(other), Err(0x05535603));
    assert_eq!(hybrid_on(|device| device.spx[0].key[7] ^= 1), Err(0x05535603), "not only its id");
}

#[test]
fn check_13_spx_signature_extension_is_found_in_the_image() {
    let changes: [fn(&mut manifest_t); 6] = [
        |m| m.extensions[1].identifier = 0,
        |m| m.extensions[1].offset = 0,
        |m| m.extensions[1].offset += 4,
        |m| m.extensions[1].offset = SLOT,
        |m| m.extensions[1].offset = 0u32.wrapping_sub(7864),
        |m| m.length -= 1,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(hybrid(change), Err(0x044d410d), "change {index}");
    }
}

/// As on OpenTitan. These images are too long for the RTL to be worth the wait.
#[test]
fn check_13_an_extension_may_not_end_at_the_last_byte_of_the_slot() {
    let verdict = |length: u32| {
        let code = vec![0; (length - 1024 - 7904) as usize];
        let Image { classical, spx, .. } = Image::hybrid();
        on_host(&Image::new(&code, classical, spx).signed().bytes(), &Device::hybrid())
    };
    assert_eq!(verdict(SLOT - 4), BOOTS);
    assert_eq!(verdict(SLOT), Err(0x044d410d));
}

#[test]
fn check_14_both_signatures_hold() {
    let (image, device) = (Image::hybrid().signed(), Device::hybrid());
    let bad_spx = image.clone().flipped(5000, 1);
    assert_eq!(boot_one(&image, &device), BOOTS);
    assert_eq!(boot_one(&image.flipped(40, 1), &device), Err(0x07535603));
    assert_eq!(boot_one(&bad_spx, &device), Err(0x02535603));
    assert_eq!(boot_one(&bad_spx.flipped(40, 1), &device), Err(0x07535603), "the classical fault");
}

#[test]
fn check_14_both_signatures_hold_with_rsa() {
    let image = Image::looping(Classical::Rsa, Image::hybrid().spx).signed();
    let device = Device::hybrid().with(|device| device.provision(3, Classical::Rsa));
    assert_eq!(boot_one(&image, &device), BOOTS);
    assert_eq!(boot_one(&image.clone().flipped(200, 1), &device), Err(0x01535603));
    assert_eq!(boot_one(&image.clone().flipped(5000, 1), &device), Err(0x02535603));
    assert_eq!(boot_one(&image.with(|m| m.signature = m.public_key), &device), Err(0x06535603));
}

#[test]
fn check_14_spx_config_is_supported() {
    let device = Device::hybrid().with(|device| device.spx[0].config = 0x9b28d8db);
    let image = Image::hybrid().signed();
    assert_eq!(boot_one(&image, &device), Err(0x0a535603));
    assert_eq!(boot_one(&image.flipped(40, 1), &device), Err(0x07535603));
}

#[test]
fn check_16_address_translation_is_a_hardened_boolean() {
    assert_eq!(classical(|m| m.address_translation = kHardenedTrue), BOOTS);
    let odd = Image::classical().with(|m| m.address_translation = 1).signed();
    let good = Image::classical().signed();
    assert_eq!(boot(Some(&odd), Some(&good), &Device::classical()), Err(0x02495202), "no fallback");
}

#[test]
fn the_first_check_to_fail_gives_the_fault() {
    type Change = fn(&mut manifest_t, &mut Device);
    let last_first: [(Change, u32); 15] = [
        (|m, _| m.address_translation = 0, 0x02495202),
        (|_, device| device.spx[0].config = kSpxConfigSha2128sPrehash, 0x02535603),
        (|m, _| m.extensions[1].offset = 0, 0x044d410d),
        (|_, device| device.states.spx[0] = kKeyStateRevoked, 0x05535603),
        (|m, _| m.extensions[0].offset = 0, 0x044d410d),
        (|_, device| device.states.classical[0] = kKeyStateRevoked, 0x09535603),
        (|_, device| device.key_block_is_corrupt = true, 0x08535603),
        (|_, device| device.require_binding = 1, 0x064d410d),
        (|_, device| device.min_security_version = 1, 0x0342500d),
        (|m, _| m.extensions[9].offset = 1, 0x044d410d),
        (|m, _| m.entry_point = 0, 0x014d410d),
        (|m, _| m.code_start = 0, 0x024d410d),
        (|m, _| m.signed_region_end = SLOT, 0x034d410d),
        (|m, _| m.manifest_version = 0, 0x054d410d),
        (|m, _| m.length = 0, 0x0242500d),
    ];
    let (mut image, mut device) = (Image::hybrid(), Device::hybrid());
    for (change, fault) in last_first {
        change(&mut image.manifest, &mut device);
        assert_eq!(boot_one(&image.clone().signed(), &device), Err(fault));
    }
    image.manifest.identifier = 0;
    assert_eq!(boot_one(&image.signed(), &device), Err(0x0142500d));
}
