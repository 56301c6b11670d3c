//! `cairn-sim boot`.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::PathBuf;

use cairn_base::{Error, ErrorKind, Result};
use cairn_cli::{Report, Status, warn};
use cairn_formats::{Device, Flash, Slot};
use cairn_sim::{Boot, End, Engine, Options, Phase, Rom, Signing, Symbols};
use cairn_verify::Verdict;
use clap::builder::NonEmptyStringValueParser;
use rom_sys::bindings::{kFlashBase, kSlotSizeBytes};
use serde::Serialize;

use crate::chip::ChipArguments;
use crate::firmware::{Firmware, Whereabouts};

#[derive(clap::Args)]
pub struct Arguments {
    /// A whole flash, or the image for slot A
    image_a: PathBuf,
    /// The image for slot B
    image_b: Option<PathBuf>,
    /// A device file, or a binary made by `cairn otp`
    #[arg(long)]
    device: PathBuf,
    #[arg(long, default_value = "rtl", ignore_case = true)]
    engine: Engine,
    /// The firmware's ELF file, for its symbols; may be repeated
    #[arg(long, value_name = "FIRMWARE")]
    elf: Vec<PathBuf>,
    /// Wait for GDB on this port of 127.0.0.1. With 0, a free one is chosen
    #[arg(long, value_name = "PORT")]
    gdb: Option<u16>,
    /// End the run once the console shows this text. The status is 3 if it never does
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    expect: Option<String>,
    /// Exit with 3 unless the firmware reports success
    #[arg(long, conflicts_with = "stop_at_entry")]
    strict: bool,
    /// End the run when the ROM starts the firmware
    #[arg(long)]
    stop_at_entry: bool,
    /// Use the signing build of the chip, which has no shadow core here
    #[arg(long, value_name = "ENGINE", ignore_case = true, num_args = 0..=1)]
    #[arg(require_equals = true, default_missing_value = "masked")]
    signing: Option<Signing>,
    #[command(flatten)]
    chip: ChipArguments,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    engine: Engine,
    cycles: u64,
    phases: &'a [Phase],
    console: Cow<'a, str>,
    owner: Option<Owner>,
    firmware: Option<Firmware>,
    expected: Option<bool>,
    layer2: bool,
}

/// What a second stage did, once it has decided.
#[derive(Clone, Copy, Serialize)]
struct Owner {
    booted: bool,
    slot: Option<Slot>,
    /// From reset to the owner's entry point, or to shutdown.
    cycles: u64,
}

impl Owner {
    fn of(boot: &Boot, flash: &Flash) -> Option<Self> {
        cairn_model::second_stage_settings(flash.slot(boot.verdict.slot?))?;
        match (boot.second_entry, boot.run.end) {
            (Some((cycles, address)), _) => {
                let slot = Slot::BOTH[usize::from(address >= kFlashBase + kSlotSizeBytes)];
                Some(Self { booted: true, slot: Some(slot), cycles })
            }
            (None, End::Halted { .. }) => {
                Some(Self { booted: false, slot: None, cycles: boot.run.total_cycles })
            }
            _ => None,
        }
    }
}

impl Arguments {
    fn options(&self) -> Result<Options> {
        let mut options = self.chip.options()?;
        if self.engine == Engine::Iss && options.flash_wait_states != 0 {
            let message =
                "the iss has no timing, so --flash-wait would do nothing\nUse --engine rtl.";
            return Err(Error::of(ErrorKind::Usage, message));
        }
        (options.engine, options.stop_at_entry) = (self.engine, self.stop_at_entry);
        options.signing = self.signing;
        // With --strict the firmware must go on to its end.
        options.stop_at_text = self.expect.clone().filter(|_| !self.strict).map(String::into_bytes);
        options.symbols = options.rom.clone().unwrap_or_else(Rom::shipped).symbols().clone();
        for path in &self.elf {
            let symbols = Symbols::load(path)?;
            if symbols.is_empty() {
                warn(&format!(
                    "{} has no symbols\nGive it as it was before `strip`.",
                    path.display()
                ));
            }
            options.symbols.add(symbols);
        }
        Ok(options)
    }

    fn simulate(
        &self,
        flash: &Flash,
        device: &Device,
        device_files: &[PathBuf],
        options: &Options,
        screen: &mut dyn Write,
    ) -> Result<Boot> {
        let inputs = [&self.image_a].into_iter().chain(&self.image_b).chain(device_files);
        let inputs: Vec<_> = inputs.chain(&self.elf).map(PathBuf::as_path).collect();
        let debugger = self.gdb.map(wait_for_gdb).transpose()?;
        let is_interactive = io::stdin().is_terminal();
        self.chip.watch(&inputs, &options.symbols, screen, |mut watch| {
            watch.progress = watch.progress.filter(|_| debugger.is_none());
            watch.input = Some(Box::new(io::stdin()));
            watch.input_is_typed = is_interactive;
            watch.debugger = debugger;
            cairn_sim::boot_watched(flash.bytes(), device.otp(), options, watch)
        })
    }

