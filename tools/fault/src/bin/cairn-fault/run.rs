//! `cairn-fault run`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use cairn_base::{Error, Result};
use cairn_cli::{Report, Status, warn};
use cairn_fault::{
    BUILT_IN, Campaign, Kind, Program, Results, Scenario, SecondStage, Settings, Shard,
};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// Of the bypasses, and of the steered runs.
const PLACES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// The campaign's folder. The same command resumes it
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Attack this ROM in place of the built-in one
    #[arg(long, value_name = "ELF")]
    rom: Option<PathBuf>,
    /// Attack this second stage in place of the built-in one
    #[arg(long, value_name = "ELF")]
    second_stage: Option<PathBuf>,
    /// A built-in scenario or a scenario file; may be repeated [default: every built-in one]
    #[arg(long = "scenario", value_name = "NAME|FILE")]
    scenarios: Vec<PathBuf>,
    /// Run only the Ith of N shares, to be merged later
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// How many threads, up to 256 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: Arguments) -> Result<Report> {
    let Arguments { output, rom, second_stage, scenarios, shard, threads, settings } = arguments;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    pool.build_global().map_err(Error::new)?;
    let program = rom.map_or_else(|| Ok(Program::shipped()), |path| Program::load(&path))?;
    if !program.uses_layer2() {
        warn(cairn_sim::Rom::WITHOUT_LAYER2);
    }
    let stage =
        second_stage.map_or_else(|| Ok(SecondStage::shipped()), |path| SecondStage::load(&path))?;
    let scenarios = if scenarios.is_empty() {
        BUILT_IN.par_iter().map(|it| it.scenario_with(&stage)).collect()
    } else {
        scenarios.iter().map(|name| Scenario::find_with(name, &stage)).collect::<Result<_>>()?
    };

    let campaign =
        Campaign::open(program.with_second_stage(stage), scenarios, settings, shard, &output)?;
    let (done, total) = campaign.progress();
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} faults, {eta} left{msg}");
    let bar = ProgressBar::new(total).with_style(style.map_err(Error::new)?).with_position(done);
    bar.reset_eta();
    let (started, found) = (Instant::now(), [AtomicU64::new(0), AtomicU64::new(0)]);
    let results = campaign.run_reporting(|batch| {
        bar.inc(batch.faults);
        if batch.bypasses + batch.steered != 0 {
            let add = |sum: &AtomicU64, count| sum.fetch_add(count, Ordering::Relaxed) + count;
            let (bypasses, steered) =
                (add(&found[0], batch.bypasses), add(&found[1], batch.steered));
            bar.set_message(format!("; bypasses: {bypasses}; steered: {steered}"));
        }
    });
    bar.finish_and_clear();
    let pace = format!(
        "\nRan {} of them in {:.1} s.",
        HumanCount(total - done),
        started.elapsed().as_secs_f64()
    );
    Ok(report(&results?, &output, &pace))
}

pub fn report(results: &Results, folder: &Path, pace: &str) -> Report {
    for (name, outcome) in results.fault_free_failures() {
        let (state, advice) = match outcome.kind {
            Kind::Bypass => ("a bypass", "\nIf its image should boot, list it as `acceptable`."),
            _ => ("steered", ""),
        };
        warn(&format!(
            "scenario {name:?} is {state} with no fault at all: {}{advice}",
            outcome.detail
        ));
    }
    let mut text = format!("{}.{pace}\n", results.verdict());
    for (kind, &count) in &results.outcomes {
        text += &format!("{:>12}  {kind}\n", HumanCount(count).to_string());
    }
    for [id, scenario, place] in results.bypass_examples().take(PLACES_SHOWN) {
        text += &format!("{id}  {}, at {place}\n", scenario.escape_debug());
    }
    for [id, scenario, place] in results.steered_examples().take(PLACES_SHOWN) {
        text += &format!("{id}  {}, at {place} (steered)\n", scenario.escape_debug());
    }
    text += &format!("The report is {}.", folder.join("report.html").display());
    Report::new(if results.failed() { Status::Rejected } else { Status::Done }, results, text)
}
