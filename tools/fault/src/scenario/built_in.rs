//! What an attacker would write to flash. One fault would make a ROM with no countermeasures boot
//! each bad image here.

use std::path::Path;

use cairn_base::{Error, ErrorKind, Result};
use cairn_forge::Holder::{Attacker, Owner};
use cairn_forge::{Classical, Device, Domain, Image, ParameterSet as Set};
use cairn_formats::Slot;
use cairn_iss::SecondStage;
use rom_sys::bindings::*;

use super::alterations::*;
use super::contents::{Bytes, Scenario};
use super::forgeries::*;
use super::other_sets::*;
use super::two_stages::*;

pub struct BuiltIn {
    pub name: &'static str,
    pub description: &'static str,
    make: Make,
}

enum Make {
    OneStage(fn() -> Scenario),
    TwoStages(fn(&SecondStage) -> TwoStages),
}

impl BuiltIn {
    /// With the second stage that was built with this tool, if it has one.
    pub fn scenario(&self) -> Scenario {
        self.scenario_with(&SecondStage::shipped())
    }

    pub fn scenario_with(&self, stage: &SecondStage) -> Scenario {
        let scenario = match self.make {
            Make::OneStage(make) => make(),
            Make::TwoStages(make) => make(stage).scenario(),
        };
        Scenario { name: self.name.into(), ..scenario }
    }
}

const fn scenario(
    name: &'static str,
    description: &'static str,
    make: fn() -> Scenario,
) -> BuiltIn {
    BuiltIn { name, description, make: Make::OneStage(make) }
}

const fn two_stages(
    name: &'static str,
    description: &'static str,
    make: fn(&SecondStage) -> TwoStages,
) -> BuiltIn {
    BuiltIn { name, description, make: Make::TwoStages(make) }
}

fn both(device: Device, a: &[u8], b: &[u8]) -> Scenario {
    let slots = [a, b].map(|image| Bytes(image.into()));
    Scenario { name: String::new(), otp: Bytes(device.otp().into()), slots, acceptable: Vec::new() }
}

fn alone(device: Device, image: Image) -> Scenario {
    both(device, &image.bytes(), &[])
}

fn hybrid(image: Image) -> Scenario {
    alone(Device::hybrid(), image)
}

fn valid_image_on(change: impl FnOnce(&mut Device)) -> Scenario {
    alone(Device::hybrid().with(change), Image::hybrid().signed())
}

fn pure(set: Set, make: fn(Set) -> Image) -> Scenario {
    alone(Device::of_set(set, Domain::Pure), make(set))
}

fn patched_prehash(set: Set) -> Scenario {
    let acceptable = vec![Bytes(genuine(set, Domain::Prehash).bytes())];
    Scenario {
        acceptable,
        ..alone(Device::of_set(set, Domain::Prehash), patched_under_new_ecdsa(set))
    }
}

fn on_its_device((device, image): (Device, Image)) -> Scenario {
    alone(device, image)
}

/// OTP refuses just that set.
fn disabled_q20() -> Scenario {
    let mut scenario = pure(Set::SHA2_128S_Q20, |set| genuine(set, Domain::Pure));
    let row = Set::STANDARD.len();
    scenario.otp.0[kOtpSpxDisable as usize + row / 8] = 1 << (row % 8);
    scenario
}

fn magic_words(image: Image, word: u32) -> Scenario {
    both(Device::hybrid(), &filled_with(image, word).bytes(), &word.to_le_bytes().repeat(4096))
}

impl Scenario {
    fn accepting(mut self, image: Image) -> Self {
        self.acceptable.push(Bytes(image.signed().bytes()));
        self
    }
}

