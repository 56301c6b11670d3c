//! `cairn-sim bench`.

mod measure;
mod plots;
mod tables;

use std::path::PathBuf;

use cairn_base::Result;
use cairn_cli::{Report, Status};
use cairn_formats::user_files;
use cairn_sim::Options;
use slh_dsa::ParameterSet;

use crate::set::parse_set;
use measure::{Bench, Results};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Verification with each SLH-DSA set
    Sets,
    /// Boot time against image size and flash wait states
    Boot,
    /// One verification four ways, from all in software to the whole queue
    Movement,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Measure only this; may be repeated [default: all]
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    part: Vec<Part>,
    /// Measure only this set, such as slh-dsa-shake-128s; may be repeated [default: all 20]
    #[arg(long, value_name = "ALG", value_parser = parse_set, value_delimiter = ',')]
    set: Vec<ParameterSet>,
    /// How many signatures each mean is over, up to 1000
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=1000))]
    signatures: u16,
    /// Boot this many KiB of firmware, up to 500; may be repeated
    #[arg(long, value_name = "KIB", value_delimiter = ',', default_value = "4,16,64,128,256,500")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=500))]
    size: Vec<u16>,
    /// Boot with this many wait states for each word of flash; may be repeated
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "0,2,4,8")]
    flash_wait: Vec<u8>,
    /// Use the Ibex that has no shadow core: the same cycles, sooner
    #[arg(long)]
    no_lockstep: bool,
    /// Write the plots here, as SVG
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

fn in_order<T: Ord + Clone>(values: &[T]) -> Vec<T> {
    values.iter().cloned().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub fn run(arguments: &Arguments) -> Result<Report> {
    // A folder that cannot be made should not cost the whole run.
    if let Some(folder) = &arguments.output {
        user_files::write_folder(folder, &[] as &[(&str, _)], &[])?;
    }
    let mut options = Options::default();
    options.lockstep = !arguments.no_lockstep;
    let mut results = Results { lockstep: options.lockstep, ..Default::default() };
    let bench = Bench::new(options);

    // Naming a set asks for the sets.
    let is_all = arguments.part.is_empty() && arguments.set.is_empty();
    let wants = |part| is_all || arguments.part.contains(&part);
    if wants(Part::Sets) || !arguments.set.is_empty() {
        let mut sets = ParameterSet::ALL.to_vec();
        sets.retain(|set| arguments.set.is_empty() || arguments.set.contains(set));
        results.sets = bench.sets(&sets, arguments.signatures)?;
    }
    if wants(Part::Boot) {
        results.boot = bench.boots(&in_order(&arguments.size), &in_order(&arguments.flash_wait))?;
    }
    if wants(Part::Movement) {
        results.movement = bench.ways()?;
    }

    if let Some(folder) = &arguments.output {
        user_files::write_folder(folder, &plots::draw(&results)?, &[])?;
    }
    Ok(Report::new(Status::Done, &results, tables::text(&results)))
}
