//! Hjson, read strictly: an error gives the line, the field and the nearest known name.

use std::cell::Cell;
use std::fmt;

use clap::ValueEnum;
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, Visitor};

use crate::error::bail;
use crate::{Error, Result, files};

const QUOTING_ADVICE: &str = "In Hjson, text or a hex number without quotes runs to the end of its line. Put it in double quotes.";

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let Some(text) = files::text(bytes) else {
        bail!("expected Hjson text, and found binary data")
    };
    if text.trim().is_empty() {
        bail!("the file is empty");
    }
    // The outer braces are optional. The reading that gets further is the one that was meant.
    attempt(&text, true).or_else(|with_braces| {
        attempt(&text, false).map_err(|without| {
            let failure = if with_braces.began { with_braces } else { without };
            failure.error
        })
    })
}

struct Failure {
    /// Whether the text starts as this attempt expects.
    began: bool,
    error: Error,
}

fn attempt<T: DeserializeOwned>(text: &str, braces: bool) -> std::result::Result<T, Failure> {
    // The parser gives no position for an error in a value, so watch how far it has read.
    let consumed = Cell::new(0);
    let bytes = text.bytes().inspect(|_| consumed.set(consumed.get() + 1));
    let mut parser = match braces {
        true => serde_hjson::Deserializer::new(bytes),
        false => serde_hjson::Deserializer::new_for_root(bytes),
    };
    let (field, error) = match serde_path_to_error::deserialize(&mut parser) {
        Ok(value) => match parser.end() {
            Ok(()) => return Ok(value),
            Err(error) => (String::new(), error),
        },
        Err(error) => (error.path().to_string(), error.into_inner()),
    };
    let message = match error {
        serde_hjson::Error::Syntax(code, ..) => format!("{code:?}"),
        other => other.to_string(),
    };
    let field = field.trim_end_matches(['.', '?']);
    let began = !field.is_empty() || !message.starts_with("invalid type");
    let read = text.as_bytes()[..consumed.get()].trim_ascii_end();
    let line = 1 + read.iter().filter(|&&byte| byte == b'\n').count();
    let place = if field.is_empty() {
        format!("line {line}")
    } else {
        format!("line {line}, {}", field.escape_debug())
    };
    Err(Failure { began, error: Error::new(with_suggestion(message)).within(place) })
}

/// Serde's message quotes the unknown field, and then each known one, in backticks.
fn with_suggestion(message: String) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = names.next().filter(|_| message.starts_with("unknown "));
    match unknown.and_then(|unknown| nearest(unknown, names)) {
        Some(name) => format!("{message}\nThe nearest known name is `{name}`."),
        None => message,
    }
}

fn nearest<'a>(unknown: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let unknown = unknown.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&unknown, name);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Says that `text` is not `wanted`, and why if it seems to have swallowed the rest of its line.
pub(crate) fn unexpected<E: de::Error>(text: &str, wanted: impl fmt::Display) -> E {
    match text.contains([',', '#', '/', ']', '}', '\'']) {
        true => E::custom(format_args!("expected {wanted}, and found {text:?}\n{QUOTING_ADVICE}")),
        false => E::custom(format_args!("expected {wanted}, and found {text:?}")),
    }
}

/// A value of any plain type, as it was spelt. Quotes around a number or a boolean change nothing.
pub(crate) struct Scalar(pub String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Spelling;
        impl Visitor<'_> for Spelling {
            type Value = Scalar;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name, a boolean or a whole number that is not negative")
            }

            fn visit_str<E>(self, value: &str) -> std::result::Result<Scalar, E> {
                Ok(Scalar(value.trim().into()))
            }

            fn visit_u64<E>(self, value: u64) -> std::result::Result<Scalar, E> {
                Ok(Scalar(value.to_string()))
            }

            fn visit_bool<E>(self, value: bool) -> std::result::Result<Scalar, E> {
                Ok(Scalar(value.to_string()))
            }
        }
        deserializer.deserialize_any(Spelling)
    }
}

/// An unsigned integer of `T`'s size, in decimal or in hex. A leading zero does not mean octal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Number<T = u32>(pub T);

impl<T: bytemuck::Pod> Number<T> {
    pub fn parse<E: de::Error>(text: &str) -> std::result::Result<Self, E> {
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
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::parse(&Scalar::deserialize(deserializer)?.0)
    }
}

/// A list of exactly `N` words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<const N: usize>(pub [u32; N]);

impl<'de, const N: usize> Deserialize<'de> for Words<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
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
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let text = Scalar::deserialize(deserializer)?.0;
        text.to_ascii_lowercase().parse().map(Self).map_err(|_| unexpected(&text, "true or false"))
    }
}

/// For `deserialize_with`: one of an enum's names, in any letter case.
pub(crate) fn name<'de, D, T>(deserializer: D) -> std::result::Result<Option<T>, D::Error>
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

pub(crate) fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|name| name.get_name().into()).unwrap_or_default()
}
