//! OpenTitan's manifest spec: the fields that a release sets by hand.

mod extensions;

use std::path::{Path, PathBuf};

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, manifest_t};
use serde::Deserialize;

use crate::hjson::{self, Number, Words};
use crate::{PublicKey, user_files};
use extensions::{Params, Payloads, TableEntry};

type Integer = Number<[u32; rom::kRsaWords as usize]>;

/// A spec, with the files that it names. The default one sets nothing.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub(crate) fields: Fields,
    pub(crate) payloads: Payloads,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fields {
    signature: Option<Integer>,
    #[serde(deserialize_with = "hjson::object")]
    usage_constraints: Constraints,
    pub pub_key: Option<Integer>,
    pub manifest_base_address: Option<Number>,
    pub address_translation: Option<Number>,
    pub identifier: Option<Number>,
    #[serde(deserialize_with = "hjson::object")]
    pub manifest_version: Version,
    pub signed_region_end: Option<Number>,
    pub length: Option<Number>,
    version_major: Option<Number>,
    version_minor: Option<Number>,
    security_version: Option<Number>,
    timestamp: Option<Words<2>>,
    binding_value: Option<Words<8>>,
    max_key_version: Option<Number>,
    code_start: Option<Number>,
    code_end: Option<Number>,
    entry_point: Option<Number>,
    extensions: Vec<TableEntry>,
    extension_params: Vec<Params>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Constraints {
    selector_bits: Option<Number>,
    device_id: Option<Words<8>>,
    manuf_state_creator: Option<Number>,
    manuf_state_owner: Option<Number>,
    life_cycle_state: Option<Number>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Version {
    pub major: Option<Number<u16>>,
    pub minor: Option<Number<u16>>,
}

/// Copies each named field that the spec gives.
macro_rules! overlay {
    ($from:expr => $to:expr; $($field:ident),+) => {
        $(if let Some(value) = $from.$field {
            $to.$field = value.0;
        })+
    };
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
        self.fields.timestamp.get_or_insert(Words([seconds as u32, (seconds >> 32) as u32]));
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

    /// Sets the fields that depend on neither the keys nor the layout.
    pub(crate) fn overlay(&self, manifest: &mut manifest_t) {
        let fields = &self.fields;
        overlay!(fields => manifest; address_translation, identifier, version_major, version_minor,
            security_version, timestamp, binding_value, max_key_version, code_start, code_end, entry_point);
        overlay!(fields.usage_constraints => manifest.usage_constraints; selector_bits, device_id,
            manuf_state_creator, manuf_state_owner, life_cycle_state);
        for (entry, slot) in fields.extensions.iter().zip(&mut manifest.extensions) {
            entry.overlay(slot);
        }
    }
}
