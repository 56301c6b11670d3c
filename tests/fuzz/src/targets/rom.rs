//! The ROM, on images that are edited and then validly signed. It must give the policy's verdict.
//!
//! An input is the number of a generated case, then edits of two words each: where, and what.

use bytemuck::{bytes_of_mut, cast_slice};
use cases::{Case, Device, Image, flash, policy_verdict};
use rom_sys::bindings::*;

use crate::Reply;

const MAX_EDITS: usize = 32;
const SEED_CASES: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Manifest,
    /// The manifest from `address_translation` on, where its lengths and offsets are.
    Fields,
    Body,
    Otp,
}

struct Edit {
    place: Place,
    in_slot_b: bool,
    after_signing: bool,
    /// Whether `value` is added to the word, or replaces it.
    relative: bool,
    word: usize,
    value: u32,
}

impl Edit {
    fn decode([how, _, low, high, value @ ..]: [u8; 8]) -> Self {
        Self {
            place: [Place::Fields, Place::Manifest, Place::Body, Place::Otp][usize::from(how & 3)],
            in_slot_b: how & 4 != 0,
            after_signing: how & 8 != 0,
            relative: how & 16 == 0,
            word: u16::from_le_bytes([low, high]).into(),
            value: u32::from_le_bytes(value),
        }
    }

    fn apply(&self, bytes: &mut [u8]) {
        let words = bytes.as_chunks_mut().0;
        let word = &mut words[self.word % words.len()];
        let old = if self.relative { u32::from_le_bytes(*word) } else { 0 };
        *word = old.wrapping_add(self.value).to_le_bytes();
    }

    fn apply_to_image(&self, image: &mut Image) {
        let manifest = bytes_of_mut(&mut image.manifest);
        let fields = std::mem::offset_of!(manifest_t, address_translation);
        match self.place {
            Place::Manifest => self.apply(manifest),
            Place::Fields => self.apply(&mut manifest[fields..]),
            Place::Body => self.apply(&mut image.body),
            Place::Otp => {}
        }
    }

    fn apply_to_device(&self, device: &mut Device) {
        let items = [
            bytes_of_mut(&mut device.raw_life_cycle),
            bytes_of_mut(&mut device.spx_enable),
            bytes_of_mut(&mut device.min_security_version),
            bytes_of_mut(&mut device.require_binding),
            bytes_of_mut(&mut device.error_reporting),
            bytes_of_mut(&mut device.identity),
            bytes_of_mut(&mut device.classical),
            bytes_of_mut(&mut device.spx),
            bytes_of_mut(&mut device.states),
        ];
        let (item, word) = (self.word % items.len(), self.word / items.len());
        Self { word, ..*self }.apply(items[item]);
    }
}

fn edited<'a>(mut image: Image, edits: impl Iterator<Item = &'a Edit>) -> Image {
    let (late, early): (Vec<&Edit>, Vec<_>) = edits.partition(|edit| edit.after_signing);
    early.iter().for_each(|edit| edit.apply_to_image(&mut image));
    let mut image = image.signed();
    late.iter().for_each(|edit| edit.apply_to_image(&mut image));
    image
}

pub fn run(input: &[u8]) -> Reply {
    let (number, edits) = input.split_first_chunk().ok_or("no case number")?;
    let edits: Vec<Edit> =
        edits.as_chunks().0.iter().take(MAX_EDITS).copied().map(Edit::decode).collect();
    let Case { a, b, mut device } = Case::from_seed(u64::from_le_bytes(*number));
    let [a, b] = [(a, false), (b, true)].map(|(image, is_b)| {
        Some(edited(image?, edits.iter().filter(|edit| edit.in_slot_b == is_b)))
    });
    for edit in edits.iter().filter(|edit| edit.place == Place::Otp) {
        edit.apply_to_device(&mut device);
    }

    let (a, b) = (a.as_ref(), b.as_ref());
    let verdict = cairn_model::boot(&flash(a, b), &device.otp()).verdict.map(|entry| entry.slot);
    assert_eq!(verdict, policy_verdict(a, b, &device));
    verdict.map(drop).map_err(|fault| format!("{fault:08x}").into())
}

/// Cases that boot, each with an edit of every kind that so far adds zero.
pub fn seeds() -> Vec<Vec<u8>> {
    let boots =
        |case: &Case| policy_verdict(case.a.as_ref(), case.b.as_ref(), &case.device).is_ok();
    let seed = |(number, case): (u32, Case)| {
        let slot = if case.a.is_some() { 0 } else { 4 };
        let edits = (0..)
            .zip([0, 0, 0, 0, 1, 2, 3, 3, 8 | 1, 8 | 2])
            .map(|(index, how)| [how | slot | ((number * 10 + index) * 7) << 16, 0]);
        cast_slice(&[[number, 0]].into_iter().chain(edits).collect::<Vec<[u32; 2]>>()).to_vec()
    };
    let cases = (0..).map(|number: u32| (number, Case::from_seed(number.into())));
    cases.filter(|(_, case)| boots(case)).take(SEED_CASES).map(seed).collect()
}
