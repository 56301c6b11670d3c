//! Life-cycle states, key types and states, and the SLH-DSA enable word.

use crate::run::*;
use cairn_test_cases::*;
use rom_sys::bindings::*;

const TEST_UNLOCKED_7: u32 = 15 * kRawTestUnlocked0;

#[test]
fn each_life_cycle_state_takes_its_key_types() {
    let (classical, hybrid) = (Image::classical().signed(), Image::hybrid().signed());
    for (raw_life_cycle, allowed) in [
        (kRawTestUnlocked0, [true, true, true]),
        (kRawDev, [false, true, true]),
        (kRawProd, [false, false, true]),
        (kRawProdEnd, [false, false, true]),
        (kRawRma, [true, true, true]),
    ] {
        for (kind, allowed) in [kKeyTypeTest, kKeyTypeDev, kKeyTypeProd].into_iter().zip(allowed) {
            let or = |fault| if allowed { Ok(Slot::A) } else { Err(fault) };
            let mut device = Device { raw_life_cycle, ..Device::classical() };
            device.classical[0].type_ = kind;
            assert_eq!(boot_one(&classical, &device), or(0x09535603));

            let mut device = Device { raw_life_cycle, ..Device::hybrid() };
            device.spx[0].type_ = kind;
            assert_eq!(on_host(&hybrid.bytes(), &device), or(0x05535603));
        }
    }
}

#[test]
fn an_unknown_life_cycle_or_key_type_traps() {
    let image = Image::classical().signed();
    for raw_life_cycle in [0, 2 * kRawTestUnlocked0, kRawProd ^ 1] {
        let device = Device { raw_life_cycle, ..Device::classical() };
        assert_eq!(boot_one(&image, &device), Err(0x02495202));
    }

    let mut device = Device::classical().with(|device| device.classical[0].type_ = 0);
    device.provision(1, Classical::Ecdsa(Holder::Attacker));
    let other = Image::looping(Classical::Ecdsa(Holder::Attacker), None).signed();
    assert_eq!(boot(Some(&image), Some(&other), &device), Err(0x02495202), "no fallback");
    assert_eq!(boot_one(&other, &device), Ok(Slot::A), "only the key that is named");
}

#[test]
fn only_a_provisioned_key_is_usable() {
    let image = Image::hybrid().signed();
    for state in [kKeyStateBlank, kKeyStateRevoked, kKeyStateProvisioned | 2] {
        let device = Device::hybrid().with(|device| device.states.classical[0] = state);
        assert_eq!(boot_one(&image, &device), Err(0x09535603));
        let device = Device::hybrid().with(|device| device.states.spx[0] = state);
        assert_eq!(boot_one(&image, &device), Err(0x05535603));
    }
}

#[test]
fn a_key_is_found_in_any_slot_even_beside_one_with_its_id() {
    for slot in 1..4 {
        let mut device = Device::hybrid();
        device.provision(slot, Classical::Ecdsa(Holder::Owner));
        device.provision_spx(slot, Holder::Owner, kSpxConfigSha2128sPure);
        device.classical[0].key[9] ^= 1;
        device.spx[0].key[5] ^= 1;
        assert_eq!(on_host(&Image::hybrid().signed().bytes(), &device), Ok(Slot::A));
    }
}

#[test]
fn an_rsa_slot_is_no_ecdsa_key() {
    let device = Device::classical().with(|device| device.provision(0, Classical::Rsa));
    let image =
        Image::classical().with(|m| m.public_key[..16].copy_from_slice(&device.classical[0].key));
    assert_eq!(boot_one(&image.signed(), &device), Err(0x09535603));
}

#[test]
fn only_the_off_word_or_test_unlocked_turns_slh_dsa_off() {
    let stripped = Image::classical().signed();
    for spx_enable in [0, kHardenedFalse, kSpxSuccess ^ 1, kSpxSuccess ^ 1 << 31, u32::MAX] {
        assert_eq!(
            boot_one(&stripped, &Device { spx_enable, ..Device::hybrid() }),
            Err(0x044d410d)
        );
    }
    let unlocked = Device { raw_life_cycle: TEST_UNLOCKED_7, ..Device::hybrid() };
    assert_eq!(boot_one(&stripped, &unlocked), Ok(Slot::A));
    let bad_spx = Image::hybrid().signed().flipped(5000, 1);
    assert_eq!(boot_one(&bad_spx, &Device::classical()), Ok(Slot::A), "it is not looked at");
}
