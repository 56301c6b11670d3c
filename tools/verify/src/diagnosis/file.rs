//! A file that is not a whole image. The ROM's fault then names only a symptom.

use cairn_formats::{file_type, manifest};
use rom_sys::bindings as rom;

use super::case::Case;

impl Case<'_> {
    pub(super) fn bad_file(&self, fault: u32) -> Option<String> {
        let size = self.given.len();
        if manifest::recognise(self.image.bytes()).is_none() && fault == rom::kErrorBadIdentifier {
            let what = file_type::describe(self.given)?;
            return Some(format!(
                "This is {what}, and not an image.\n`cairn sign` makes an image from firmware."
            ));
        }
        let cause = match self.manifest.length {
            _ if size < manifest::MANIFEST_BYTES && fault != rom::kErrorBadIdentifier => {
                format!(
                    "it has {size} bytes, and a manifest alone has {}",
                    manifest::MANIFEST_BYTES
                )
            }
            length if size < length as usize && is_of_content(fault) => {
                format!("it has {size} bytes, and its manifest gives a length of {length}")
            }
            _ => return None,
        };
        Some(format!("The image is cut short: {cause}.\nCopy it again, whole."))
    }
}

/// Whether the bytes after the manifest can cause it.
fn is_of_content(fault: u32) -> bool {
    matches!(
        fault,
        rom::kErrorBadExtension
            | rom::kErrorNoSpxKey
            | rom::kErrorBadEcdsaSignature
            | rom::kErrorBadRsaSignature
            | rom::kErrorBadSpxSignature
    )
}
