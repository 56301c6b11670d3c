//! A spec's `extensions`, which name the table's slots, and `extension_params`, which fill them.

use std::fmt;
use std::path::{Path, PathBuf};

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, extension_entry_t};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor, value::MapAccessDeserializer};

use crate::extension::{self, Extension, Kind};
use crate::hjson::{self, Flag, Number};
use crate::{PublicKey, user_files};

/// What `extension_params` gives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Payloads {
    /// All but the second signature's two, in the order given.
    pub extensions: Vec<Extension>,
    pub spx_key: Option<PublicKey>,
    pub spx_signature: Option<Vec<u8>>,
    /// Those that were read.
    pub files: Vec<PathBuf>,
}

impl Payloads {
    fn add(&mut self, new: Extension) -> Result<()> {
        if self.extensions.iter().any(|old| old.identifier == new.identifier) {
            bail!(Format, "the extension {} is given twice", extension::describe(new.identifier));
        }
        self.extensions.push(new);
        Ok(())
    }
}

/// What is `None` stays as the firmware's own manifest has it.
#[derive(Clone, Debug, Default)]
pub(super) struct TableEntry {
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
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for TableEntry {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = Kind::ALL.map(|kind| kind.name).join(", ");
        write!(f, "null, a 32-bit number, {{ identifier, offset }} or one of {names}")
    }

    fn visit_unit<E>(self) -> std::result::Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> std::result::Result<Self, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Self, E> {
        let kind = Kind::ALL.into_iter().find(|kind| kind.name.eq_ignore_ascii_case(text.trim()));
        let number = || Number::parse::<E>(text.trim()).ok().map(|number| number.0);
        match kind.map(|kind| kind.identifier).or_else(number) {
            None => Err(hjson::unexpected(text, &self as &dyn de::Expected)),
            identifier => Ok(Self { identifier, offset: None }),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> std::result::Result<Self, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Placed {
            identifier: Number,
            offset: Number,
        }
        let placed = Placed::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Self { identifier: Some(placed.identifier.0), offset: Some(placed.offset.0) })
    }
}

/// An object with one key. The Hjson reader cannot read an enum from that by itself.
#[derive(Clone, Debug)]
pub(super) struct Params(Payload);

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Payload {
    SpxKey {
        spx_key: PathBuf,
    },
    SpxSignature {
        spx_signature: PathBuf,
    },
    SecverWrite {
        secver_write: Flag,
    },
    ImageType {
        image_type: Number,
    },
    IsfbErasePolicy {
        erase_allowed: Flag,
    },
    IntegratorSpecificFirmwareBinding {
        strike_mask: Number<[u8; 16]>,
        product_expr: Vec<ProductExpression>,
    },
    Raw {
        name: Number,
        identifier: Number,
        signed: Flag,
        value: Vec<Number<u8>>,
    },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "mask and value in braces")]
struct ProductExpression {
    mask: Number,
    value: Number,
}

impl<'de> Deserialize<'de> for Params {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct OneKey;
        impl<'de> Visitor<'de> for OneKey {
            type Value = Params;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object whose one key is a kind of extension")
            }

            fn visit_map<A: MapAccess<'de>>(
                self,
                mut map: A,
            ) -> std::result::Result<Params, A::Error> {
                let payload = Payload::deserialize(MapAccessDeserializer::new(&mut map))?;
                match map.next_key::<String>()? {
                    Some(key) => {
                        Err(de::Error::custom(format_args!("{key:?} needs an entry of its own")))
                    }
                    None => Ok(Params(payload)),
                }
            }
        }
        deserializer.deserialize_map(OneKey)
    }
}

impl Params {
    pub fn add_to(&self, payloads: &mut Payloads, folder: &Path) -> Result<()> {
        match &self.0 {
            Payload::SpxKey { spx_key } => {
                let path = folder.join(spx_key);
                let key = PublicKey::load(&path)?;
                key.second().map_err(|error| error.in_file(&path))?;
                payloads.files.push(path);
                set_once(&mut payloads.spx_key, key, Kind::SPX_KEY)
            }
            Payload::SpxSignature { spx_signature } => {
                let path = folder.join(spx_signature);
                let signature = user_files::read(&path, rom::kSlotSizeBytes.into(), "a signature")?;
                payloads.files.push(path);
                set_once(&mut payloads.spx_signature, signature, Kind::SPX_SIGNATURE)
            }
            Payload::SecverWrite { secver_write } => {
                payloads.add(hardened(Kind::SECVER_WRITE, *secver_write))
            }
            Payload::IsfbErasePolicy { erase_allowed } => {
                payloads.add(hardened(Kind::ISFB_ERASE, *erase_allowed))
            }
            Payload::ImageType { image_type } => {
                payloads.add(Kind::IMAGE_TYPE.with_payload(&image_type.0.to_le_bytes()))
            }
            Payload::IntegratorSpecificFirmwareBinding { strike_mask, product_expr } => {
                let pairs = product_expr.iter().flat_map(|term| [term.mask.0, term.value.0]);
                let words: Vec<u32> =
                    std::iter::once(product_expr.len() as u32).chain(pairs).collect();
                payloads.add(
                    Kind::ISFB
                        .with_payload(&[&strike_mask.0[..], bytemuck::cast_slice(&words)].concat()),
                )
            }
            Payload::Raw { name, identifier, signed, value } => {
                if [0, rom::kSpxKeyIdentifier, rom::kSpxSignatureIdentifier].contains(&identifier.0)
                {
                    bail!(Format, "a raw extension cannot have the identifier {:#x}", identifier.0);
                }
                let kind = Kind::new("raw", identifier.0, name.0);
                let payload: Vec<u8> = value.iter().map(|byte| byte.0).collect();
                payloads.add(if signed.0 { kind } else { kind.unsigned() }.with_payload(&payload))
            }
        }
    }
}

fn hardened(kind: Kind, flag: Flag) -> Extension {
    kind.with_payload(&if flag.0 { rom::kHardenedTrue } else { rom::kHardenedFalse }.to_le_bytes())
}

fn set_once<T>(place: &mut Option<T>, value: T, kind: Kind) -> Result<()> {
    if place.replace(value).is_some() {
        bail!(Format, "the extension {} is given twice", kind.name);
    }
    Ok(())
}
