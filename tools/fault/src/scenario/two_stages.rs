//! Flash with a genuine second stage, and the owner's images that an attacker would put behind it.

use cairn_forge::Holder::{self, Attacker, Creator};
use cairn_forge::{Classical, Device, Domain, Image, ParameterSet};
use cairn_formats::{ERASED, Slot};
use cairn_iss::SecondStage;
use rom_sys::bindings::*;

use super::alterations::{pointers, prepared_from};
use super::contents::{Bytes, Scenario, slots_of};

const OWNER_OFFSET: u32 = kDefaultOwnerOffset;

/// The creator's set. Other scenarios try the ROM on the slower ones.
const QUICK_SET: ParameterSet = ParameterSet::SHA2_128S_Q20;

fn start_of(slot: Slot) -> u32 {
    slot as u32 * kSlotSizeBytes
}

fn trusting(holder: Holder, set: ParameterSet, domain: Domain) -> Device {
    Device::of_set(set, domain).with(|device| {
        device.provision(0, Classical::Ecdsa(holder));
        let key = cairn_forge::slh_of(set, holder).public_key();
        device.provision_spx_key(0, &key, device.spx[0].config);
    })
}

fn device() -> Device {
    trusting(Creator, QUICK_SET, Domain::Prehash)
}

fn by(holder: Holder, set: ParameterSet, domain: Domain, payload: &[u8]) -> Image {
    Image::new_of(set, payload, Classical::Ecdsa(holder), Some((holder, domain)))
}

fn stage_image(stage: &SecondStage, policy: &Device, offset: u32, signer: Holder) -> Vec<u8> {
    let image = by(signer, QUICK_SET, Domain::Prehash, &stage.payload(&policy.otp(), offset));
    let image = image.with(|manifest| {
        manifest.address_translation = kHardenedTrue;
        manifest.code_start = SecondStage::CODE_OFFSET;
        manifest.code_end = SecondStage::CODE_OFFSET + stage.code().len() as u32;
        manifest.entry_point = SecondStage::CODE_OFFSET;
    });
    image.signed_as(QUICK_SET).bytes()
}

/// The same image as the owner's, for the window.
pub fn as_owners(image: Image) -> Image {
    let image = image.with(|manifest| {
        (manifest.identifier, manifest.address_translation) = (kIdentifierOwner, kHardenedTrue)
    });
    if image.classical == Classical::Rsa {
        image
    } else {
        image.based_at(kOwnerWindowBase + OWNER_OFFSET)
    }
}

pub fn owner() -> Image {
    as_owners(Image::hybrid())
}

pub fn owner_for(slot: Slot) -> Image {
    let image = owner().with(|manifest| manifest.address_translation = kHardenedFalse);
    image.based_at(kFlashBase + start_of(slot) + OWNER_OFFSET)
}

fn owner_by(holder: Holder, set: ParameterSet, domain: Domain) -> Image {
    let looping = Image::classical();
    as_owners(by(holder, set, domain, &looping.body)).signed_as(set)
}

pub struct TwoStages {
    flash: Vec<u8>,
    acceptable: Vec<Bytes>,
    device: Device,
}

impl TwoStages {
    pub fn new(stage: &SecondStage, slot: Slot, policy: &Device) -> Self {
        Self::with_offset(stage, slot, policy, OWNER_OFFSET)
    }

    fn with_offset(stage: &SecondStage, slot: Slot, policy: &Device, offset: u32) -> Self {
        let image = stage_image(stage, policy, offset, Creator);
        let flash = vec![ERASED; kFlashSizeBytes as usize];
        Self { flash, acceptable: vec![Bytes(image.clone())], device: device() }
            .with(start_of(slot), &image)
    }

    /// The second stage and one owner's image, in slot A.
    pub fn of(stage: &SecondStage, policy: &Device, owner: &Image) -> Self {
        Self::new(stage, Slot::A, policy).with_owner(Slot::A, owner)
    }

    fn with(mut self, offset: u32, bytes: &[u8]) -> Self {
        self.flash[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        self
    }

    pub fn with_owner(self, slot: Slot, image: &Image) -> Self {
        self.with(start_of(slot) + OWNER_OFFSET, &image.bytes())
    }

    pub fn accepting(mut self, image: Image) -> Self {
        self.acceptable.push(Bytes(image.signed().bytes()));
        self
    }

    pub fn scenario(self) -> Scenario {
        let (otp, slots) = (Bytes(self.device.otp().into()), slots_of(&self.flash));
        Scenario { name: String::new(), otp, slots, acceptable: self.acceptable }
    }
}

/// Whatever misses the second stage by a slot finds a pointer, and so does much else in slot A.
pub fn genuine_beside_prepared(stage: &SecondStage) -> TwoStages {
    let decoy: Vec<u32> = pointers().take(SecondStage::MAX_BYTES as usize / 4).collect();
    TwoStages::new(stage, Slot::B, &Device::hybrid())
        .with(kManifestSizeBytes, bytemuck::cast_slice(&decoy))
        .with_owner(Slot::A, &prepared_from(as_owners))
        .with_owner(Slot::B, &owner_for(Slot::B).signed())
        .accepting(owner_for(Slot::B))
}

/// The image controller trusts the keys in OTP at any time, so only the policy refuses this one.
pub fn under_the_devices_keys(stage: &SecondStage) -> TwoStages {
    TwoStages::of(stage, &Device::hybrid(), &owner_by(Creator, QUICK_SET, Domain::Prehash))
}

/// The policy lists OTP's own keys, in the same places, and only `limit` sets it apart. So whatever
/// the ROM has left behind would accept this image.
pub fn refused_only_by(stage: &SecondStage, limit: impl FnOnce(&mut Device)) -> TwoStages {
    TwoStages::of(stage, &device().with(limit), &owner_by(Creator, QUICK_SET, Domain::Prehash))
}

/// An RSA manifest names no address. Its code would read its data from the 24 KiB before it.
pub fn moved_offset(stage: &SecondStage) -> TwoStages {
    const LATER_OFFSET: u32 = 0x1_6000;
    let policy = Device::hybrid().with(|policy| policy.provision(0, Classical::Rsa));
    let image = as_owners(Image::looping(Classical::Rsa, None));
    let device = Device { spx_enable: kSpxSuccess, ..device() };
    TwoStages { device, ..TwoStages::with_offset(stage, Slot::A, &policy, LATER_OFFSET) }
        .with(LATER_OFFSET, &image.clone().signed().bytes())
        .accepting(image)
}

/// Slot B has the same stage with the attacker's keys in its settings.
pub fn planted_policy(stage: &SecondStage) -> TwoStages {
    let (set, domain) = (ParameterSet::SHA2_128S, Domain::Pure);
    let planted = stage_image(stage, &trusting(Attacker, set, domain), OWNER_OFFSET, Attacker);
    TwoStages::of(stage, &Device::hybrid(), &owner_by(Attacker, set, domain))
        .with(start_of(Slot::B), &planted)
}
