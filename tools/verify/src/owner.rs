//! What a second stage makes of the owner's images.

use cairn_formats::{Device, ERASED, Flash, Slot};
use cairn_model::Entry;
use rom_sys::bindings::{self as rom, stage_settings_t};
use serde::Serialize;

use crate::{SlotVerdict, Verdict, diagnosis};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OwnerVerdict {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub slots: [SlotVerdict; 2],
}

/// How far into each slot the second stages in this flash look for the owner's image.
#[doc(hidden)]
pub fn owner_offsets(flash: &Flash) -> Vec<u32> {
    let settings = Slot::BOTH.map(|slot| cairn_model::second_stage_settings(flash.slot(slot)));
    settings.iter().flatten().map(|settings| settings.owner_offset).collect()
}

/// The words of OTP in whose place a second stage has its own.
const POLICY: [std::ops::Range<u32>; 3] = [
    rom::kOtpMinSecurityVersion..rom::kOtpMinSecurityVersion + 4,
    rom::kOtpKeyBlock..rom::kOtpKeyStates + size_of::<rom::otp_key_states_t>() as u32,
    rom::kOtpRequireBinding..rom::kOtpRequireBinding + 4,
];

/// The device as that stage sees it.
fn with_policy(device: &Device, settings: &stage_settings_t) -> Device {
    let (mut otp, policy) = (*device.otp(), bytemuck::bytes_of(&settings.policy));
    for range in POLICY.map(|range| range.start as usize..range.end as usize) {
        otp[range.clone()].copy_from_slice(&policy[range]);
    }
    Device::from_otp(device.chip(), otp)
}

impl OwnerVerdict {
    /// `stage` is the slot of the second stage, which gave this result.
    pub(crate) fn new(
        result: Result<Entry, u32>,
        flash: &Flash,
        stage: Slot,
        device: &Device,
    ) -> Self {
        let settings = cairn_model::second_stage_settings(flash.slot(stage)).expect("it has run");
        let offset = settings.owner_offset as usize;
        let booted = result.ok().map(|entry| Slot::from(entry.slot));
        let judge = |slot: Slot| {
            let reason = format!("The second stage accepts the owner's image in slot {slot}.");
            let is_booted = booted == Some(slot);
            let accepted = SlotVerdict { reason, booted: is_booted, ..SlotVerdict::accepted(slot) };
            if flash.slot(slot)[offset..].iter().all(|&byte| byte == ERASED) {
                let reason = format!("There is nothing {} KiB into the slot.", offset >> 10);
                return SlotVerdict {
                    erased: true,
                    ..accepted.refused(rom::kErrorBadIdentifier, reason)
                };
            }
            match (!is_booted).then(|| own_fault(flash, slot, offset, device)).flatten() {
                None => accepted,
                Some(fault) => {
                    let device = with_policy(device, &settings);
                    accepted
                        .refused(fault, diagnosis::cause_at(flash, slot, offset, &device, fault))
                }
            }
        };
        let slots = Slot::BOTH.map(judge);
        let mut verdict = match result {
            Ok(entry) => Verdict::booted(entry.slot),
            Err(fault) => Verdict::refused(fault),
        };
        verdict.reason = reason(&slots, offset);
        Self { verdict, slots }
    }
}

/// With the other owner's image erased, this one is tried last.
fn own_fault(flash: &Flash, slot: Slot, offset: usize, device: &Device) -> Option<u32> {
    let [a, b] =
        Slot::BOTH.map(|it| if it == slot { flash.slot(it) } else { &flash.slot(it)[..offset] });
    cairn_model::boot(Flash::new(a, b).ok()?.bytes(), device.otp()).owner?.err()
}

fn reason(slots: &[SlotVerdict; 2], offset: usize) -> String {
    if slots.iter().all(|own| own.erased) {
        return format!(
            "The second stage finds no owner's image {} KiB into either slot.\n\
             `cairn flash` puts the images of both stages in one file.",
            offset >> 10
        );
    }
    let booted = slots.iter().filter(|own| own.booted).map(|own| own.reason.clone());
    let refused = slots.iter().filter(|own| !own.erased).filter_map(|own| {
        let SlotVerdict { slot, reason, .. } = own;
        let fault = own.fault?;
        Some(format!("The owner's image in slot {slot} is refused (fault {fault:08x}). {reason}"))
    });
    booted.chain(refused).collect::<Vec<_>>().join("\n")
}
