//! `cairn-fault run`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use cairn_base::{Error, Result};
use cairn_cli::{Report, Status, warn};
use cairn_fault::{
    BUILT_IN, Campaign, Kind, Program, Request, Results, Scenario, SecondStage, Settings, Shard,
    Target,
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
    /// Attack the RV32 bootloader that this Hjson file describes, in place of Cairn's chip
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rom", "second_stage", "scenarios"])]
    target: Option<PathBuf>,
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
    /// List every fault and its outcome in faults.csv
    #[arg(long)]
    csv: bool,
    /// How many threads, up to 256 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    settings: Settings,
}

impl Arguments {
    fn request(&self) -> Request {
        let files = [
            ("target", self.target.as_slice()),
            ("rom", self.rom.as_slice()),
            ("second-stage", self.second_stage.as_slice()),
            ("scenario", &self.scenarios),
        ];
        let mut request = Request::new(self.shard);
        request.lists_faults = self.csv;
        for (option, paths) in files {
            request
                .options
                .extend(paths.iter().map(|path| format!("--{option}={}", path.display())));
        }
        request
    }

    fn open(self) -> Result<Campaign> {
        let request = self.request();
        let Self { output, target, rom, second_stage, scenarios, settings, .. } = self;
        if let Some(path) = target {
            return Campaign::on_target(Target::load(&path)?, settings, &request, &output);
        }
        let program = rom.map_or_else(|| Ok(Program::shipped()), |path| Program::load(&path))?;
        if !program.uses_layer2() {
            warn(cairn_sim::Rom::WITHOUT_LAYER2);
        }
        let stage = second_stage
            .map_or_else(|| Ok(SecondStage::shipped()), |path| SecondStage::load(&path))?;
        let scenarios = if scenarios.is_empty() {
            BUILT_IN.par_iter().map(|it| it.scenario_with(&stage)).collect()
        } else {
            scenarios.iter().map(|name| Scenario::find_with(name, &stage)).collect::<Result<_>>()?
        };
        Campaign::on_chip(program.with_second_stage(stage), scenarios, settings, &request, &output)
    }
}

pub fn run(arguments: Arguments) -> Result<Report> {
    let threads = arguments.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(Error::new)?;
    let (output, has_pairs) = (arguments.output.clone(), arguments.settings.faults == Some(2));
    let campaign = arguments.open()?;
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
        "\nRan {} {} in {:.1} s.",
        HumanCount(total - done),
        if has_pairs { "first faults" } else { "of them" },
        started.elapsed().as_secs_f64()
    );
    Ok(report(&results?, &output, &pace))
}

pub fn report(results: &Results, folder: &Path, pace: &str) -> Report {
    for (name, outcome) in results.fault_free_failures() {
        let (state, advice) = match outcome.kind {
            Kind::Bypass => (
                "a bypass",
                "\nIf its image should boot, list it as `acceptable`. A target needs an image that it refuses.",
            ),
            _ => ("steered", ""),
        };
        warn(&format!(
            "scenario {name:?} is {state} with no fault at all: {}{advice}",
            outcome.detail
        ));
    }
    let mut text = format!("{}.\nTried: {}.{pace}\n", results.verdict(), results.share_tried());
    for (kind, &count) in &results.outcomes {
        text += &format!("{:>12}  {kind}\n", HumanCount(count).to_string());
    }
    for kind in [Kind::Bypass, Kind::Steered] {
        let findings: Vec<_> = results.findings.iter().filter(|it| it.kind == kind).collect();
        for finding in findings.iter().take(PLACES_SHOWN) {
            let assembly: Vec<&str> = finding.places.iter().map(|it| &*it.assembly).collect();
            let (id, place) = (&finding.example, finding.title());
            text += &format!("{id}  {kind} at {place}: {}\n", assembly.join("; "));
        }
        if findings.len() > PLACES_SHOWN {
            text += &format!("and {} more lines\n", findings.len() - PLACES_SHOWN);
        }
    }
    text += &format!("The report is {}.", folder.join("report.html").display());
    Report::new(if results.failed() { Status::Rejected } else { Status::Done }, results, text)
}
