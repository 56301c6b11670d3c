//! The kinds of value that specs and device files hold.

use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;

use clap::ValueEnum;
use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use super::message::unexpected;

/// A struct, from named fields only. Serde would also fill it from a list, by position.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Named<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Named<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("named fields in braces")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(de::value::MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(Named(PhantomData)).map(Self)
    }
}

/// For `deserialize_with`: a struct, from named fields only.
pub(crate) fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Object::deserialize(deserializer).map(|object| object.0)
}

/// For `deserialize_with`: a field that may be left out, but may not be `null`. That is what a
/// script writes for a value that it failed to find.
pub fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// A value of any plain type, as it was spelt, or `None` for `null`. Quotes around a number or a
/// boolean change nothing.
struct Spelling;

impl Visitor<'_> for Spelling {
    type Value = Option<String>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name, a boolean or a whole number that is not negative")
    }

    fn visit_str<E>(self, value: &str) -> Result<Self::Value, E> {
        Ok(Some(unquoted(value.trim()).into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Some(value.to_string()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Some(value.to_string()))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }
}

/// Hjson has single quotes, and the parser leaves them on.
pub(crate) fn unquoted(text: &str) -> &str {
    let inner = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    inner.filter(|inner| !inner.contains('\'')).unwrap_or(text)
}

pub fn scalar<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    deserializer.deserialize_any(Spelling)?.ok_or_else(|| {
        de::Error::custom("expected a value, and found null\nLeave the field out for its default.")
    })
}

/// A path, relative to the file that gives it.
#[derive(Clone, Debug)]
pub struct FileName(pub PathBuf);

impl<'de> Deserialize<'de> for FileName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match unquoted(&text) {
            name if name.starts_with('\'') || name.ends_with([',', '}', ']']) => {
                Err(unexpected(name, "a file's name"))
            }
            name => Ok(Self(name.into())),
        }
    }
}

/// An unsigned integer of `T`'s size, in decimal or in hex. A leading zero does not mean octal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Number<T = u32>(pub T);

impl<T: bytemuck::Pod> Number<T> {
    pub fn parse<E: de::Error>(text: &str) -> Result<Self, E> {
        let lowercase = text.to_ascii_lowercase();
        let (digits, radix) = match lowercase.as_str() {
            // As OpenTitan's tools have it.
            "true" => ("1", 10),
            "false" => ("0", 10),
            other => other.strip_prefix("0x").map_or((other, 10), |digits| (digits, 16)),
        };
        let bits = 8 * size_of::<T>() as u32;
        match rsa::BoxedUint::from_str_radix_with_precision_vartime(digits, radix, bits) {
            Ok(value) if value.bit_width_vartime() <= bits => {
                Ok(Self(bytemuck::pod_read_unaligned(&value.to_le_bytes()[..size_of::<T>()])))
            }
            _ => {
                Err(unexpected(text, format_args!("a decimal or 0x number of at most {bits} bits")))
            }
        }
    }
}

impl<'de, T: bytemuck::Pod> Deserialize<'de> for Number<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&scalar(deserializer)?)
    }
}

/// A number on the command line, read as one in a file is.
pub fn parse_word(text: &str) -> Result<u32, de::value::Error> {
    Number::parse(text.trim()).map(|number| number.0)
}

/// A word, or `null`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrNull(pub Option<u32>);

impl<'de> Deserialize<'de> for OrNull {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = deserializer.deserialize_any(Spelling)?;
        text.map(|text| Number::parse(&text).map(|number| number.0)).transpose().map(Self)
    }
}

/// A list of exactly `N` words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<const N: usize, Word = Number>(pub [Word; N]);

impl<'de, const N: usize, Word: Deserialize<'de>> Deserialize<'de> for Words<N, Word> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = Vec::<Word>::deserialize(deserializer)?;
        let count = words.len();
        let wrong_count =
            |_| de::Error::custom(format_args!("expected {N} numbers, and found {count}"));
        words.try_into().map(Self).map_err(wrong_count)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flag(pub bool);

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = scalar(deserializer)?;
        text.to_ascii_lowercase().parse().map(Self).map_err(|_| unexpected(&text, "true or false"))
    }
}

/// For `deserialize_with`: one of an enum's names, in any letter case.
pub(crate) fn name<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: ValueEnum,
{
    let text = scalar(deserializer)?;
    T::from_str(&text, true).map(Some).map_err(|_| {
        let names: Vec<String> = T::value_variants().iter().map(name_of).collect();
        unexpected(&text, format_args!("one of {}", names.join(", ")))
    })
}

pub fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|name| name.get_name().into()).unwrap_or_default()
}
