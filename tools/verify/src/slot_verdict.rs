//! What the ROM makes of one slot, whatever is in the other.

use cairn_formats::{Device, Flash, Slot};
use rom_sys::bindings as rom;
use serde::Serialize;

use crate::diagnosis;
use crate::verdict::as_hex;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SlotVerdict {
    pub slot: Slot,
    pub erased: bool,
    /// Whether the ROM would boot it, were the other slot to fail.
    pub accepted: bool,
    /// Whether it is the one that boots.
    pub booted: bool,
    /// In JSON, eight hex digits.
    #[serde(serialize_with = "as_hex")]
    pub fault: Option<u32>,
    pub reason: String,
}

impl SlotVerdict {
    pub(crate) fn of(flash: &Flash, slot: Slot, device: &Device) -> Self {
        let accepted = Self::accepted(slot);
        if flash.is_erased(slot) {
            let refused = accepted.refused(rom::kErrorBadIdentifier, "The slot is erased.".into());
            return Self { erased: true, ..refused };
        }
        match own_fault(flash, slot, device) {
            None => accepted,
            Some(rom::kErrorBadIdentifier) if flash.bound_slot(slot).is_some() => {
                let reason = "Every version is at its maximum, so the ROM tries it first, and reports only the other slot's fault.";
                Self { accepted: false, reason: reason.into(), ..accepted }
            }
            Some(fault) => accepted.refused(fault, diagnosis::cause(flash, slot, device, fault)),
        }
    }

    pub(crate) fn accepted(slot: Slot) -> Self {
        let reason = format!("The ROM accepts the image in slot {slot}.");
        Self { slot, erased: false, accepted: true, booted: false, fault: None, reason }
    }

    pub(crate) fn refused(self, fault: u32, reason: String) -> Self {
        Self { accepted: false, booted: false, fault: Some(fault), reason, ..self }
    }
}

/// The ROM reports one fault for two slots. This is one slot's own.
fn own_fault(flash: &Flash, slot: Slot, device: &Device) -> Option<u32> {
    let fault =
        |a, b| cairn_model::boot(Flash::new(a, b).ok()?.bytes(), device.otp()).verdict.err();
    let bytes = flash.slot(slot);
    match (flash.bound_slot(slot), slot) {
        // It fares alike in both slots, so their order cannot matter.
        (None, _) => fault(bytes, bytes),
        (Some(_), Slot::B) => fault(&[], bytes),
        (Some(_), Slot::A) => fault(bytes, &[]),
    }
}
