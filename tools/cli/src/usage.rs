//! Clap's errors, without the values that they quote.
//!
//! A passphrase looks like any other word, and one that was typed on the command line, as in
//! `--encrypt WORD`, is most often a word for which clap finds no place.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// `arguments` are without the program's name.
pub(crate) fn message(mut error: clap::Error, arguments: &[OsString]) -> String {
    let context = match error.kind() {
        ErrorKind::UnknownArgument => ContextKind::InvalidArg,
        ErrorKind::InvalidSubcommand => ContextKind::InvalidSubcommand,
        _ => ContextKind::InvalidValue,
    };
    if let Some(ContextValue::String(quoted)) = error.get(context) {
        let shown = match context {
            // Clap then says that a value is missing.
            _ if quoted.is_empty() => String::new(),
            ContextKind::InvalidValue => "...".into(),
            _ if quoted.starts_with('-') => option_name(quoted),
            _ => match arguments.iter().rposition(|argument| argument == quoted.as_str()) {
                Some(index) => format!("<argument {}>", index + 1),
                None => "...".into(),
            },
        };
        if shown != *quoted {
            error.insert(context, ContextValue::String(shown));
            // This tip quotes it again.
            error.remove(ContextKind::Suggested);
        }
    }
    error.to_string()
}

/// `--pin...` for `--pin1234`, and for `--pin 1234` as one argument.
fn option_name(argument: &str) -> String {
    match argument.split_once(|it: char| !it.is_ascii_alphabetic() && !"-_".contains(it)) {
        Some((name, _)) => format!("{name}..."),
        None => argument.into(),
    }
}
