//! A spec's fields, as its text gives them.

use rom_sys::bindings::{self as rom, manifest_t};
use serde::Deserialize;

use super::extensions::Params;
use super::table::TableEntry;
use crate::hjson::{self, Number, OrNull, Words, given};

type Integer = Number<[u32; rom::kRsaWords as usize]>;
type List<const N: usize> = Option<Words<N, OrNull>>;

/// Only a field that signing works out by itself may be `null`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fields {
    pub signature: Option<Integer>,
    #[serde(deserialize_with = "hjson::object")]
    usage_constraints: Constraints,
    pub pub_key: Option<Integer>,
    #[serde(deserialize_with = "given")]
    pub dice_cert_storage_mode: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub on_demand_dice: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub manifest_base_address: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub address_translation: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub identifier: Option<Number>,
    #[serde(deserialize_with = "hjson::object")]
    pub manifest_version: Version,
    pub signed_region_end: Option<Number>,
    pub length: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub version_major: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub version_minor: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub security_version: Option<Number>,
    #[serde(deserialize_with = "given")]
    pub timestamp: List<2>,
    #[serde(deserialize_with = "given")]
    binding_value: List<8>,
    #[serde(deserialize_with = "given")]
    max_key_version: Option<Number>,
    code_start: Option<Number>,
    code_end: Option<Number>,
    entry_point: Option<Number>,
    pub extensions: Vec<TableEntry>,
    pub extension_params: Vec<Params>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Constraints {
    #[serde(deserialize_with = "given")]
    selector_bits: Option<Number>,
    #[serde(deserialize_with = "given")]
    device_id: List<8>,
    #[serde(deserialize_with = "given")]
    manuf_state_creator: Option<Number>,
    #[serde(deserialize_with = "given")]
    manuf_state_owner: Option<Number>,
    #[serde(deserialize_with = "given")]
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

impl Fields {
    /// Sets the fields that depend on neither the keys nor the layout.
    pub fn overlay(&self, manifest: &mut manifest_t) {
        overlay!(self => manifest; address_translation, identifier, version_major, version_minor,
            security_version, max_key_version, code_start, code_end, entry_point);
        manifest.timestamp = whole(self.timestamp).unwrap_or(manifest.timestamp);
        manifest.binding_value = whole(self.binding_value).unwrap_or(manifest.binding_value);

        let (given, constraints) = (&self.usage_constraints, &mut manifest.usage_constraints);
        overlay!(given => constraints; selector_bits, manuf_state_creator, manuf_state_owner,
            life_cycle_state);
        constraints.device_id = whole(given.device_id).unwrap_or(constraints.device_id);

        for (entry, slot) in self.extensions.iter().zip(&mut manifest.extensions) {
            entry.overlay(slot);
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let lists = [
            ("timestamp", is_partial(self.timestamp)),
            ("binding_value", is_partial(self.binding_value)),
            ("device_id", is_partial(self.usage_constraints.device_id)),
        ];
        lists.into_iter().filter(|&(_, is_partial)| is_partial).map(|(name, _)| {
            format!(
                "{name} has a null in it, so its other words are passed over too, as by OpenTitan"
            )
        })
    }
}

/// As in OpenTitan, one `null` leaves the whole field as it was.
pub(super) fn whole<const N: usize>(list: List<N>) -> Option<[u32; N]> {
    list?.0.iter().map(|word| word.0).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn is_partial<const N: usize>(list: List<N>) -> bool {
    whole(list).is_none() && list.is_some_and(|list| list.0.iter().any(|word| word.0.is_some()))
}
