//! The flags that `boot` and `sigverify` share.

use std::io::Write;
use std::path::{Path, PathBuf};

use cairn_base::Result;
use cairn_sim::{Options, Recordings, Rom, Symbols, Watch};

use cairn_cli::warn;

use crate::progress;

#[derive(clap::Args)]
pub struct ChipArguments {
    /// Run this ROM in place of the built-in one
    #[arg(long, value_name = "ELF")]
    rom: Option<PathBuf>,
    /// Wait states for each word read from flash, up to 255
    #[arg(long, value_name = "N", default_value_t = 0)]
    flash_wait: u8,
    /// Use the Ibex that has no shadow core
    #[arg(long)]
    no_lockstep: bool,
    /// End the run after this many cycles [default: more than the slowest boot takes]
    #[arg(long, value_name = "N")]
    max_cycles: Option<u64>,
    /// Write a waveform, in FST format
    #[arg(long, value_name = "FILE")]
    waveform: Option<PathBuf>,
    /// Write a line for each instruction, with its symbol
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl ChipArguments {
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.rom = self.rom.as_deref().map(Rom::load).transpose()?;
        if options.rom.as_ref().is_some_and(|rom| !rom.uses_layer2()) {
            warn(Rom::WITHOUT_LAYER2);
        }
        options.flash_wait_states = self.flash_wait;
        options.lockstep = !self.no_lockstep;
        options.max_cycles = self.max_cycles;
        Ok(options)
    }

    /// Runs `simulate`. The files that were asked for appear if it succeeds, or after Ctrl-C.
    pub fn watch<T>(
        &self,
        inputs: &[&Path],
        symbols: &Symbols,
        console: &mut dyn Write,
        simulate: impl FnOnce(Watch) -> Result<T>,
    ) -> Result<T> {
        let inputs = [inputs, self.rom.as_deref().as_slice()].concat();
        let recordings = Recordings::new(self.trace.as_deref(), self.waveform.as_deref(), &inputs)?;
        recordings.record(|trace, waveform| {
            let mut report_progress = progress::reporter(symbols);
            let mut watch = Watch::default();
            watch.progress = Some(&mut report_progress);
            watch.console = Some(console);
            watch.waveform = waveform;
            watch.trace = trace.map(|lines| lines as &mut dyn Write);
            simulate(watch)
        })
    }
}
