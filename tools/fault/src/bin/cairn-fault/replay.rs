//! `cairn-fault replay`.

use std::path::PathBuf;

use cairn_base::Result;
use cairn_cli::{Report, Status};
use cairn_fault::Steered;

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// As the report gives it
    #[arg(value_name = "FAULT_ID")]
    id: String,
    /// Write a line for each instruction from the fault on
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a waveform, in FST format. An iss fault is run on the RTL for this, without lockstep
    #[arg(long, value_name = "FILE")]
    waveform: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Report> {
    let Arguments { folder, id, trace, waveform } = arguments;
    let replay = cairn_fault::replay(folder, id, trace.as_deref(), waveform.as_deref())?;
    let steered = replay.steered.as_ref().map(|Steered { how, time, instruction, .. }| {
        format!("At time {time}, {how} at {instruction}\n")
    });
    let second = replay
        .second
        .as_ref()
        .map(|[place, assembly]| format!("And then at {place}\n  {assembly}\n"));
    let mut text = format!(
        "{} in {}: {}\nWith no fault: {}\nIt strikes at {}\n  {}\n{}{}\n{}\n",
        replay.id,
        replay.scenario.escape_debug(),
        replay.outcome,
        replay.fault_free,
        replay.instruction,
        replay.assembly,
        second.unwrap_or_default(),
        steered.unwrap_or_default(),
        replay.trace.join("\n"),
    );
    text.extend(
        replay.waveform_outcome.as_ref().map(|outcome| format!("\nIn the waveform: {outcome}")),
    );
    let failed = replay.outcome.kind.is_failure() || replay.fault_free.kind.is_failure();
    let status = if failed { Status::Rejected } else { Status::Done };
    Ok(Report::new(status, replay, text))
}
