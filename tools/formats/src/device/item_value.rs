//! The value of an item in OpenTitan's OTP JSON. A string is hex, with or without its `0x`.

use std::fmt;

use bytemuck::Pod;
use cairn_base::{Result, bail};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::hjson::{Number, unquoted};

#[derive(Clone, Debug)]
pub(super) enum ItemValue {
    Text(String),
    Integer(u64),
    /// Words, the lowest first.
    List(Vec<ItemValue>),
}

impl Default for ItemValue {
    fn default() -> Self {
        Self::Integer(0)
    }
}

impl ItemValue {
    /// Whether only a real chip has a value for it.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Text(text) if text == "<random>")
    }

    /// As OTP stores it: little-endian, in the size of `T`.
    pub fn stored<T: Pod>(&self) -> Result<T> {
        let bits = 8 * size_of::<T>();
        let digits = match self {
            Self::Integer(value) => format!("{value:x}"),
            // The parser gives a string for a bare number of this size, and a bare one is decimal.
            Self::Text(text) if is_long_decimal(text) => {
                bail!(Format, "{text} could be decimal or hex\nWrite it in hex, after 0x.")
            }
            Self::Text(text) => {
                let digits = text.to_ascii_lowercase().replace([' ', '_'], "");
                digits.strip_prefix("0x").unwrap_or(&digits).into()
            }
            Self::List(words) if 32 * words.len() > bits => {
                bail!(Format, "it has {} words, and the item has {}", words.len(), bits / 32)
            }
            Self::List(words) => {
                let words =
                    words.iter().rev().map(|word| Ok(format!("{:08x}", word.stored::<u32>()?)));
                format!("0{}", words.collect::<Result<String>>()?)
            }
        };
        match Number::parse::<de::value::Error>(&format!("0x{digits}")) {
            Ok(Number(value)) => Ok(value),
            Err(_) => {
                bail!(Format, "expected a hex number of at most {bits} bits, and found {digits:?}")
            }
        }
    }
}

fn is_long_decimal(text: &str) -> bool {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
    is_number && !text.is_empty() && text.parse::<u64>().is_err()
}

/// A list holds no list, so no input can make the parser recurse without limit.
#[derive(Clone, Copy)]
struct Reader {
    is_in_list: bool,
}

impl<'de> Deserialize<'de> for ItemValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Reader { is_in_list: false })
    }
}

impl<'de> de::DeserializeSeed<'de> for Reader {
    type Value = ItemValue;

    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> std::result::Result<ItemValue, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader {
    type Value = ItemValue;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, a boolean, a whole number that is not negative, or a list of words")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<ItemValue, E> {
        Ok(ItemValue::Text(unquoted(text.trim()).into()))
    }

    fn visit_u64<E>(self, value: u64) -> std::result::Result<ItemValue, E> {
        Ok(ItemValue::Integer(value))
    }

    fn visit_bool<E>(self, value: bool) -> std::result::Result<ItemValue, E> {
        Ok(ItemValue::Integer(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<ItemValue, A::Error> {
        if self.is_in_list {
            return Err(de::Error::custom("expected a word, and found a list"));
        }
        let words =
            std::iter::from_fn(|| list.next_element_seed(Self { is_in_list: true }).transpose());
        words.collect::<std::result::Result<_, _>>().map(ItemValue::List)
    }
}
