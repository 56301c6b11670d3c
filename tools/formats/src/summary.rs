//! The fields of an image, a flash or OTP, for `cairn inspect`.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

/// Named fields, as JSON or as text.
#[derive(Clone, Debug, Serialize)]
pub struct Summary(pub(crate) Value);

impl Summary {
    /// Whether it is of anything that is signed.
    pub fn has_images(&self) -> bool {
        self.0["kind"] != "otp"
    }
}

pub(crate) fn word(value: u32) -> Value {
    format!("{value:#010x}").into()
}

pub(crate) fn key_id(id: u32) -> String {
    format!("{id:08x}")
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = self.0.as_object().into_iter().flatten();
        fields.try_for_each(|(name, value)| match value {
            Value::Array(images) if name == "images" && !images.is_empty() => {
                images.iter().try_for_each(|image| write!(f, "\n{}", Self(image.clone())))
            }
            _ => writeln!(f, "{name:<NAME_COLUMNS$}{}", plain(value)),
        })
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
