//! What can be signed, but is likely a slip.

use rom_sys::bindings::{self as rom, manifest_t};

use crate::device::Coded;
use crate::{Firmware, LifeCycle, file_type, manifest};

/// Any bytes pass for a raw binary, so a failed download would too.
pub(super) fn not_code(firmware: &Firmware) -> Option<String> {
    let is_bare =
        firmware.address.is_none() && firmware.manifest().is_none() && !firmware.has_room();
    let what = is_bare.then(|| file_type::describe(&firmware.bytes))??;
    Some(format!(
        "the firmware looks like {what}, and not like code\nIt was taken as a raw binary."
    ))
}

/// A constraint needs both its value and its selector bit, and a value that a device can have.
pub(super) fn constraints(manifest: &manifest_t) -> impl Iterator<Item = String> {
    let constraints = manifest.usage_constraints;
    let is_state = |word| LifeCycle::find(|state| state.constraint_word() == word).is_some();
    let warning = move |(bit, word): (usize, u32)| {
        let name = manifest::constraint_name(bit);
        match (constraints.selector_bits >> bit & 1 == 1, word) {
            (true, rom::kManifestFiller) => {
                Some(format!("bit {bit} of selector_bits is set, but {name} has no value"))
            }
            (true, _) if bit == manifest::LIFE_CYCLE_BIT && !is_state(word) => Some(format!(
                "{name} is {word:#x}, which is no life-cycle state, so no device will boot the image\nFor prod it is {:#x}.",
                LifeCycle::Prod.constraint_word()
            )),
            (true, _) | (false, 0 | rom::kManifestFiller) => None,
            (false, _) => {
                Some(format!("{name} constrains nothing, for bit {bit} of selector_bits is clear"))
            }
        }
    };
    let unused = (constraints.selector_bits >> manifest::CONSTRAINT_WORDS != 0).then(|| {
        let (bits, last) = (constraints.selector_bits, manifest::LIFE_CYCLE_BIT);
        format!("selector_bits is {bits:#x}, and its bits above bit {last} select nothing")
    });
    manifest::constraint_words(constraints)
        .into_iter()
        .enumerate()
        .filter_map(warning)
        .chain(unused)
}
