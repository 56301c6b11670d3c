//! From a command line to an exit status.

use std::process::ExitCode;

use cairn_base::{Error, ErrorKind, Result, without_pin};
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, Parser, Subcommand};
use serde_json::json;

use crate::manual::Manual;
use crate::{Report, Status};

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
    let outcome = parse(&program).and_then(|matches| {
        Ok(match matches.subcommand_name().is_some_and(Manual::has_subcommand) {
            true => Manual::from_arg_matches(&matches)?.run(program),
            false => command(A::from_arg_matches(&matches)?, as_json),
        })
    });
    let report = match outcome {
        Ok(result) => result.unwrap_or_else(Report::from),
        Err(usage) if !as_json => usage.exit(),
        Err(usage) if usage.use_stderr() => {
            Error::of(ErrorKind::Usage, usage.to_string().trim_start_matches("error: ")).into()
        }
        Err(help) => Report::new(Status::Done, json!({ "help": help.to_string() }), ""),
    };
    report.finish(as_json)
}

/// Clap's errors quote arguments, so the one that is shown comes from arguments that hold no PIN.
fn parse(program: &Command) -> clap::error::Result<ArgMatches> {
    program.clone().try_get_matches().map_err(|error| {
        let again = program.clone().try_get_matches_from(std::env::args_os().map(without_pin));
        again.err().unwrap_or_else(|| clap::Error::new(error.kind()))
    })
}
