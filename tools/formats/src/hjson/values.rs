//! The kinds of value that specs and device files hold.

use std::fmt;
use std::marker::PhantomData;

use clap::ValueEnum;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

const QUOTING_ADVICE: &str = "In Hjson, text or a hex number without quotes runs to the end of its line. Put it in double quotes.";

/// Says that `text` is not `wanted`, and why if it seems to have swallowed the rest of its line.
pub(crate) fn unexpected<E: de::Error>(text: &str, wanted: impl fmt::Display) -> E {
    match text.contains([',', '#', '/', ']', '}', '\'']) {
        true => E::custom(format_args!("expected {wanted}, and found {text:?}\n{QUOTING_ADVICE}")),
        false => E::custom(format_args!("expected {wanted}, and found {text:?}")),
    }
}

/// A struct, from named fields only. Serde would also fill it from a list, by position.
pub(super) struct Object<T>(pub T);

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

/// A value of any plain type, as it was spelt. Quotes around a number or a boolean change nothing.
struct Scalar(String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Spelling { lenient: false }).map(Self)
    }
}

/// The same, for a field that may never be read: a list of plain values, or a bare number past 64
/// bits, is kept as words that are no number.
pub(crate) struct Value(pub String);

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Spelling { lenient: true }).map(Self)
    }
}

struct Spelling {
    lenient: bool,
}

impl<'de> Visitor<'de> for Spelling {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name, a boolean or a whole number that is not negative")
    }

    fn visit_str<E>(self, value: &str) -> Result<String, E> {
        Ok(value.trim().into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_bool<E>(self, value: bool) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<String, E> {
        if !self.lenient {
            return Err(E::invalid_type(de::Unexpected::Float(value), &self));
        }
        Ok("a number that needs quotes".into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<String, A::Error> {
        if !self.lenient {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        while list.next_element::<Scalar>()?.is_some() {}
        Ok("a list".into())
    }
}

/// An unsigned integer of `T`'s size, in decimal or in hex. A leading zero does not mean octal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Number<T = u32>(pub T);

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
        Self::parse(&Scalar::deserialize(deserializer)?.0)
    }
}

/// A list of exactly `N` words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<const N: usize>(pub [u32; N]);

impl<'de, const N: usize> Deserialize<'de> for Words<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words: Vec<u32> =
            Vec::<Number>::deserialize(deserializer)?.iter().map(|word| word.0).collect();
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
        let text = Scalar::deserialize(deserializer)?.0;
        text.to_ascii_lowercase().parse().map(Self).map_err(|_| unexpected(&text, "true or false"))
    }
}

/// For `deserialize_with`: one of an enum's names, in any letter case.
pub(crate) fn name<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: ValueEnum,
{
    let text = Scalar::deserialize(deserializer)?.0;
    T::from_str(&text, true).map(Some).map_err(|_| {
        let names: Vec<String> = T::value_variants().iter().map(name_of).collect();
        unexpected(&text, format_args!("one of {}", names.join(", ")))
    })
}

pub fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|name| name.get_name().into()).unwrap_or_default()
}
