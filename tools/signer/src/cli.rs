//! What Cairn's commands share: `--json`, the form of an error, and the exit statuses.

mod manual;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, FromArgMatches, Parser, Subcommand};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, Result};
use manual::Manual;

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

    fn print(&self, as_json: bool) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        if self.status == Status::BadInput || (self.status != Status::Done && !as_json) {
            complain("error", &self.text);
        }
        if as_json {
            writeln!(stdout, "{:#}", self.json)?;
        } else if self.status == Status::Done && !self.text.is_empty() {
            writeln!(stdout, "{}", self.text.trim_end())?;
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

/// Tells the user, on standard error, of something that does not stop the command.
pub fn warn(text: &str) {
    complain("warning", text);
}

fn complain(severity: &str, text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = writeln!(io::stderr(), "{severity}: {}", text.trim_end().replace('\n', "\n  "));
}

/// A program's whole `main`. It adds the commands `completions` and `man`, and the flag `--json`.
/// It tells `command` if that was given: if so, `command` must keep off standard output.
pub fn run<A: Parser>(command: impl FnOnce(A, bool) -> Result<Report>) -> ExitCode {
    // Looked for by hand, so that it applies to arguments that do not parse.
    let as_json = std::env::args_os().take_while(|word| word != "--").any(|word| word == "--json");
    let flag = Arg::new("json").long("json").global(true).action(ArgAction::SetTrue);
    let flag = flag
        .display_order(usize::MAX)
        .help("Print one JSON object, and nothing else, on standard output");
    let program = Manual::augment_subcommands(A::command().arg(flag));
    let outcome = program.clone().try_get_matches().and_then(|matches| {
        Ok(match matches.subcommand_name().is_some_and(Manual::has_subcommand) {
            true => Manual::from_arg_matches(&matches)?.run(program),
            false => command(A::from_arg_matches(&matches)?, as_json),
        })
    });
    // `Error` drops the PIN from a URI that the message quotes.
    let quotes_pin = |usage: &clap::Error| Error::new(usage).to_string() != usage.to_string();
    let report = match outcome {
        Ok(result) => result.unwrap_or_else(Report::from),
        Err(usage) if !as_json && !quotes_pin(&usage) => usage.exit(),
        Err(usage) if usage.use_stderr() => {
            Error::new(usage.to_string().trim_start_matches("error: ")).into()
        }
        Err(help) => Report::new(Status::Done, json!({ "help": help.to_string() }), ""),
    };
    let status = match report.print(as_json) {
        // A reader that has seen enough does not change the verdict.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            complain("error", &format!("cannot write to standard output: {error}"));
            Status::BadInput
        }
        _ => report.status,
    };
    ExitCode::from(status as u8)
}
