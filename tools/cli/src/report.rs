//! How a command ends, and how it speaks to its user.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use cairn_base::{Error, acts_on_terminal, printable};
use serde::Serialize;
use serde_json::{Value, json};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Accepted, or done.
    Done = 0,
    Rejected = 1,
    /// Bad usage, or input that cannot be read.
    BadInput = 2,
    /// The firmware booted, and then reported a failure.
    FirmwareFailed = 3,
}

/// The end of a command, in both of its forms.
#[derive(Debug)]
pub struct Report {
    status: Status,
    json: Value,
    text: String,
}

impl Report {
    /// With `Status::Done` the text goes to standard output. With any other it is shown as an error.
    pub fn new(status: Status, json: impl Serialize, text: impl Into<String>) -> Self {
        match serde_json::to_value(json) {
            Ok(json) => Self { status, json, text: text.into() },
            Err(error) => Error::new(error).into(),
        }
    }

    pub(crate) fn finish(self, as_json: bool) -> ExitCode {
        let status = match self.print(as_json) {
            // A reader that has seen enough does not change the verdict.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                complain("error", &format!("cannot write to standard output: {error}"));
                Status::BadInput
            }
            _ => self.status,
        };
        ExitCode::from(status as u8)
    }

    fn print(&self, as_json: bool) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        if self.status == Status::BadInput || (self.status != Status::Done && !as_json) {
            complain("error", &self.text);
        }
        if as_json {
            writeln!(stdout, "{}", printable_json(&self.json))?;
        } else if self.status == Status::Done && !self.text.is_empty() {
            writeln!(stdout, "{}", printable(self.text.trim_end()))?;
        }
        stdout.flush()
    }
}

impl From<Error> for Report {
    fn from(error: Error) -> Self {
        let text = error.to_string();
        Self { status: Status::BadInput, json: json!({ "error": text }), text }
    }
}

/// Serde escapes only what JSON requires. The rest can occur only in a string, whose value stays.
fn printable_json(json: &Value) -> String {
    let shown = |character: char| match acts_on_terminal(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    format!("{json:#}").chars().map(shown).collect()
}

/// Tells the user, on standard error, of something that does not stop the command.
pub fn warn(text: &str) {
    complain("warning", text);
}

fn complain(severity: &str, text: &str) {
    let text = printable(text.trim_end()).replace('\n', "\n  ").replace("\n  \n", "\n\n");
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{severity}: {text}");
}
