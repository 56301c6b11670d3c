//! A scenario's acceptable images, against what its flash holds. The ROM under test has no say here.

use std::mem::offset_of;
use std::ops::Range;

use cairn_base::{Error, Result};
use cairn_formats::Flash;
use rom_sys::Otp;
use rom_sys::bindings::*;

use crate::Scenario;

const SLOT_ADDRESSES: [u32; 2] = [kFlashBase, kFlashBase + kSlotSizeBytes];

/// Which stage verifies an image, and what that stage's signed settings or OTP say.
#[derive(Clone, Copy)]
pub(crate) enum Verifier<'a> {
    Rom(&'a Otp),
    SecondStage(&'a stage_settings_t),
}

/// An acceptable image, as it would lie in one slot. Addresses are physical.
pub(crate) struct Placement<'a> {
    pub image: &'a [u8],
    /// From the start of flash, to the end of its slot.
    pub room: Range<usize>,
    pub entry_point: u32,
    pub may_run: bool,
    /// Its signed message, if the slot holds every byte of it.
    pub message: Option<[Range<u32>; 2]>,
    code: Range<u32>,
    /// The words of `code` that flash holds otherwise, in order.
    altered: Vec<u32>,
}

impl<'a> Placement<'a> {
    /// Each acceptable image that is this verifier's to start, in each slot.
    pub fn all(scenario: &'a Scenario, verifier: Verifier) -> Result<Vec<Self>> {
        let flash = scenario.flash()?;
        let mut placements = Vec::new();
        for (number, image) in (1..).zip(scenario.acceptable_images()) {
            let padded = Flash::new(image, &[])?;
            let is_an_owners = manifest_of(padded.bytes()).identifier == kIdentifierOwner
                && scenario.has_second_stage();
            if is_an_owners != matches!(verifier, Verifier::SecondStage(_)) {
                continue;
            }
            for slot in SLOT_ADDRESSES {
                let placement = Self::new(image, padded.bytes(), slot, &flash, verifier);
                placements.push(placement.ok_or_else(|| {
                    Error::new(format!(
                        "acceptable image {number} has no manifest that says where its code is"
                    ))
                })?);
            }
        }
        Ok(placements)
    }

    /// `padded` is the image, and then erased bytes.
    fn new(
        image: &'a [u8],
        padded: &[u8],
        slot: u32,
        flash: &Flash,
        verifier: Verifier,
    ) -> Option<Self> {
        let manifest = manifest_of(padded);
        let (base, may_run) = match verifier {
            Verifier::Rom(otp) => (slot, may_run(&manifest, slot, otp)),
            Verifier::SecondStage(settings) => {
                (slot + settings.owner_offset, owner_may_run(&manifest, slot, settings))
            }
        };
        let room = (base - kFlashBase) as usize..(slot - kFlashBase + kSlotSizeBytes) as usize;
        let (code, held) = (manifest.code_start..manifest.code_end, &flash.bytes()[room.clone()]);
        let is_aligned = (code.start | code.end).is_multiple_of(4);
        (is_aligned && !code.is_empty() && code.end as usize <= image.len()).then_some(())?;

        let place = |offsets: Range<u32>| base + offsets.start..base + offsets.end;
        let is_held = |offsets: &Range<u32>| {
            let bytes = offsets.start as usize..offsets.end as usize;
            held.get(bytes.clone()) == Some(&padded[bytes])
        };
        let message = signed_message(&manifest);
        let altered = code.clone().step_by(4).filter(|&at| !is_held(&(at..at + 4)));
        Some(Self {
            image,
            room,
            entry_point: base.wrapping_add(manifest.entry_point),
            may_run,
            message: message.iter().all(is_held).then(|| message.map(place)),
            altered: altered.map(|at| base + at).collect(),
            code: place(code),
        })
    }

    /// Whether all of this range of flash is the image's code.
    pub fn holds(&self, range: &Range<u32>) -> bool {
        let altered =
            self.altered.get(self.altered.partition_point(|word| word + 4 <= range.start));
        !range.is_empty()
            && self.code.start <= range.start
            && range.end <= self.code.end
            && altered.is_none_or(|&word| range.end <= word)
    }
}

fn manifest_of(padded: &[u8]) -> manifest_t {
    bytemuck::pod_read_unaligned(&padded[..size_of::<manifest_t>()])
}

/// As offsets. The usage constraints after the selector are hashed from the device, not from flash.
fn signed_message(manifest: &manifest_t) -> [Range<u32>; 2] {
    let selector = offset_of!(manifest_t, usage_constraints) as u32;
    let end = manifest.signed_region_end.clamp(kManifestSizeBytes, kSlotSizeBytes);
    [selector..selector + 4, offset_of!(manifest_t, public_key) as u32..end]
}

fn may_run(manifest: &manifest_t, slot_address: u32, otp: &Otp) -> bool {
    let linked_for = manifest.public_key[kManifestBaseAddressWord as usize];
    let is_ecdsa = manifest.manifest_version >> 16 == kManifestMajorEcdsa;
    if manifest.address_translation == kHardenedTrue {
        true
    } else if is_ecdsa && SLOT_ADDRESSES.contains(&linked_for) {
        linked_for == slot_address
    } else {
        otp[kOtpRequireBinding as usize..][..4] == [0; 4]
    }
}

fn owner_may_run(manifest: &manifest_t, slot_address: u32, settings: &stage_settings_t) -> bool {
    let is_translated = manifest.address_translation == kHardenedTrue;
    let runs_at = if is_translated { kOwnerWindowBase } else { slot_address };
    let names_none = match manifest.public_key[kManifestBaseAddressWord as usize] {
        _ if manifest.manifest_version >> 16 != kManifestMajorEcdsa => true,
        address if address == runs_at + settings.owner_offset => return true,
        address => address == kManifestFiller,
    };
    // Such an image is linked for the first offset that there was.
    names_none
        && settings.owner_offset == kDefaultOwnerOffset
        && (is_translated || settings.policy[kOtpRequireBinding as usize / 4] == 0)
}

#[cfg(test)]
mod tests {
    use cairn_forge::{Classical, Image};

    use super::*;

    /// From slot A and slot B; then the same on a device that requires binding.
    fn runs(image: Image, linked_for: u32) -> [[bool; 2]; 2] {
        let mut manifest = image.manifest;
        manifest.public_key[kManifestBaseAddressWord as usize] = linked_for;
        [0, 1].map(|required| {
            let mut otp = [0; _];
            otp[0x7b7] = required;
            SLOT_ADDRESSES.map(|address| may_run(&manifest, address, &otp))
        })
    }

    #[test]
    fn only_a_slots_own_address_in_an_untranslated_ecdsa_manifest_binds() {
        let ([a, b], ecdsa) = (SLOT_ADDRESSES, Image::classical);
        let unbound = [[true; 2], [false; 2]];
        assert_eq!(runs(ecdsa(), a), [[true, false]; 2]);
        assert_eq!(runs(ecdsa(), b), [[false, true]; 2]);
        assert_eq!(runs(ecdsa(), a + 4), unbound);
        assert_eq!(runs(Image::looping(Classical::Rsa, None), a), unbound);
        let translated = ecdsa().with(|manifest| manifest.address_translation = kHardenedTrue);
        assert_eq!(runs(translated, a), [[true; 2]; 2]);
    }
}
