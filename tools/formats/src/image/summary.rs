//! What an image says of itself. Only a device can say whether to believe it.

use std::fmt;

use rom_sys::bindings as rom;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Image;
use crate::extension::{Kind, describe};
use crate::{Algorithm, manifest};

/// An image's fields, as JSON or as text.
#[derive(Clone, Debug, Serialize)]
pub struct Summary(Value);

impl Image {
    pub fn summary(&self) -> Summary {
        let manifest = self.manifest();
        let constraints = manifest.usage_constraints;
        let words = manifest::constraint_words(constraints).into_iter().enumerate();
        let selected = words.filter(|(bit, _)| constraints.selector_bits >> bit & 1 == 1);
        let selected: Map<_, _> =
            selected.map(|(bit, value)| (manifest::constraint_name(bit), word(value))).collect();
        let algorithm = match manifest::major(&manifest) {
            rom::kManifestMajorEcdsa => Some(Algorithm::EcdsaP256.to_string()),
            rom::kManifestMajorRsa => Some(Algorithm::Rsa3072.to_string()),
            _ => None,
        };
        let present = manifest.extensions.iter().enumerate().filter(|(_, entry)| entry.offset != 0);
        let extensions = present.map(|(slot, entry)| {
            json!({
                "slot": slot,
                "kind": describe(entry.identifier),
                "offset": entry.offset,
                "in_signed_region": entry.offset < manifest.signed_region_end,
            })
        });
        Summary(json!({
            "identifier": manifest.identifier.to_le_bytes().escape_ascii().to_string(),
            "manifest_version": {
                "major": format!("{:#06x}", manifest::major(&manifest)),
                "minor": format!("{:#06x}", manifest::minor(&manifest)),
            },
            "file_size": self.0.len(),
            "length": manifest.length,
            "signed_region_end": manifest.signed_region_end,
            "code_start": manifest.code_start,
            "code_end": manifest.code_end,
            "entry_point": manifest.entry_point,
            "address_translation": word(manifest.address_translation),
            "manifest_base_address": manifest::base_address(&manifest).map(word),
            "bound_slot": manifest::bound_slot(&manifest),
            "security_version": manifest.security_version,
            "version_major": manifest.version_major,
            "version_minor": manifest.version_minor,
            "timestamp": bytemuck::cast::<_, u64>(manifest.timestamp),
            "binding_value": hex::encode(bytemuck::bytes_of(&manifest.binding_value)),
            "max_key_version": manifest.max_key_version,
            "selector_bits": word(constraints.selector_bits),
            "usage_constraints": selected,
            "digest": self.digest().ok().map(hex::encode),
            "classical": {
                "algorithm": algorithm,
                "key_id": key_id(manifest.public_key[0]),
                "has_signature": manifest::is_signed(&manifest),
            },
            "spx": self.first_word(Kind::SPX_KEY).map(|id| json!({
                "key_id": key_id(id),
                "has_signature": self.first_word(Kind::SPX_SIGNATURE).is_some(),
            })),
            "extensions": extensions.collect::<Vec<_>>(),
        }))
    }

    fn first_word(&self, kind: Kind) -> Option<u32> {
        self.extension_payload(kind, 4).map(bytemuck::pod_read_unaligned)
    }
}

fn word(value: u32) -> Value {
    format!("{value:#010x}").into()
}

fn key_id(id: u32) -> String {
    format!("{id:08x}")
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = self.0.as_object().into_iter().flatten();
        fields.try_for_each(|(name, value)| writeln!(f, "{name:<NAME_COLUMNS$}{}", plain(value)))
    }
}

const NAME_COLUMNS: usize = 23;

fn plain(value: &Value) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            items.iter().map(plain).collect::<Vec<_>>().join(&format!("\n{:NAME_COLUMNS$}", ""))
        }
        Value::Object(fields) => fields
            .iter()
            .map(|(name, value)| format!("{name} {}", plain(value)))
            .collect::<Vec<_>>()
            .join(", "),
        other => other.to_string(),
    };
    if text.is_empty() { "none".into() } else { text }
}