    fn refusal(&self, verdict: &Verdict) -> String {
        let images = [&self.image_a].into_iter().chain(&self.image_b);
        let images: Vec<_> = images.map(|path| path.display().to_string()).collect();
        let fault = verdict.fault.map(|fault| format!(" (fault {fault:08x})")).unwrap_or_default();
        let (images, device) = (images.join(" and "), self.device.display());
        format!("{images} did not boot on {device}{fault}\n{}", verdict.reason)
    }

    /// A failure's first line is about the failure.
    fn judge(
        &self,
        verdict: &Verdict,
        firmware: &Firmware,
        expected: Option<bool>,
    ) -> (Status, String) {
        let has_failed = match firmware.status {
            Some(status) => status != 0 && (self.strict || expected != Some(true)),
            None => self.strict,
        };
        let (booted, ran) = (&verdict.reason, firmware.text());
        match (&self.expect, expected) {
            (Some(text), Some(false)) => (
                Status::FirmwareFailed,
                format!("The console never showed {text:?}.\n{ran}\n{booted}"),
            ),
            _ if has_failed => (Status::FirmwareFailed, format!("{ran}\n{booted}")),
            _ if firmware.place.is_some() => (Status::Done, format!("{ran}\n{booted}")),
            _ => (Status::Done, format!("{booted}\n{ran}")),
        }
    }
}

pub fn run(arguments: &Arguments, json: bool) -> Result<Report> {
    let flash = Flash::load(&arguments.image_a, arguments.image_b.as_deref())?;
    let (device, device_files) = Device::load_with_files(&arguments.device)?;
    let options = arguments.options()?;
    let mut screen: Box<dyn Write> =
        if json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let boot = arguments.simulate(&flash, &device, &device_files, &options, &mut screen)?;
    if !json {
        // A reader that has gone away does not change the verdict.
        let _ = write_table(&mut screen, &boot, options.engine);
    }

    let owner = Owner::of(&boot, &flash);
    let mut verdict = match (owner, boot.run.end) {
        (Some(Owner { booted: false, .. }), End::Halted { fault, .. }) => Verdict::refused(fault),
        _ => boot.verdict.clone(),
    };
    if options.rom.is_none() {
        explain(&mut verdict, owner, &flash, &device);
    }
    let console = String::from_utf8_lossy(&boot.run.console);
    let expected = arguments.expect.as_ref().map(|text| console.contains(text));
    let firmware = verdict.booted.then(|| Firmware::of(&boot, &options.symbols));
    let (status, text) = match (&firmware, boot.run.end) {
        (Some(firmware), _) => arguments.judge(&verdict, firmware, expected),
        (None, _) if expected == Some(true) && !arguments.strict => {
            (Status::Done, format!("The console showed the text.\n{}", verdict.reason))
        }
        (None, end)
            if verdict.fault.is_none()
                || end.trap_cause().is_some() && boot.run.exception.is_some() =>
        {
            let place = Whereabouts::of(&boot, &options.symbols);
            (Status::Rejected, format!("{}\n{}", arguments.refusal(&verdict), place.text))
        }
        (None, _) => (Status::Rejected, arguments.refusal(&verdict)),
    };
    let json = Json {
        verdict: &verdict,
        engine: options.engine,
        cycles: boot.cycles,
        phases: &boot.run.phases,
        console,
        owner,
        firmware,
        expected,
        layer2: options.rom.as_ref().is_none_or(Rom::uses_layer2),
    };
    Ok(Report::new(status, json, text))
}

/// Only on loopback, since whoever connects can do all that the core can.
fn wait_for_gdb(port: u16) -> Result<TcpStream> {
    let accept = || {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        writeln!(io::stderr(), "Waiting for GDB: target remote {}", listener.local_addr()?)?;
        listener.accept().map(|(connection, _)| connection)
    };
    accept().map_err(|error: io::Error| {
        Error::of(ErrorKind::Io, format!("cannot wait for GDB on port {port}: {error}"))
    })
}

/// The chip gives only a code. Where the host's run of the same code agrees, it can say why.
fn explain(verdict: &mut Verdict, owner: Option<Owner>, flash: &Flash, device: &Device) {
    let host = cairn_verify::examine(flash, device);
    let owners_agree = host.owner.map(|it| it.verdict.slot) == owner.map(|it| it.slot);
    if (host.verdict.slot, host.verdict.fault) == (verdict.slot, verdict.fault) && owners_agree {
        verdict.reason = host.verdict.reason;
    } else if device.chip().is_earl_grey() && owner.is_none() {
        warn(&format!(
            "this simulates Cairn, and an Earl Grey would decide otherwise\n{}",
            host.verdict.reason
        ));
    }
}

fn write_table(screen: &mut dyn Write, boot: &Boot, engine: Engine) -> io::Result<()> {
    match boot.run.console.last() {
        None => {}
        Some(b'\n') => writeln!(screen)?,
        Some(_) => writeln!(screen, "\n")?,
    }
    if engine != Engine::Rtl {
        return Ok(());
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
