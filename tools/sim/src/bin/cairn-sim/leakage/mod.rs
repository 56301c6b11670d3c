//! `cairn-sim leakage`.

mod plot;

use std::path::PathBuf;

use cairn_base::{ErrorKind, OfKind, Result};
use cairn_cli::{Report, Status};
use cairn_formats::user_files;
use cairn_sign_bench::leakage::{Core, Outcome, Test};
use clap::value_parser;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// A control: test the engine that has no masking
    #[arg(long)]
    unmasked: bool,
    /// A control: test the masked engine with its randomness held at zero
    #[arg(long, conflicts_with = "unmasked")]
    no_randomness: bool,
    /// Fix PK.seed, so that the whole chain is tested, and stop short of its public end
    #[arg(long)]
    fixed_pk_seed: bool,
    /// How many traces, in both groups together: from 100 to 100 million
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(100..=100_000_000))]
    traces: u64,
    /// It gives the secrets and the engine's randomness; the same one gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also write the first N traces to traces.bin, up to 5000, for another tool
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=5000))]
    keep_traces: Option<u64>,
    /// The folder for leakage.svg, leakage.json and t.bin
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Json<'a> {
    core: &'static str,
    traces: u64,
    seed: u64,
    cycles: usize,
    samples: usize,
    max_t: f64,
    threshold: f64,
    leaks: bool,
    /// Where `max_t` is.
    cycle: usize,
    probe: &'a str,
}

#[derive(Serialize)]
struct Stored<'a> {
    #[serde(flatten)]
    result: &'a Json<'a>,
    probes: &'a [String],
}

pub fn run(arguments: &Arguments) -> Result<Report> {
    let &Arguments { traces, seed, ref output, .. } = arguments;
    // A folder that cannot be made should not cost the whole run.
    user_files::make_folder(output)?;
    let (core, name, title) = match (arguments.unmasked, arguments.no_randomness) {
        (true, _) => (Core::Unmasked, "unmasked", "The unmasked engine"),
        (_, true) => (Core::NoRandomness, "no-randomness", "The masked engine with no randomness"),
        _ => (Core::Masked, "masked", "The masked engine"),
    };
    let (test, bar) =
        (Test { core, seed, fixes_pk_seed: arguments.fixed_pk_seed }, ProgressBar::new(traces));
    let outcome = test.run(traces, || bar.inc(1));
    bar.finish_and_clear();

    let Outcome { probes, t, threshold } = &outcome;
    let largest = t.iter().map(|t| t.abs()).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    let (sample, max_t) = largest.unwrap_or_default();
    let (cycle, probe) = (sample / probes.len(), &probes[sample % probes.len()]);
    let (threshold, leaks, samples) = (*threshold, max_t > *threshold, t.len());
    let json = Json {
        core: name,
        traces,
        seed,
        cycles: test.cycles(),
        samples,
        max_t,
        threshold,
        leaks,
        cycle,
        probe,
    };

    let stored =
        serde_json::to_vec_pretty(&Stored { result: &json, probes }).of_kind(ErrorKind::Io)?;
    let mut files = vec![
        ("leakage.svg", plot::draw(&outcome, &format!("{title}: {traces} simulated traces"))?),
        ("leakage.json", stored),
        ("t.bin", bytemuck::cast_slice(t).to_vec()),
    ];
    if let Some(kept) = arguments.keep_traces {
        let kept: Vec<_> =
            (0..kept.min(traces)).into_par_iter().flat_map_iter(|it| test.trace(it)).collect();
        files.push(("traces.bin", bytemuck::cast_slice(&kept).to_vec()));
    }
    user_files::update_folder(output, &files, &["traces.bin"], &[])?;

    let (status, verdict) = match leaks {
        true => (Status::Rejected, "leaks"),
        false => (Status::Done, "shows no first-order leak"),
    };
    let text = format!(
        "{title} {verdict} in {traces} traces: the largest |t| is {max_t:.2}, and the threshold {threshold:.2}.\n\
         That is in cycle {cycle}, at {probe}. The plot is {}.\n\
         The traces are simulated from the RTL's flip-flops, and are no measurement of silicon.",
        output.join("leakage.svg").display()
    );
    Ok(Report::new(status, json, text))
}
