//! The second stage's policy: its binary on the simulators, and its C on the host.

use cairn_sim::{End, Options};
use cairn_test_cases::Holder::{Attacker as Other, Owner as Creator};
use cairn_test_cases::*;
use rom_sys::bindings::*;

use crate::run::*;

const OFFSET: u32 = 0x1_0000;
const PURE: u32 = kSpxConfigSha2128sPure;

/// The device trusts the creator's keys, and the second stage the other ones.
fn policy() -> Device {
    Device::hybrid().with(|policy| {
        policy.provision(0, Classical::Ecdsa(Other));
        policy.provision_spx(0, Other, PURE);
    })
}

fn second_stage(policy: &Device, owner_offset: u32) -> Vec<u8> {
    let mut code = built_file("CAIRN_SECOND_STAGE_BIN");
    let settings = [bytemuck::bytes_of(&owner_offset), &policy.otp()].concat();
    code[4..][..settings.len()].copy_from_slice(&settings);
    let image = Image::new(&code, Classical::Ecdsa(Creator), Some((Creator, Domain::Pure)));
    let image = image.with(|manifest| {
        manifest.address_translation = kHardenedTrue;
        manifest.code_start += size_of::<stage_settings_t>() as u32;
        manifest.entry_point = manifest.code_start;
    });
    image.signed().bytes()
}

fn owner_with(classical: Classical, spx: Option<Holder>) -> Image {
    let image = Image::looping(classical, spx.map(|holder| (holder, Domain::Pure)));
    image.with(|manifest| {
        (manifest.identifier, manifest.address_translation) = (kIdentifierOwner, kHardenedTrue)
    })
}

fn owner() -> Image {
    owner_with(Classical::Ecdsa(Other), Some(Other)).based_at(kOwnerWindowBase + OFFSET)
}

fn untranslated(image: Image) -> Image {
    image.with(|manifest| manifest.address_translation = kHardenedFalse)
}

struct Chain {
    device: Device,
    policy: Device,
    offset: u32,
    stage_slot: Slot,
    simulators: Vec<Options>,
}

impl Default for Chain {
    fn default() -> Self {
        let simulators = [on_iss()].into_iter().chain(cairn_sweep::is_on().then(quick)).collect();
        Self {
            device: Device::hybrid(),
            policy: policy(),
            offset: OFFSET,
            stage_slot: Slot::A,
            simulators,
        }
    }
}

impl Chain {
    #[track_caller]
    fn boot(&self, a: Option<&Image>, b: Option<&Image>) -> Verdict {
        let mut flash = vec![0xff; kFlashSizeBytes as usize];
        let mut put = |slot: Slot, offset: u32, bytes: &[u8]| {
            flash[slot as usize * SLOT_BYTES + offset as usize..][..bytes.len()]
                .copy_from_slice(bytes)
        };
        put(self.stage_slot, 0, &second_stage(&self.policy, self.offset));
        for (slot, image) in [(Slot::A, a), (Slot::B, b)] {
            image.inspect(|image| put(slot, self.offset, &image.bytes()));
        }

        let host = cairn_model::boot(&flash, &self.device.otp());
        let verdict = host.owner.expect("the ROM starts the second stage");
        for options in &self.simulators {
            let boot = cairn_sim::boot(&flash, &self.device.otp(), options).unwrap();
            assert_eq!(String::from_utf8_lossy(&boot.run.console), host.console);
            let start = |entry: cairn_model::Entry| {
                kFlashBase + entry.slot as u32 * kSlotSizeBytes + entry.entry_point
            };
            match (boot.second_entry, boot.run.end) {
                (Some((_, address)), End::Spinning { .. }) => {
                    assert_eq!(Ok(address), verdict.map(start))
                }
                (None, End::Halted { fault, .. }) => assert_eq!(Err(fault), verdict),
                other => panic!("{other:x?}"),
            }
        }
        verdict.map(|entry| entry.slot)
    }

    #[track_caller]
    fn boot_one(&self, image: Image) -> Verdict {
        self.boot(Some(&image.signed()), None)
    }
}

#[test]
fn either_slots_stage_starts_either_slots_owner() {
    let (image, chain) = (owner().signed(), Chain::default());
    assert_eq!(chain.boot(Some(&image), None), Ok(Slot::A));
    assert_eq!(chain.boot(None, Some(&image)), Ok(Slot::B));
    let chain = Chain { stage_slot: Slot::B, simulators: vec![on_iss(), quick()], ..chain };
    assert_eq!(chain.boot(Some(&image), None), Ok(Slot::A));
    assert_eq!(chain.boot(None, None), Err(kErrorBadIdentifier));
}

#[test]
fn the_newer_owner_is_tried_first() {
    let (old, new) = (owner().signed(), owner().with(|it| it.version_minor = 1).signed());
    let chain = Chain::default();
    assert_eq!(chain.boot(Some(&old), Some(&new)), Ok(Slot::B));
    assert_eq!(chain.boot(Some(&old), Some(&new.flipped(1100, 1))), Ok(Slot::A));
}

