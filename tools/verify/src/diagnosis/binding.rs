//! An image in a slot that it may not run from.

use cairn_formats::{Slot, manifest};
use rom_sys::bindings as rom;

use super::case::Case;

impl Case<'_> {
    pub(super) fn bad_owner_address(&self) -> String {
        let [here, in_window] =
            [self.slot.address(), rom::kOwnerWindowBase].map(|base| base + self.offset as u32);
        let named = match manifest::base_address(&self.manifest) {
            Some(address) if address != rom::kManifestFiller => format!("is for {address:#x}"),
            _ => "names no address".into(),
        };
        format!(
            "Its manifest {named}, and lies at {here:#x}.\n\
             Link the firmware at {:#x}, for either slot, and sign its ELF file again.",
            in_window + rom::kManifestSizeBytes
        )
    }

    pub(super) fn bad_binding(&self) -> String {
        let slot = self.slot;
        if let Some(bound) = manifest::bound_slot(&self.manifest) {
            return format!(
                "The image is bound to slot {bound} by its manifest_base_address, {:#x}, and is in slot {slot}.\n\
                 Put it in slot {bound}, or sign firmware that is linked for slot {slot}.",
                bound.address()
            );
        }
        let (cause, remedy) = match manifest::base_address(&self.manifest) {
            Some(word) => (
                format!("its manifest_base_address, {word:#010x}, is no slot's address"),
                format!(
                    "Sign the ELF or Intel HEX file again, or give the spec the address that it is linked for: {:#x} (slot A) or {:#x} (slot B).",
                    Slot::A.address(),
                    Slot::B.address()
                ),
            ),
            None => (
                "an RSA manifest has no room for an address".into(),
                format!(
                    "Sign again with an ecdsa-p256 key, or link the firmware at {:#x} for either slot.",
                    rom::kWindowBase + rom::kManifestSizeBytes
                ),
            ),
        };
        format!(
            "The device has require_binding, and the image is neither translated nor bound to a slot: {cause}.\n{remedy}"
        )
    }
}
