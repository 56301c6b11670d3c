//! Why the ROM refused an image, and what to do about it.
//!
//! The ROM's fault says where to look, and nothing here changes a verdict. When the cause is not
//! found, what the fault alone means is all that is said.

mod binding;
mod case;
mod file;
mod keys;
mod layout;
mod signatures;

use cairn_formats::{Device, Flash, Slot};
use cairn_schemes::Domain;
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
            rom::kErrorBadBaseAddress if self.is_owners() => Some(self.bad_owner_address()),
            rom::kErrorBadBaseAddress => Some(self.bad_binding()),
            rom::kErrorIllegalInstruction => self.unknown_word(),
            _ => self.bad_field(fault),
        }
    }
}

/// Why a slot has this fault.
pub(crate) fn cause(flash: &Flash, slot: Slot, device: &Device, fault: u32) -> String {
    cause_at(flash, slot, 0, device, fault)
}

/// The same, for an image that is `offset` bytes into the slot.
pub(crate) fn cause_at(
    flash: &Flash,
    slot: Slot,
    offset: usize,
    device: &Device,
    fault: u32,
) -> String {
    let case = Case::new(flash, slot, offset, device);
    let cause = case.and_then(|case| case.bad_file(fault).or_else(|| case.cause(fault)));
    cause.unwrap_or_else(|| Verdict::refused(fault).reason)
}

/// The domain that the device wants of the SLH-DSA signature, and the one in which it holds.
pub(crate) fn spx_domains(
    flash: &Flash,
    slot: Slot,
    device: &Device,
) -> Option<(Domain, Option<Domain>)> {
    Case::new(flash, slot, 0, device)?.spx_domains()
}
