//! What an image says of itself. Only a device can say whether to believe it.

use rom_sys::bindings::{self as rom, extension_entry_t, extension_header_t};
use serde_json::{Map, json};

use super::Image;
use crate::extension::{Kind, describe};
use crate::summary::{Summary, key_id, word};
use crate::{Algorithm, base_address, manifest};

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
            let mut fields = json!({
                "slot": slot,
                "kind": describe(entry.identifier),
                "offset": entry.offset,
                "in_signed_region": entry.offset < manifest.signed_region_end,
            });
            if let Some(value) = self.only_word(*entry) {
                fields["value"] = word(value);
            }
            fields
        });
        let setting = |index| manifest::setting(&manifest, index).map(word);
        Summary(json!({
            "kind": "image",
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
            "dice_cert_storage_mode": setting(manifest::DICE_CERT_STORAGE_MODE_WORD),
            "on_demand_dice": setting(manifest::ON_DEMAND_DICE_WORD),
            "manifest_base_address": setting(manifest::BASE_ADDRESS_WORD),
            "bound_slot": manifest::bound_slot(&manifest).or(base_address::own_slot(&manifest)),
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

    /// The payload of an extension whose kind has just one word.
    fn only_word(&self, entry: extension_entry_t) -> Option<u32> {
        let kinds = [Kind::SECVER_WRITE, Kind::ISFB_ERASE, Kind::IMAGE_TYPE];
        kinds.iter().find(|kind| kind.identifier == entry.identifier)?;
        let payload = self.0.get(entry.offset as usize + size_of::<extension_header_t>()..)?;
        payload.first_chunk().copied().map(u32::from_le_bytes)
    }

    fn first_word(&self, kind: Kind) -> Option<u32> {
        self.extension_payload(kind, 4).map(bytemuck::pod_read_unaligned)
    }
}
