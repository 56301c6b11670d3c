//! Whether a device boots what is in its flash. The ROM's own code decides.

use cairn_formats::{Device, Flash, Slot};
use rom_sys::bindings::kIdentifierOwner;
use serde::Serialize;

use crate::{OwnerVerdict, SlotVerdict, Verdict, earl_grey};

/// A verdict, with how each slot fares and what it rests on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Examination {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub slots: [SlotVerdict; 2],
    /// If the ROM starts a second stage. `verdict` is then that of the whole chain.
    pub owner: Option<OwnerVerdict>,
    /// What else could stop the boot, and was not judged.
    pub unjudged: Vec<String>,
}

/// Runs the ROM over a model of the chip, and finds out why it refuses what it does.
pub fn verify(flash: &Flash, device: &Device) -> Verdict {
    examine(flash, device).verdict
}

/// The same, in full.
pub fn examine(flash: &Flash, device: &Device) -> Examination {
    let outcome = cairn_model::boot(flash.bytes(), device.otp());
    let mut verdict = match outcome.verdict {
        Ok(entry) => Verdict::booted(entry.slot),
        Err(fault) => Verdict::refused(fault),
    };
    let mut slots = Slot::BOTH.map(|slot| match verdict.slot == Some(slot) {
        true => SlotVerdict::accepted(slot),
        false => SlotVerdict::of(flash, slot, device),
    });
    let mut unjudged = Vec::new();
    if device.chip().is_earl_grey() {
        earl_grey::amend(&mut verdict, &mut slots, flash, device);
        unjudged = earl_grey::unjudged(device);
    }
    slots.iter_mut().for_each(|own| own.booted = verdict.slot == Some(own.slot));
    verdict.reason = reason(&verdict, &slots);

    // A second stage drives Cairn's own engines, which an Earl Grey lacks.
    let stage = verdict.slot.filter(|_| !device.chip().is_earl_grey());
    let owner = (outcome.owner.zip(stage))
        .map(|(result, stage)| OwnerVerdict::new(result, flash, stage, device));
    match &owner {
        Some(owner) => verdict = whole_chain(verdict, &owner.verdict),
        None => unjudged.extend(owner_stages(flash, &slots)),
    }
    Examination { verdict, slots, owner, unjudged }
}

/// The first line is the owner's verdict. `slot` stays the ROM's.
fn whole_chain(first: Verdict, owner: &Verdict) -> Verdict {
    let passed_over = first.reason.lines().skip(1);
    let reason = owner.reason.lines().chain(passed_over).collect::<Vec<_>>().join("\n");
    Verdict { reason, ..if owner.booted { first } else { owner.clone() } }
}

fn reason(verdict: &Verdict, slots: &[SlotVerdict]) -> String {
    let refusals = slots.iter().filter(|own| !own.erased);
    let refusals: Vec<_> = refusals.filter_map(|own| Some((own.fault?, own))).collect();
    match refusals[..] {
        [] => verdict.reason.clone(),
        [(fault, own)] if own.slot == Slot::A && verdict.fault == Some(fault) => own.reason.clone(),
        _ => {
            let lines = refusals.iter().map(|(fault, SlotVerdict { slot, reason, .. })| {
                format!("Slot {slot} is refused (fault {fault:08x}). {reason}")
            });
            let first = verdict.booted.then(|| verdict.reason.clone());
            first.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
        }
    }
}

/// The ROM does not look at them.
fn owner_stages(flash: &Flash, slots: &[SlotVerdict]) -> Option<String> {
    let has_one =
        || flash.images().iter().any(|it| it.image.manifest().identifier == kIdentifierOwner);
    (slots.iter().any(|own| own.booted) && has_one()).then(|| {
        "An owner stage, which the first stage judges. `cairn verify -k` checks its signatures."
            .into()
    })
}
