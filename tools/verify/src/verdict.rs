//! The ROM's decision, and what its fault codes mean.

use cairn_formats::Slot;
use rom_sys::bindings as rom;
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether an image's entry point was reached: behind a second stage, the owner's.
    pub booted: bool,
    pub slot: Option<Slot>,
    /// Unredacted. In JSON, eight hex digits.
    #[serde(serialize_with = "as_hex")]
    pub fault: Option<u32>,
    pub reason: String,
}

impl Verdict {
    pub fn booted(slot: impl Into<Slot>) -> Self {
        let slot = slot.into();
        let reason = format!("The ROM accepts the image in slot {slot}.");
        Self { booted: true, slot: Some(slot), fault: None, reason }
    }

    pub fn refused(fault: u32) -> Self {
        Self { booted: false, slot: None, fault: Some(fault), reason: reason(fault).into() }
    }
}

pub(crate) fn as_hex<S: Serializer>(fault: &Option<u32>, serializer: S) -> Result<S::Ok, S::Error> {
    fault.map(|fault| format!("{fault:08x}")).serialize(serializer)
}

/// All that can be said from the code alone: what is wrong, then what to do.
fn reason(fault: u32) -> &'static str {
    match fault {
        rom::kErrorBadIdentifier => {
            "The slot does not start with a manifest that has the identifier OTRE.\n\
            Give an image made by `cairn sign`. The ROM does not boot owner-stage (OTB0) images."
        }
        rom::kErrorBadLength => {
            "The manifest's length is less than a manifest or more than a slot.\n\
            The image is damaged: sign the firmware again."
        }
        rom::kErrorRollback => {
            "The image's security_version is below the device's min_security_version.\n\
            Raise security_version in the spec and sign again."
        }
        rom::kErrorBadEntryPoint => {
            "The entry point is outside the code region, or not a multiple of 4.\n\
            Compare entry_point with code_start and code_end in `cairn inspect`."
        }
        rom::kErrorBadCodeRegion => {
            "The code region is empty, not aligned to 4 bytes, or not between the manifest and the end of the signed region.\n\
            See code_start and code_end in `cairn inspect`."
        }
        rom::kErrorBadSignedRegion => {
            "The signed region ends after the image does.\n\
            The image is damaged: sign the firmware again."
        }
        rom::kErrorBadExtension => {
            "The device requires SLH-DSA and the image lacks its key or signature, or an extension is misplaced.\n\
            Sign with an SLH-DSA key as well as the classical one."
        }
        rom::kErrorBadManifestVersion => {
            "The manifest's major version is not one that the ROM takes.\n\
            Sign the firmware again, which sets the version from the key."
        }
        rom::kErrorBadBaseAddress => {
            "The image is bound to the other slot, or is bound to none and the device has require_binding.\n\
            See bound_slot in `cairn inspect`, and put the image there or sign it again for this slot."
        }
        rom::kErrorNoEcdsaKey => {
            "The image's ECDSA key is not on the device, is revoked, or has a type that the life-cycle state forbids.\n\
            Sign with a key that the device file lists as usable."
        }
        rom::kErrorNoRsaKey => {
            "The image's RSA key is not on the device, is revoked, or has a type that the life-cycle state forbids.\n\
            Sign with a key that the device file lists as usable."
        }
        rom::kErrorNoSpxKey => {
            "The image's SLH-DSA key is not on the device, is revoked, or has a type that the life-cycle state forbids.\n\
            Sign with a key that the device file lists as usable."
        }
        rom::kErrorBadEcdsaSignature => {
            "The ECDSA signature does not match: the image changed after signing, or its usage constraints name another device.\n\
            Compare the constraints in `cairn inspect` with the device file, and sign again."
        }
        rom::kErrorBadRsaSignature => {
            "The RSA signature does not match: the image changed after signing, or its usage constraints name another device.\n\
            Compare the constraints in `cairn inspect` with the device file, and sign again."
        }
        rom::kErrorLargeRsaSignature => {
            "The RSA signature is not less than the modulus.\n\
            The image is damaged: sign the firmware again."
        }
        rom::kErrorBadSpxSignature => {
            "The SLH-DSA signature does not match: it is damaged, or was made in another domain than the key is provisioned for.\n\
            Sign again with the --domain that the device file gives the key."
        }
        rom::kErrorBadSpxConfig => {
            "The SLH-DSA key's config word in OTP names a parameter set that this chip does not verify.\n\
            Sign with a key of a set that it does, such as slh-dsa-sha2-128s."
        }
        rom::kErrorBadKeyBlock => {
            "The keys in OTP do not match the hash stored with them.\n\
            Make the device again with `cairn otp`."
        }
        rom::kErrorEpmpMismatch => {
            "The memory protection registers do not hold what the ROM wrote to them."
        }
        rom::kErrorStageReturned => "The firmware returned to the ROM.",
        rom::kErrorIllegalInstruction => {
            "A hardened check failed: address_translation, a key's type or the life-cycle state has none of its allowed values, or the ROM was disturbed."
        }
        rom::kErrorInstructionAccess => "The core was refused an instruction fetch.",
        rom::kErrorLoadAccess => "The core was refused a load.",
        rom::kErrorStoreAccess => "The core was refused a store.",
        rom::kErrorRedacted => "The device hides its fault codes.",
        _ if fault << 8 == rom::kErrorTrap << 8 => {
            "The ROM took a trap, whose cause is the fault's top byte."
        }
        _ => "The ROM stopped with a fault code that this tool does not know.",
    }
}
