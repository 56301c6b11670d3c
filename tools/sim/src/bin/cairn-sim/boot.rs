//! `cairn-sim boot`.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use cairn_base::Result;
use cairn_cli::{Report, Status, warn};
use cairn_formats::{Device, Flash};
use cairn_sim::{Boot, End, Phase};
use cairn_verify::Verdict;
use serde::Serialize;

use crate::chip::ChipArguments;

#[derive(clap::Args)]
pub struct Arguments {
    /// A whole flash, or the image for slot A
    image_a: PathBuf,
    /// The image for slot B
    image_b: Option<PathBuf>,
    /// A device file, or a binary made by `cairn otp`
    #[arg(long)]
    device: PathBuf,
    /// End the run when the ROM starts the firmware
    #[arg(long)]
    stop_at_entry: bool,
    #[command(flatten)]
    chip: ChipArguments,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    cycles: u64,
    phases: &'a [Phase],
    console: Cow<'a, str>,
    firmware: Option<Firmware>,
    layer2: bool,
}

#[derive(Serialize)]
struct Firmware {
    outcome: &'static str,
    status: Option<u32>,
    cycles: u64,
    reason: String,
}

impl Firmware {
    fn of(boot: &Boot) -> Self {
        let end = boot.run.end;
        let (outcome, status) = match end {
            End::StoppedAtEntry => ("not_run", None),
            End::Exited { status } => ("exited", Some(status)),
            End::Halted { .. } if end.trap_cause().is_some() => ("trapped", None),
            End::Spinning { .. } | End::Asleep { .. } => ("hung", None),
            End::CycleLimit => ("cycle_limit", None),
            End::Alert => ("alert", None),
            _ => ("halted", None),
        };
        let cycles = boot.run.total_cycles - boot.cycles;
        Self { outcome, status, cycles, reason: format!("The firmware {end}.") }
    }
}

pub fn run(arguments: &Arguments, json: bool) -> Result<Report> {
    let Arguments { image_a, image_b, device: device_path, stop_at_entry, chip } = arguments;
    let flash = Flash::load(image_a, image_b.as_deref())?;
    let (device, device_files) = Device::load_with_files(device_path)?;
    let mut options = chip.options()?;
    options.stop_at_entry = *stop_at_entry;

    let mut screen: Box<dyn Write> =
        if json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let inputs = [image_a].into_iter().chain(image_b).chain(&device_files);
    let inputs: Vec<_> = inputs.map(PathBuf::as_path).collect();
    let mut boot = chip.watch(&inputs, &mut screen, |watch| {
        cairn_sim::boot_watched(flash.bytes(), device.otp(), &options, watch)
    })?;
    if !json {
        // A reader that has gone away does not change the verdict.
        let _ = write_table(&mut screen, &boot);
    }
    if options.rom.is_none() {
        explain(&mut boot.verdict, &flash, &device);
    }

    let verdict = &boot.verdict;
    let firmware = verdict.booted.then(|| Firmware::of(&boot));
    let (status, text) = match &firmware {
        Some(Firmware { status, reason, .. }) => {
            let failed = status.is_some_and(|status| status != 0);
            let status = if failed { Status::FirmwareFailed } else { Status::Done };
            (status, format!("{}\n{reason}", verdict.reason))
        }
        None => {
            let images =
                [image_a].into_iter().chain(image_b).map(|path| path.display().to_string());
            let images = images.collect::<Vec<_>>().join(" and ");
            let fault =
                verdict.fault.map(|fault| format!(" (fault {fault:08x})")).unwrap_or_default();
            let device = device_path.display();
            (
                Status::Rejected,
                format!("{images} did not boot on {device}{fault}\n{}", verdict.reason),
            )
        }
    };
    let console = String::from_utf8_lossy(&boot.run.console);
    let layer2 = options.rom.as_ref().is_none_or(cairn_sim::Rom::uses_layer2);
    let json =
        Json { verdict, cycles: boot.cycles, phases: &boot.run.phases, console, firmware, layer2 };
    Ok(Report::new(status, json, text))
}

/// The chip gives only a code. Where the host's run of the same ROM agrees, it can say why.
fn explain(verdict: &mut Verdict, flash: &Flash, device: &Device) {
    let host = cairn_verify::verify(flash, device);
    if (host.slot, host.fault) == (verdict.slot, verdict.fault) {
        verdict.reason = host.reason;
    } else if device.chip().is_earl_grey() {
        warn(&format!(
            "this simulates Cairn, and an Earl Grey would decide otherwise\n{}",
            host.reason
        ));
    }
}

fn write_table(screen: &mut dyn Write, boot: &Boot) -> io::Result<()> {
    match boot.run.console.last() {
        None => {}
        Some(b'\n') => writeln!(screen)?,
        Some(_) => writeln!(screen, "\n")?,
    }
    writeln!(screen, "{:<12}{:>10}{:>12}{:>14}", "phase", "cycles", "hash busy", "bignum busy")?;
    let mut total = [0; 3];
    let mut row = |name: &str, [cycles, hash, bignum]: [u64; 3]| {
        writeln!(screen, "{name:<12}{cycles:>10}{hash:>12}{bignum:>14}")
    };
    for phase in &boot.run.phases {
        let counts = [phase.cycles, phase.hash_busy, phase.bignum_busy];
        row(phase.name, counts)?;
        total = std::array::from_fn(|column| total[column] + counts[column]);
    }
    row("total", total)?;
    writeln!(screen)
}
