//! Each rule of the policy, against a validly signed image that breaks only that rule.

use cairn_forge::{Device, Image};
use rayon::prelude::*;
use rom_sys::bindings::*;

use crate::support::*;

/// The function that keeps the rule in both evaluations, and what breaks the rule.
type Case = (&'static str, fn(&mut Device, &mut manifest_t));

const KEY: usize = kSpxKeySlot as usize;
const SIGNATURE: usize = kSpxSignatureSlot as usize;

const CASES: [Case; 9] = [
    ("manifest_check", |_, it| it.identifier = kIdentifierOwner),
    ("length_is_sound", |_, it| it.length = kSlotSizeBytes + 4),
    ("code_region_is_sound", |_, it| it.code_start -= 4),
    ("extensions_are_aligned", |_, it| it.extensions[14].offset = 1),
    ("manifest_has_spx_key", |_, it| it.extensions[KEY].identifier ^= 1),
    ("manifest_has_spx_signature", |_, it| it.length = it.extensions[SIGNATURE].offset + 8),
    ("manifest_selects", |_, it| it.usage_constraints.selector_bits = 1),
    ("find_key", |device, _| (device.raw_life_cycle, device.classical[0].type_) = (kRawRma, 1)),
    ("find_key", |device, _| device.states.spx[0] = kKeyStateRevoked),
];

#[test]
fn a_lasting_fault_passes_both_evaluations_and_the_recheck_stops_it() {
    CASES.into_par_iter().for_each(|(function, spoil)| {
        let (mut device, mut image) = (Device::hybrid(), Image::hybrid());
        spoil(&mut device, &mut image.manifest);
        let folder = Folder::new().with_files(&device, image.signed());
        folder.write("own.hjson", r#"{device: "device.otp", slot_a: "a.img"}"#);
        let run = "run --scenario own.hjson --model lasting --threads 1 -o out --function";
        let results = folder.json(0, &format!("{run} {function}"));
        assert!(details(&results).any(|it| it["detail"] == "compare_policy"), "{function}");
    });
}
