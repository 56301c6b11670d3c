//! A spec's `extensions`, which name the slots of the manifest's table.

use std::fmt;

use rom_sys::bindings::extension_entry_t;
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserializer, MapAccess, Visitor};

use crate::extension::Kind;
use crate::hjson::{self, Number};

/// What is `None` stays as the firmware's own manifest has it.
#[derive(Clone, Debug, Default)]
pub(crate) struct TableEntry {
    identifier: Option<u32>,
    offset: Option<u32>,
}

impl TableEntry {
    pub fn overlay(&self, slot: &mut extension_entry_t) {
        if let Some(identifier) = self.identifier.filter(|&new| new != slot.identifier) {
            *slot = extension_entry_t { identifier, offset: 0 };
        }
        slot.offset = self.offset.unwrap_or(slot.offset);
    }
}

impl<'de> Deserialize<'de> for TableEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for TableEntry {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = Kind::ALL.map(|kind| kind.name).join(", ");
        write!(f, "null, a 32-bit number, {{ identifier, offset }} or one of {names}")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        match Identifier::deserialize(StrDeserializer::<E>::new(text)) {
            Ok(Identifier(identifier)) => Ok(Self { identifier: Some(identifier), offset: None }),
            Err(_) => Err(hjson::unexpected(text, &self as &dyn de::Expected)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Placed {
            identifier: Identifier,
            offset: Number,
        }
        let placed = Placed::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Self { identifier: Some(placed.identifier.0), offset: Some(placed.offset.0) })
    }
}

/// A kind's name, or a number.
struct Identifier(u32);

impl<'de> Deserialize<'de> for Identifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = hjson::scalar(deserializer)?;
        match Kind::named(&text) {
            Some(kind) => Ok(Self(kind.identifier)),
            None => Number::parse(&text).map(|number| Self(number.0)),
        }
    }
}
