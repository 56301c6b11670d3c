//! A scenario's acceptable images, against what its flash holds. The ROM under test has no say here.

use std::mem::offset_of;
use std::ops::Range;

use cairn_base::{Error, Result};
use cairn_formats::Flash;
use rom_sys::Otp;
use rom_sys::bindings::*;

use crate::Scenario;

const SLOT_ADDRESSES: [u32; 2] = [kFlashBase, kFlashBase + kSlotSizeBytes];

/// An acceptable image, as it would lie in one slot. Addresses are physical.
pub(crate) struct Placement<'a> {
    pub image: &'a [u8],
    pub slot: usize,
    pub entry_point: u32,
    pub may_run: bool,
    /// Its signed message, if the slot holds every byte of it.
    pub message: Option<[Range<u32>; 2]>,
    code: Range<u32>,
    /// The words of `code` that flash holds otherwise, in order.
    altered: Vec<u32>,
}

impl<'a> Placement<'a> {
    pub fn all(scenario: &'a Scenario) -> Result<Vec<Self>> {
        let (flash, otp) = (scenario.flash()?, scenario.otp()?);
        let mut placements = Vec::new();
        for (number, image) in (1..).zip(scenario.acceptable_images()) {
            let padded = Flash::new(image, &[])?;
            for slot in 0..SLOT_ADDRESSES.len() {
                let placement = Self::new(image, slot_of(&padded, 0), slot, &flash, &otp);
                placements.push(placement.ok_or_else(|| {
                    Error::new(format!(
                        "acceptable image {number} has no manifest that says where its code is"
                    ))
                })?);
            }
        }
        Ok(placements)
    }

    /// `padded` is the image, and then erased bytes to the end of a slot.
    fn new(image: &'a [u8], padded: &[u8], slot: usize, flash: &Flash, otp: &Otp) -> Option<Self> {
        let manifest: manifest_t = bytemuck::pod_read_unaligned(&padded[..size_of::<manifest_t>()]);
        let code = manifest.code_start..manifest.code_end;
        let is_aligned = (code.start | code.end).is_multiple_of(4);
        (is_aligned && !code.is_empty() && code.end as usize <= image.len()).then_some(())?;

        let (base, held) = (SLOT_ADDRESSES[slot], slot_of(flash, slot));
        let place = |offsets: Range<u32>| base + offsets.start..base + offsets.end;
        let is_held = |offsets: &Range<u32>| {
            let bytes = offsets.start as usize..offsets.end as usize;
            held[bytes.clone()] == padded[bytes]
        };
        let message = signed_message(&manifest);
        let altered = code.clone().step_by(4).filter(|&at| !is_held(&(at..at + 4)));
        Some(Self {
            image,
            slot,
            entry_point: base.wrapping_add(manifest.entry_point),
            may_run: may_run(&manifest, base, otp),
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

pub(crate) fn slot_of(flash: &Flash, slot: usize) -> &[u8] {
    &flash.bytes()[slot * kSlotSizeBytes as usize..][..kSlotSizeBytes as usize]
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
