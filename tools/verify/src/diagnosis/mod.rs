//! Why the ROM refused an image, and what to do about it.
//!
//! The ROM's fault says where to look, and nothing here changes a verdict. When the cause is not
//! found, what the fault alone means is all that is said.

mod binding;
mod case;
mod keys;
mod layout;
mod signatures;

use cairn_formats::{Device, ERASED, Flash, Image, Slot};
use rom_sys::bindings as rom;

use crate::Verdict;
use case::Case;

impl Case<'_> {
    fn cause(&self, fault: u32) -> Option<String> {
        match fault {
            rom::kErrorNoEcdsaKey | rom::kErrorNoRsaKey => self.unusable_classical_key(),
            rom::kErrorNoSpxKey => self.unusable_spx_key(),
            rom::kErrorBadSpxConfig => self.unknown_spx_config(),
            rom::kErrorBadEcdsaSignature | rom::kErrorBadRsaSignature => self.bad_classical(),
            rom::kErrorBadSpxSignature => self.bad_spx(),
            rom::kErrorBadExtension => self.bad_extension(),
            rom::kErrorBadBaseAddress => Some(self.bad_binding()),
            rom::kErrorIllegalInstruction => self.unknown_word(),
            _ => self.bad_field(fault),
        }
    }
}

/// The ROM reports one fault for two slots. This is one slot's own, with its cause, or `None` if
/// the slot is erased or would boot.
pub(crate) fn refusal(flash: &Flash, slot: Slot, device: &Device) -> Option<(u32, String)> {
    let bytes = flash.slot(slot);
    if bytes.iter().all(|&byte| byte == ERASED) {
        return None;
    }
    let fault = own_fault(flash, slot, device)?;
    let image = Image::from_bytes(bytes.to_vec()).ok()?;
    let cause = Case { manifest: image.manifest(), image, slot, device }.cause(fault);
    Some((fault, cause.unwrap_or_else(|| Verdict::refused(fault).reason)))
}

fn own_fault(flash: &Flash, slot: Slot, device: &Device) -> Option<u32> {
    let fault =
        |a, b| cairn_model::boot(Flash::new(a, b).ok()?.bytes(), device.otp()).verdict.err();
    let bytes = flash.slot(slot);
    match (flash.bound_slot(slot), slot) {
        // It fares alike in both slots, so their order cannot matter.
        (None, _) => fault(bytes, bytes),
        (Some(_), Slot::B) => fault(&[], bytes),
        // An erased slot B is tried last, and hides the fault, if every version is at its maximum.
        (Some(_), Slot::A) => fault(bytes, &[]).filter(|&fault| fault != rom::kErrorBadIdentifier),
    }
}
