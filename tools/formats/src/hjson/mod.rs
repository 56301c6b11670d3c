//! Hjson, read strictly: an error gives the line, the field and the nearest known name.

mod values;

use std::cell::Cell;

use cairn_base::{Error, ErrorKind, Result, bail, files, holds_pin};
use serde::de::DeserializeOwned;

use crate::key_file;
use values::Object;
pub use values::name_of;
pub(crate) use values::{Flag, Number, Value, Words, name, object, unexpected};

/// Reads one object.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    // An error would quote it.
    if key_file::is_key_file(bytes) {
        bail!(Format, "expected Hjson text, and found a key");
    }
    let Some(text) = files::text(bytes) else {
        bail!(Format, "expected Hjson text, and found binary data")
    };
    if text.trim().is_empty() {
        bail!(Format, "the file is empty");
    }
    // The parser ends a comment, or a last value without quotes, only at a line feed.
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    // The outer braces are optional.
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
        Ok(Object(value)) => match parser.end() {
            Ok(()) => return Ok(value),
            Err(error) => (String::new(), error),
        },
        Err(error) => (error.path().to_string(), error.into_inner()),
    };
    let message = match error {
        serde_hjson::Error::Syntax(serde_hjson::ErrorCode::Custom(message), ..) => message,
        serde_hjson::Error::Syntax(code, ..) => format!("{code:?}").replace('"', ""),
        other => other.to_string(),
    };
    let field = field.trim_end_matches(['.', '?']);
    let began = !field.is_empty() || !message.starts_with("invalid type: string");
    let read = text.as_bytes()[..consumed.get()].trim_ascii_end();
    let line = 1 + read.iter().filter(|&&byte| byte == b'\n').count();
    if holds_pin(read) {
        let message = "this is not valid here, and is not quoted, for the file holds a PIN";
        let error = Error::of(ErrorKind::Format, message).within(format_args!("line {line}"));
        return Err(Failure { began, error });
    }
    let place = if field.is_empty() {
        format!("line {line}")
    } else {
        format!("line {line}, {}", field.escape_debug())
    };
    Err(Failure {
        began,
        error: Error::of(ErrorKind::Format, with_suggestion(message)).within(place),
    })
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

pub(crate) fn nearest<'a>(unknown: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let unknown = unknown.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&unknown, name);
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
