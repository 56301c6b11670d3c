//! Boots with each parameter set, and the keys that travel in the image.

use cairn::slh_dsa::{Message, VerifyingKey};
use cairn_test_cases::*;
use rayon::prelude::*;
use rom_sys::bindings::*;

use crate::run::*;

const BOOTS: Verdict = Ok(Slot::A);
const BAD_SIGNATURE: Verdict = Err(0x02535603);
const NO_KEY: Verdict = Err(0x05535603);
const UNSUPPORTED: Verdict = Err(0x0a535603);

const LONG_SETS: [ParameterSet; 2] = [ParameterSet::SHA2_192F, ParameterSet::SHAKE_256F];

const ONE_FOR_EACH_CORE: [ParameterSet; 3] =
    [ParameterSet::SHA2_128S_Q20, ParameterSet::SHA2_256_24, ParameterSet::SHAKE_192S];

fn unsigned(set: ParameterSet) -> Image {
    Image::of_set(set, Domain::Pure, 256)
}

fn device(set: ParameterSet) -> Device {
    Device::of_set(set, Domain::Pure)
}

#[test]
fn a_hybrid_image_boots_with_each_set() {
    ParameterSet::ALL.par_iter().enumerate().for_each(|(index, &set)| {
        let mut domains = [Domain::Pure, Domain::Prehash];
        domains.rotate_left(index % 2);
        let images = domains.map(|domain| Image::of_set(set, domain, 256).signed_as(set));
        let devices = domains.map(|domain| Device::of_set(set, domain));
        if cairn_sweep::is_on() || ONE_FOR_EACH_CORE.contains(&set) {
            assert_eq!(on_both(Some(&images[0]), None, &devices[0]), BOOTS, "{set}");
        }

        for (image, device) in images.iter().zip(&devices) {
            assert_eq!(on_host(&image.bytes(), device), BOOTS, "{set}");
            let Signed { key, message, signature } = &image.signatures_made[0];
            let key = VerifyingKey::from_bytes(set, key).unwrap();
            assert_eq!(key.verify(&Message::internal(message), signature), Ok(()), "{set}");
            let patched = Image { spx: None, ..image.clone().flipped(1100, 1) }.signed();
            assert_eq!(on_host(&patched.bytes(), device), BAD_SIGNATURE, "{set}");
        }
        assert_eq!(on_host(&images[0].bytes(), &devices[1]), BAD_SIGNATURE, "{set}");
    });
}

#[test]
fn otp_picks_the_set_and_the_image_cannot() {
    let (set, other) = (ParameterSet::SHA2_128F, ParameterSet::SHAKE_128F);
    let image = unsigned(set).signed_as(set);
    let device = device(set).with(|it| it.spx[0].config = device(other).spx[0].config);
    assert_eq!(on_host(&image.bytes(), &device), BAD_SIGNATURE);
}

#[test]
fn a_long_key_is_found_by_all_of_its_bytes_and_all_of_its_hash() {
    for set in LONG_SETS {
        let key_end = unsigned(set).manifest.signed_region_end as usize;
        for offset in (key_end - set.public_key_bytes()..key_end).step_by(4) {
            let image = unsigned(set).flipped(offset, 1).signed_as(set);
            assert_eq!(on_host(&image.bytes(), &device(set)), NO_KEY, "{set}, {offset}");
        }
        let image = unsigned(set).signed_as(set);
        for word in 0..8 {
            let device = device(set).with(|device| device.spx[0].key[word] ^= 1);
            assert_eq!(on_host(&image.bytes(), &device), NO_KEY, "{set}, word {word}");
        }
    }
}

#[test]
fn a_long_keys_hash_is_not_a_short_key() {
    for set in LONG_SETS {
        let mut image = unsigned(set);
        let hash = device(set).spx[0].key;
        image.body[256 + 8..][..32].copy_from_slice(bytemuck::bytes_of(&hash));
        assert_eq!(on_host(&image.signed_as(set).bytes(), &device(set)), NO_KEY, "{set}");
    }
}

#[test]
fn all_of_a_long_key_must_be_in_the_signed_region() {
    for set in LONG_SETS {
        let image = unsigned(set).with(|manifest| manifest.signed_region_end -= 4).signed_as(set);
        assert_eq!(on_host(&image.bytes(), &device(set)), Err(kErrorBadExtension), "{set}");
    }
}

#[test]
fn a_long_key_obeys_its_slots_state_and_type() {
    let set = LONG_SETS[0];
    let image = unsigned(set).signed_as(set).bytes();
    let revoked = device(set).with(|device| device.states.spx[0] = kKeyStateRevoked);
    let for_development = device(set).with(|device| device.spx[0].type_ = kKeyTypeDev);
    assert_eq!([revoked, for_development].map(|device| on_host(&image, &device)), [NO_KEY; 2]);
}

#[test]
fn a_chip_refuses_the_sets_whose_core_it_lacks_or_that_otp_disables() {
    ParameterSet::ALL.par_iter().enumerate().for_each(|(row, &set)| {
        let (image, otp) = (unsigned(set).signed_as(set).bytes(), device(set).otp());
        let needs = match (set.name().contains("SHAKE"), set.node_bytes()) {
            (true, _) => 0b100,
            (false, 16) => 0b001,
            (false, _) => 0b010,
        };
        for cores in [0b001, 0b011, 0b101] {
            let outcome = cairn_model::boot_probed(&image, &otp, move |transfer| {
                if transfer.address == hash_register!(CORES) {
                    transfer.data = cores;
                }
            });
            let expected = if cores & needs != 0 { BOOTS } else { UNSUPPORTED };
            assert_eq!(outcome.verdict.map(|entry| entry.slot), expected, "{set} on {cores:03b}");
        }

        for (disabled, expected) in [(1u32 << row, UNSUPPORTED), (!(1 << row), BOOTS)] {
            let mut otp = otp;
            otp[0x7b0..][..4].copy_from_slice(&disabled.to_le_bytes());
            assert_eq!(
                cairn_model::boot(&image, &otp).verdict.map(|entry| entry.slot),
                expected,
                "{set}"
            );
        }
    });
}