#[test]
fn both_signatures_must_hold_under_the_stages_keys_and_not_the_devices() {
    let chain = Chain::default();
    let (theirs, ours) = (Classical::Ecdsa(Creator), Classical::Ecdsa(Other));
    assert_eq!(chain.boot_one(owner_with(theirs, Some(Other))), Err(kErrorNoEcdsaKey));
    assert_eq!(chain.boot_one(owner_with(ours, Some(Creator))), Err(kErrorNoSpxKey));
    assert_eq!(chain.boot_one(owner_with(ours, None)), Err(kErrorBadExtension));
    let signed = owner().signed();
    assert_eq!(chain.boot(Some(&signed.clone().flipped(3, 1)), None), Err(kErrorBadEcdsaSignature));
    assert_eq!(chain.boot(Some(&signed.flipped(5000, 1)), None), Err(kErrorBadSpxSignature));
}

#[test]
fn the_stages_own_limits_apply() {
    let with =
        |change: fn(&mut Device)| Chain { policy: policy().with(change), ..Chain::default() };
    assert_eq!(with(|it| it.min_security_version = 1).boot_one(owner()), Err(kErrorRollback));
    assert_eq!(
        with(|it| it.classical[0].type_ = kKeyTypeDev).boot_one(owner()),
        Err(kErrorNoEcdsaKey)
    );
    assert_eq!(
        with(|it| it.states.spx[0] = kKeyStateRevoked).boot_one(owner()),
        Err(kErrorNoSpxKey)
    );
    assert_eq!(with(|it| it.key_block_is_corrupt = true).boot_one(owner()), Err(kErrorBadKeyBlock));
}

#[test]
fn a_policy_cannot_loosen_what_the_device_demands() {
    let policy = policy().with(|it| {
        it.provision(1, Classical::Rsa);
        (it.spx_enable, it.raw_life_cycle) = (kSpxSuccess, kRawDev);
        it.classical[0].type_ = kKeyTypeDev;
    });
    let chain = Chain { policy, ..Chain::default() };
    assert_eq!(chain.boot_one(owner()), Err(kErrorNoEcdsaKey));
    assert_eq!(chain.boot_one(owner_with(Classical::Rsa, None)), Err(kErrorBadExtension));
    let rsa = owner_with(Classical::Rsa, Some(Other));
    assert_eq!(chain.boot_one(rsa.clone()), Ok(Slot::A));
    let chain = Chain { device: Device::hybrid().with(|it| it.rsa_disable = 1), ..chain };
    assert_eq!(chain.boot_one(rsa), Err(kErrorBadManifestVersion));
}

#[test]
fn only_an_owners_manifest_that_fits_its_slot_is_taken() {
    let chain = Chain::default();
    assert_eq!(
        chain.boot_one(owner().with(|it| it.identifier = kIdentifierRomExt)),
        Err(kErrorBadIdentifier)
    );
    assert_eq!(chain.boot_one(owner().with(|it| it.length = kOwnerMaxBytes)), Ok(Slot::A));
    assert_eq!(
        chain.boot_one(owner().with(|it| it.length = kOwnerMaxBytes + 1)),
        Err(kErrorBadLength)
    );
}

#[test]
fn an_owner_runs_only_at_the_address_that_it_names() {
    const MISPLACED: Verdict = Err(kErrorBadBaseAddress);
    let (early, late) = (Chain::default(), Chain { offset: 0x1_6000, ..Chain::default() });
    let in_slot_a = untranslated(owner()).based_at(kFlashBase + OFFSET).signed();
    assert_eq!(early.boot(Some(&in_slot_a), None), Ok(Slot::A));
    assert_eq!(early.boot(None, Some(&in_slot_a)), MISPLACED);
    assert_eq!(early.boot_one(untranslated(owner())), MISPLACED);
    assert_eq!(late.boot_one(owner()), MISPLACED);
    assert_eq!(late.boot_one(owner().based_at(kOwnerWindowBase + late.offset)), Ok(Slot::A));

    let nameless = owner().based_at(kManifestFiller);
    assert_eq!(early.boot_one(nameless.clone()), Ok(Slot::A));
    assert_eq!(late.boot_one(nameless.clone()), MISPLACED);
    assert_eq!(early.boot_one(untranslated(nameless.clone())), Ok(Slot::A));
    let policy_with_rsa = policy().with(|it| it.provision(1, Classical::Rsa));
    let late = Chain { policy: policy_with_rsa, ..late };
    assert_eq!(late.boot_one(owner_with(Classical::Rsa, Some(Other))), MISPLACED);
    let strict = Chain { policy: policy().with(|it| it.require_binding = 1), ..early };
    assert_eq!(strict.boot_one(untranslated(nameless)), MISPLACED);
}
