//! What to tell the author of a file that does not read.

use std::fmt;

use serde::de;
use serde_hjson::ErrorCode;

const QUOTING_ADVICE: &str = "In Hjson, text or a hex number without double quotes runs to the end of its line, and takes in any comma, brace or comment. Put it in double quotes, not single ones.";

/// Says that `text` is not `wanted`, and why if it seems to have swallowed the rest of its line.
pub(crate) fn unexpected<E: de::Error>(text: &str, wanted: impl fmt::Display) -> E {
    match text.contains([',', '#', '/', ']', '}', '\'']) {
        true => E::custom(format_args!("expected {wanted}, and found {text:?}\n{QUOTING_ADVICE}")),
        false => E::custom(format_args!("expected {wanted}, and found {text:?}")),
    }
}

pub(super) fn explain(error: serde_hjson::Error) -> String {
    let serde_hjson::Error::Syntax(code, ..) = error else { return error.to_string() };
    match code {
        ErrorCode::Custom(message) => with_suggestion(message),
        ErrorCode::EOFWhileParsingObject => {
            format!("the file ends where a `}}` or a `:` is needed\n{QUOTING_ADVICE}")
        }
        ErrorCode::EOFWhileParsingList => {
            format!("the file ends where a `]` is needed\n{QUOTING_ADVICE}")
        }
        ErrorCode::EOFWhileParsingString => "the file ends inside a string's quotes".into(),
        ErrorCode::EOFWhileParsingValue => "the file ends where a value is needed".into(),
        ErrorCode::PunctuatorInQlString => {
            format!("expected a value, and found punctuation\n{QUOTING_ADVICE}")
        }
        ErrorCode::TrailingCharacters => "a brace or a bracket is out of place, or there is more after the last one".into(),
        ErrorCode::InvalidEscape => {
            "a string has a backslash that starts no escape\nWrite a backslash as `\\\\`, and a path with `/`.".into()
        }
        // The parser takes any word that starts with `n` for a misspelt `null`.
        ErrorCode::ExpectedSomeIdent => "this word is not a value here, unless it is in double quotes".into(),
        other => format!("{other:?}").replace('"', ""),
    }
}

/// Serde's message quotes the unknown field, and then each known one, in backticks.
fn with_suggestion(message: String) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    let unknown = names.next().filter(|_| message.starts_with("unknown "));
    // Those with capitals are only aliases.
    let names = names.filter(|name| !name.starts_with(char::is_uppercase));
    match unknown.and_then(|unknown| nearest(unknown, names)) {
        Some(name) => format!("{message}\nThe nearest known name is `{name}`."),
        None => message,
    }
}

pub(crate) fn nearest<'a>(unknown: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let unknown = unknown.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&unknown, &name.to_lowercase());
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