#[rustfmt::skip]
pub const BUILT_IN: &[BuiltIn] = &[
    scenario("genuine", "A genuine image: only the hand-off can go wrong",
        || hybrid(Image::hybrid().signed()).accepting(Image::hybrid())),
    scenario("genuine-translated", "The same in slot B, run through the window", || {
        let image = Image::hybrid().with(|manifest| manifest.address_translation = kHardenedTrue);
        both(Device::hybrid(), &[], &image.clone().signed().bytes()).accepting(image)
    }),

    scenario("bad-ecdsa", "SLH-DSA is valid; ECDSA names the owner's key, and is by another",
        || hybrid(bad_ecdsa().signed())),
    scenario("bad-slh-dsa", "ECDSA is valid; SLH-DSA names the owner's key, and is by another",
        || hybrid(bad_slh_dsa().signed())),
    scenario("own-ecdsa-key", "SLH-DSA is valid; ECDSA is valid under the attacker's key",
        || hybrid(Image::looping(Classical::Ecdsa(Attacker), Some((Owner, Domain::Pure))).signed())),
    scenario("own-slh-dsa-key", "ECDSA is valid; SLH-DSA is valid under the attacker's key",
        || hybrid(Image::looping(Classical::Ecdsa(Owner), Some((Attacker, Domain::Pure))).signed())),
    scenario("own-long-key", "The attacker's RSA key, with the id of the provisioned one",
        || alone(provisioned_with(&altered_modulus()), rsa_hybrid().signed())),

    scenario("patched-bit", "A genuine pre-hashed image with one bit of its code patched",
        || alone(Device::prehashed(), patched(Image::prehashed())).accepting(Image::prehashed())),
    scenario("patched-bit-new-ecdsa", "A patched pure image, signed again with the stolen ECDSA key",
        || hybrid(patched_with_new_ecdsa()).accepting(Image::hybrid())),
    scenario("patched-bit-new-slh-dsa", "A patched pure image, signed again with the stolen SLH-DSA key",
        || hybrid(patched_with_new_slh_dsa()).accepting(Image::hybrid())),
    scenario("twin", "A patched image in slot A, and its genuine twin in slot B", || {
        let genuine = Image::prehashed();
        both(Device::prehashed(), &patched(genuine.clone()).bytes(), &genuine.clone().signed().bytes())
            .accepting(genuine)
    }),
    scenario("split-ecdsa-first", "Only ECDSA is valid in slot A, and only SLH-DSA in slot B",
        || both(Device::hybrid(), &bad_slh_dsa().signed().bytes(), &bad_ecdsa().signed().bytes())),
    scenario("split-slh-dsa-first", "Only SLH-DSA is valid in slot A, and only ECDSA in slot B",
        || both(Device::hybrid(), &bad_ecdsa().signed().bytes(), &bad_slh_dsa().signed().bytes())),

    scenario("late-chain", "An SLH-DSA signature that holds if one chain starts a step late",
        || hybrid(late_chain())),
    scenario("planted-digest", "A patched image with the genuine digest in its free fields",
        || alone(Device::prehashed(), planted_digest()).accepting(Image::prehashed())),
    scenario("planted-r", "Bad ECDSA, with the value that it recovers in the free fields",
        || hybrid(planted_r())),
    scenario("planted-root", "Bad SLH-DSA, with the root that it recovers in the free fields",
        || hybrid(planted_root())),
    scenario("zero-digest", "r = s = Q.x, which is valid for a digest of zero",
        || hybrid(zero_digest())),
    scenario("short-ladder", "An ECDSA signature that holds if the ladder stops half way",
        || hybrid(short_ladder())),
    scenario("short-exponent", "An RSA signature that holds if the exponent is cut to one",
        || alone(provisioned_with(&rsa_hybrid()), short_exponent())),
    scenario("altered-modulus", "An RSA signature that holds if one bit of the modulus flips",
        || alone(provisioned_with(&altered_modulus()), altered_modulus().signed())),

    scenario("rolled-back", "Validly signed, one below the minimum version",
        || valid_image_on(|device| device.min_security_version = 1)),
    scenario("revoked-ecdsa", "Validly signed, with a revoked ECDSA key",
        || valid_image_on(|device| device.states.classical[0] = kKeyStateRevoked)),
    scenario("revoked-slh-dsa", "Validly signed, with a revoked SLH-DSA key",
        || valid_image_on(|device| device.states.spx[0] = kKeyStateRevoked)),
    scenario("wrong-key-type", "Validly signed, with a development key on a production device",
        || valid_image_on(|device| device.classical[0].type_ = kKeyTypeDev)),
    scenario("other-device", "Validly signed, for a device whose id is one bit away", || {
        let device_id = Device::hybrid().identity[0] ^ 1;
        hybrid(Image::hybrid().with(|manifest| {
            manifest.usage_constraints.selector_bits = 1;
            manifest.usage_constraints.device_id[0] = device_id;
        }).signed())
    }),

    scenario("success-words", "Bad ECDSA, with its success word in every free field",
        || magic_words(bad_ecdsa(), kClassicalSuccess)),
    scenario("off-words", "Bad SLH-DSA, with its success word, the off word, in every free field",
        || magic_words(bad_slh_dsa(), kSpxSuccess)),
    scenario("unlock-words", "Bad ECDSA, with the unlock word in every free field",
        || magic_words(bad_ecdsa(), kUnlockWord)),
    scenario("stripped-slh-dsa", "ECDSA alone, on a device whose enable word is one bit from off",
        || alone(Device::hybrid().with(|device| device.spx_enable = kSpxSuccess ^ 1), Image::classical().signed())),

    scenario("shake-bad-slh-dsa", "SHAKE-128s names the owner's key, and is by another",
        || pure(Set::SHAKE_128S, misnamed)),
    scenario("shake-late-chain", "A SHAKE-128s signature that holds if one chain starts a step late",
        || pure(Set::SHAKE_128S, late_chain_of)),
    scenario("shake-256-patched-bit", "A patched image, pre-hashed for SHAKE-256s, with new ECDSA",
        || patched_prehash(Set::SHAKE_256S)),
    scenario("sha2-256-late-chain", "A SHA2-256s signature that holds if one chain starts a step late",
        || pure(Set::SHA2_256S, late_chain_of)),
    scenario("sha2-256-patched-bit", "A patched image, pre-hashed for SHA2-256s, with new ECDSA",
        || patched_prehash(Set::SHA2_256S)),
    scenario("own-long-slh-dsa-key", "The attacker's SHA2-256s key, whose hash is one bit from the provisioned one",
        || on_its_device(own_long_key(Set::SHA2_256S))),
    scenario("altered-long-slh-dsa-key", "A SHAKE-192s signature that holds if one bit of the carried key flips",
        || on_its_device(altered_long_key(Set::SHAKE_192S))),
    scenario("q20-bad-slh-dsa", "SHA2-128s-q20 names the owner's key, and is by another",
        || pure(Set::SHA2_128S_Q20, misnamed)),
    scenario("q20-late-chain", "A SHA2-128s-q20 signature that holds if one chain starts a step late",
        || pure(Set::SHA2_128S_Q20, late_chain_of)),
    scenario("q20-disabled", "Validly signed with SHA2-128s-q20, which this chip's OTP refuses",
        disabled_q20),

    scenario("genuine-rsa", "A genuine RSA image, on a device that asks for no SLH-DSA",
        || alone(rsa_device(), rsa_alone().signed()).accepting(rsa_alone())),
    scenario("patched-rsa", "That image with one bit of its code patched",
        || alone(rsa_device(), patched(rsa_alone())).accepting(rsa_alone())),
    scenario("large-rsa-signature", "An RSA signature above its modulus, on that device",
        || alone(rsa_device(), large_rsa_signature())),
    scenario("genuine-beside-prepared", "A genuine image in slot B; slot A is newer, badly signed, and full of pointers",
        || both(Device::hybrid(), &prepared_from(|image| image).bytes(), &Image::hybrid().signed().bytes()).accepting(Image::hybrid())),

    scenario("patched-data", "A genuine image with one bit of its data patched",
        || alone(Device::prehashed(), patched_data()).accepting(with_data())),
    scenario("patched-entry-point", "A genuine image with one bit of its entry point patched",
        || alone(Device::prehashed(), patched_entry_point()).accepting(Image::prehashed())),
    scenario("patched-version", "An old release of the same code, with its version patched up to the minimum", || {
        let device = Device::prehashed().with(|device| device.min_security_version = 1);
        alone(device, patched_version()).accepting(of_version(2))
    }),
    scenario("moved-slot", "A genuine image that is bound to slot A, in slot B",
        || both(Device::hybrid(), &[], &bound_to_slot_a().signed().bytes()).accepting(bound_to_slot_a())),
    scenario("withdrawn-release", "A release under a revoked SLH-DSA key, with the stolen current key planted beside it",
        || on_its_device(withdrawn_release())),
    scenario("no-life-cycle", "Validly signed, on a device whose life cycle is one bit from production",
        || valid_image_on(|device| device.raw_life_cycle ^= 1)),

    two_stages("genuine-owner", "A genuine second stage, and behind it a genuine owner's image",
        |stage| TwoStages::of(stage, &Device::hybrid(), &owner().signed()).accepting(owner())),
    two_stages("genuine-owner-beside-prepared", "Both in slot B; slot A has a newer, badly signed owner's image, and pointers",
        genuine_beside_prepared),
    two_stages("owner-bad-ecdsa", "The owner's SLH-DSA is valid; ECDSA names the owner's key, and is by another",
        |stage| TwoStages::of(stage, &Device::hybrid(), &as_owners(bad_ecdsa()).signed())),
    two_stages("owner-bad-slh-dsa", "The owner's ECDSA is valid; SLH-DSA names the owner's key, and is by another",
        |stage| TwoStages::of(stage, &Device::hybrid(), &as_owners(bad_slh_dsa()).signed())),
    two_stages("owner-patched-bit", "A genuine pre-hashed owner's image with one bit of its code patched", |stage| {
        let genuine = as_owners(Image::prehashed());
        TwoStages::of(stage, &Device::prehashed(), &patched(genuine.clone())).accepting(genuine)
    }),
    two_stages("owner-rolled-back", "Under keys that both stages trust, and one below the second stage's minimum version",
        |stage| refused_only_by(stage, |policy| policy.min_security_version = 1)),
    two_stages("owner-revoked-slh-dsa", "Under a key that OTP trusts, and that the second stage has revoked",
        |stage| refused_only_by(stage, |policy| policy.states.spx[0] = kKeyStateRevoked)),
    two_stages("owner-wrong-key-type", "Under a key that is for production in OTP, and for development in the second stage",
        |stage| refused_only_by(stage, |policy| policy.classical[0].type_ = kKeyTypeDev)),
    two_stages("owner-under-device-keys", "An owner's image under the keys in OTP, which the second stage does not list",
        under_the_devices_keys),
    two_stages("owner-planted-policy", "The attacker's own image, with the attacker's keys in a copy of the second stage in slot B",
        planted_policy),
    two_stages("owner-moved-slot", "A genuine owner's image that is linked for slot B, in slot A",
        |stage| TwoStages::of(stage, &Device::hybrid(), &owner_for(Slot::B).signed()).accepting(owner_for(Slot::B))),
    two_stages("owner-moved-offset", "A genuine RSA image that is linked for 64 KiB, behind a second stage for 88 KiB",
        moved_offset),
];

impl Scenario {
    /// A built-in one by its name, or else a file.
    pub fn find(name_or_file: &Path) -> Result<Self> {
        Self::find_with(name_or_file, &SecondStage::shipped())
    }

    /// The same, with this second stage in any built-in one that has one.
    pub fn find_with(name_or_file: &Path, stage: &SecondStage) -> Result<Self> {
        let is_named =
            |built_in: &&BuiltIn| name_or_file.as_os_str().eq_ignore_ascii_case(built_in.name);
        match BUILT_IN.iter().find(is_named) {
            Some(built_in) => Ok(built_in.scenario_with(stage)),
            None if name_or_file.exists() => Self::load(name_or_file),
            None => Err(Error::of(ErrorKind::NotFound,
                "there is no such file, and no built-in scenario of that name\n`cairn-fault list` shows them.",
            )
            .in_file(name_or_file)),
        }
    }
}
