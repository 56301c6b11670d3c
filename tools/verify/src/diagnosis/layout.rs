//! Faults in the manifest's own fields.

use cairn_formats::extension::Kind;
use cairn_formats::manifest;
use rom_sys::bindings::{self as rom, manifest_t};

use super::case::Case;
use crate::Verdict;

impl Case<'_> {
    pub(super) fn bad_field(&self, fault: u32) -> Option<String> {
        let manifest_t { length, signed_region_end, code_start, code_end, entry_point, .. } =
            self.manifest;
        let code = format!("the code is from {code_start:#x} up to {code_end:#x}");
        let figures = match fault {
            rom::kErrorRollback => return Some(self.rollback()),
            rom::kErrorBadIdentifier if self.is_owners() => {
                return Some(format!(
                    "There is no manifest with the identifier OTB0 {} KiB into the slot.\n\
                     Sign the firmware with an owner's spec, and link it for that place.",
                    self.offset >> 10
                ));
            }
            rom::kErrorBadIdentifier if self.manifest.identifier == rom::kIdentifierOwner => {
                return Some(
                    "This is an owner-stage image (OTB0), which the first stage boots and the ROM does not.\n\
                     Give the first stage's image (OTRE), or check this one's signatures with -k in place of --device."
                        .into(),
                );
            }
            rom::kErrorBadManifestVersion => match manifest::major(&self.manifest) {
                rom::kManifestMajorRsa => return Some(self.rsa_is_off()),
                major => format!("it is {major:#06x}"),
            },
            rom::kErrorBadLength => format!("length is {length:#x}"),
            rom::kErrorBadSignedRegion => {
                format!("signed_region_end is {signed_region_end:#x} and length is {length:#x}")
            }
            rom::kErrorBadCodeRegion => {
                format!("{code}, and signed_region_end is {signed_region_end:#x}")
            }
            rom::kErrorBadEntryPoint => format!("entry_point is {entry_point:#x}, and {code}"),
            _ => return None,
        };
        Some(Verdict::refused(fault).reason.replacen(".\n", &format!(": {figures}.\n"), 1))
    }

    fn rollback(&self) -> String {
        let (version, minimum) =
            (self.manifest.security_version, self.device.word(rom::kOtpMinSecurityVersion));
        format!(
            "The image's security_version is {version}, and the {}'s minimum is {minimum}.\n\
             Sign again with a --security-version of {minimum} or more.",
            self.holder()
        )
    }

    fn rsa_is_off(&self) -> String {
        let who = match self.device.chip().is_earl_grey() {
            true => "an Earl Grey",
            false if self.is_owners() => "this device or its second stage",
            false => "this device",
        };
        format!(
            "The image is signed with RSA-3072, which {who} does not verify.\n\
             Sign again with an ecdsa-p256 key."
        )
    }

    pub(super) fn bad_extension(&self) -> Option<String> {
        let table = &self.manifest.extensions;
        if let Some(slot) = table.iter().position(|entry| !entry.offset.is_multiple_of(4)) {
            return Some(format!(
                "The offset of extension {slot}, {:#x}, is not a multiple of 4.\n\
                 Sign the original firmware again.",
                table[slot].offset
            ));
        }
        let is_listed = |kind: Kind| kind.slot.is_some_and(|slot| table[slot].offset != 0);
        let has_key = self.spx_key().is_some();
        let cause = if !is_listed(Kind::SPX_KEY) && !is_listed(Kind::SPX_SIGNATURE) {
            "The device requires SLH-DSA, and the image has only a classical signature.\n\
             Sign again with an SLH-DSA key too, by a second -k."
        } else if has_key && self.image.extension_payload(Kind::SPX_SIGNATURE, 0).is_none() {
            "The image carries an SLH-DSA key, but its signature is not there: it was never attached, or the file is cut short.\n\
             Sign again with both keys."
        } else {
            "The SLH-DSA key must be extension 0, inside the signed region, and the signature extension 1, inside the image. One is not.\n\
             Compare the extensions in `cairn inspect` with signed_region_end and length."
        };
        Some(cause.into())
    }
}
