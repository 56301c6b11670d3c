//! Hjson, read strictly: an error gives the line, the field and the nearest known name.

mod message;
mod values;

use std::cell::Cell;

use cairn_base::{Error, ErrorKind, Result, bail, files, holds_pin};
use serde::de::DeserializeOwned;

use crate::key_file;
pub(crate) use message::{nearest, unexpected};
#[doc(hidden)]
pub use values::{FileName, Number, Object, given, scalar};
pub(crate) use values::{Flag, OrNull, Words, name, object, unquoted};
pub use values::{name_of, parse_word};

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
    let text = text.replace("\r\n", "\n").replace(LINE_ENDS, "\n") + "\n";
    if let Some(start) = unclosed_comment::<T>(&text) {
        bail!(
            Format,
            "line {}: this comment has no `*/` to end it",
            line_of(&text.as_bytes()[..start])
        );
    }
    let (result, read) = attempt(&text, has_braces(&text));
    result.map_err(|(field, error)| describe(&field, error, &text.as_bytes()[..read]))
}

/// What else an editor shows as the end of a line.
const LINE_ENDS: [char; 4] = ['\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The outer braces are optional. Without them, the parser takes the first line for a string.
fn has_braces(text: &str) -> bool {
    let mut parser = serde_hjson::Deserializer::new(text.bytes());
    <String as serde::Deserialize>::deserialize(&mut parser).is_err()
}

/// The value, or the field and its error; and how many bytes the parser took.
fn attempt<T: DeserializeOwned>(
    text: &str,
    braces: bool,
) -> (std::result::Result<T, (String, serde_hjson::Error)>, usize) {
    // The parser gives no position for an error in a value, so watch how far it has read.
    let read = Cell::new(0);
    let bytes = text.bytes().inspect(|_| read.set(read.get() + 1));
    let mut parser = match braces {
        true => serde_hjson::Deserializer::new(bytes),
        false => serde_hjson::Deserializer::new_for_root(bytes),
    };
    let result = match serde_path_to_error::deserialize(&mut parser) {
        Ok(Object(value)) => parser.end().map(|()| value).map_err(|error| (String::new(), error)),
        Err(error) => Err((error.path().to_string(), error.into_inner())),
    };
    (result, read.get())
}

/// The parser lets the end of the file close a `/*`, and so drops every field after it.
fn unclosed_comment<T: DeserializeOwned>(text: &str) -> Option<usize> {
    // A line of comment, unless a block is open: then the colons stop the parser before its end.
    const PROBE: &str = "\n#*/::    \n";
    let is_open_at = |end: usize| {
        let probed = [&text[..end], PROBE].concat();
        let read = attempt::<T>(&probed, has_braces(&probed)).1;
        (end + "\n#*/".len()..probed.len()).contains(&read)
    };
    if !is_open_at(text.len()) {
        return None;
    }
    // It starts at the first `/*` after which nothing is outside a comment.
    let starts: Vec<usize> = text.match_indices("/*").map(|(start, _)| start).collect();
    let is_last = |start: usize| !text[start + 2..].contains("*/") && is_open_at(start + 2);
    starts.get(starts.partition_point(|&start| !is_last(start))).copied()
}

fn line_of(before: &[u8]) -> usize {
    1 + before.iter().filter(|&&byte| byte == b'\n').count()
}

fn describe(field: &str, error: serde_hjson::Error, read: &[u8]) -> Error {
    let line = format!("line {}", line_of(read.trim_ascii_end()));
    if holds_pin(read) {
        let message = "this is not valid here, and is not quoted, for the file holds a PIN";
        return Error::of(ErrorKind::Format, message).within(line);
    }
    let error = Error::of(ErrorKind::Format, message::explain(error));
    match field.trim_end_matches(['.', '?']) {
        "" => error.within(line),
        field => error.within(format_args!("{line}, {}", field.escape_debug())),
    }
}
