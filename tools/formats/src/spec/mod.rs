//! OpenTitan's manifest spec: the fields that a release sets by hand.

mod extensions;
mod fields;
mod table;

use std::path::{Path, PathBuf};

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom};

use crate::hjson::{self, Number, OrNull, Words};
use crate::{PublicKey, user_files};
use extensions::Payloads;
use fields::Fields;

/// A spec, with the files that it names. The default one sets nothing.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub(crate) fields: Fields,
    pub(crate) payloads: Payloads,
}

impl Spec {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = user_files::read(path, user_files::MAX_TEXT_BYTES, "a spec")?;
        Self::from_bytes(&bytes, user_files::folder_of(path)).map_err(|error| error.in_file(path))
    }

    /// Reads Hjson whose paths are relative to `folder`.
    pub fn from_bytes(bytes: &[u8], folder: &Path) -> Result<Self> {
        let fields: Fields = hjson::parse(bytes)?;
        if fields.signature.is_some_and(|integer| integer.0.iter().any(|&word| word != 0)) {
            bail!(Format, "signature: signing replaces this field\nLeave it out.");
        }
        if fields.extensions.len() > rom::kManifestExtensionSlots as usize {
            bail!(
                Format,
                "extensions: there are {} entries, and the table has {}",
                fields.extensions.len(),
                rom::kManifestExtensionSlots
            );
        }
        let mut payloads = Payloads::default();
        for (index, params) in fields.extension_params.iter().enumerate() {
            params
                .add_to(&mut payloads, folder)
                .map_err(|error| error.within(format_args!("extension_params[{index}]")))?;
        }
        Ok(Self { fields, payloads })
    }

    /// Sets `timestamp`, in Unix seconds, unless the spec has one.
    pub fn default_timestamp(&mut self, seconds: u64) {
        if fields::whole(self.fields.timestamp).is_none() {
            let words = [seconds as u32, (seconds >> 32) as u32];
            self.fields.timestamp = Some(Words(words.map(|word| OrNull(Some(word)))));
        }
    }

    /// Replaces any `security_version` that the spec has.
    pub fn set_security_version(&mut self, version: u32) {
        self.fields.security_version = Some(Number(version));
    }

    /// Replaces any `version_major` and `version_minor` that the spec has.
    pub fn set_version(&mut self, major: u32, minor: u32) {
        self.fields.version_major = Some(Number(major));
        self.fields.version_minor = Some(Number(minor));
    }

    /// The other files that were read to make it.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.payloads.files.iter().map(PathBuf::as_path)
    }

    /// The signature that the spec brings, if it does.
    #[doc(hidden)]
    pub fn spx_signature(&self) -> Option<&[u8]> {
        self.payloads.spx_signature.as_deref()
    }

    /// The key that the spec names, if it does.
    #[doc(hidden)]
    pub fn spx_key(&self) -> Option<&PublicKey> {
        self.payloads.spx_key.as_ref()
    }
}
