//! From a command line to an exit status.

use std::ffi::OsString;
use std::process::ExitCode;

use cairn_base::{Error, Result, interrupt};
use clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
use clap::{Arg, ArgAction, FromArgMatches, Parser, Subcommand};
use serde_json::json;

use crate::manual::Manual;
use crate::{Report, Status, secrets, usage};

/// A program's whole `main`. It adds the commands `completions` and `man`, and the flag `--json`.
/// It tells `command` if that was given: if so, `command` must keep off standard output.
///
/// An argument that holds a key's text or a known secret is refused, and `command` is not called.
pub fn run<A: Parser>(command: impl FnOnce(A, bool) -> Result<Report>) -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    // Looked for by hand, so that it applies to arguments that do not parse.
    let as_json = arguments.iter().take_while(|word| *word != "--").any(|word| word == "--json");
    let report = (interrupt::install_handlers().map_err(Error::new))
        .and_then(|()| secrets::refuse(&arguments))
        .and_then(|()| parse_and_run(command, &arguments, as_json));
    let concealed = |error: Error| Error::new(secrets::conceal(error.to_string(), &arguments));
    report.unwrap_or_else(|error| concealed(error).into()).finish(as_json)
}

fn parse_and_run<A: Parser>(
    command: impl FnOnce(A, bool) -> Result<Report>,
    arguments: &[OsString],
    as_json: bool,
) -> Result<Report> {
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
    outcome.unwrap_or_else(|error| {
        let is_help =
            !error.use_stderr() || error.kind() == DisplayHelpOnMissingArgumentOrSubcommand;
        if is_help && !as_json {
            error.exit();
        }
        if !error.use_stderr() {
            return Ok(Report::new(Status::Done, json!({ "help": error.to_string() }), ""));
        }
        Err(Error::new(usage::message(error, arguments).trim_start_matches("error: ")))
    })
}
