//! `cairn-fault`: looks for faults that boot a bad image.

mod diff;
mod replay;
mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use cairn_cli::{Report, Status};
use cairn_fault::{BUILT_IN, Model};
use clap::{Parser, ValueEnum};
use serde_json::json;

/// Looks for faults that make Cairn's ROM, or another RV32 bootloader, boot a bad image
#[derive(Parser)]
#[command(name = "cairn-fault", version)]
enum Command {
    /// Run a campaign, or resume one
    Run(run::Arguments),
    /// Run one fault of a campaign again, and show where it struck and what followed
    Replay(replay::Arguments),
    /// Put the shards of a campaign together
    Merge {
        #[arg(value_name = "DIR", required = true)]
        shards: Vec<PathBuf>,
        /// The folder for the whole campaign
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Insist on faults.csv. It is written anyway if every shard was run with --csv
        #[arg(long)]
        csv: bool,
    },
    /// Say which findings are new, fixed or the same between two campaigns, by source line
    Diff(diff::Arguments),
    /// List the built-in scenarios and the models
    List,
}

fn list() -> Report {
    let scenarios = BUILT_IN.iter().map(|it| (it.name.to_string(), it.description.to_string()));
    let models = Model::value_variants().iter().filter_map(Model::to_possible_value);
    let models = models.filter_map(|it| Some((it.get_name().into(), it.get_help()?.to_string())));
    let groups: [Vec<(String, String)>; 2] = [scenarios.collect(), models.collect()];

    let object = |(name, description): &_| json!({ "name": name, "description": description });
    let [scenarios, models] =
        groups.each_ref().map(|group| group.iter().map(object).collect::<Vec<_>>());
    let line = |(name, description): &_| format!("  {name:<29} {description}\n");
    let text = groups.each_ref().map(|group| group.iter().map(line).collect::<String>());
    let text = format!("Scenarios:\n{}\nModels:\n{}", text[0], text[1]);
    Report::new(Status::Done, json!({ "scenarios": scenarios, "models": models }), text)
}

fn main() -> ExitCode {
    cairn_cli::run(|command, _| match command {
        Command::Run(arguments) => run::run(arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Merge { shards, output, csv } => {
            let merge = if csv { cairn_fault::merge_listing } else { cairn_fault::merge };
            Ok(run::report(&merge(&shards, &output)?, &output, ""))
        }
        Command::Diff(arguments) => diff::run(&arguments),
        Command::List => Ok(list()),
    })
}
