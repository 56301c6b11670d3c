//! How to simulate, and where to send what happens on the way.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use rom_sys::bindings::kSlotSizeBytes;

use cairn_memories::{Rom, Symbols};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The Verilated SoC, cycle by cycle
    #[default]
    Rtl,
    /// The instruction simulator over the device model: far quicker, with no timing
    Iss,
}

/// Which signing engine a chip has. Both have all three cores, and neither masks SHA-2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Signing {
    /// Keccak and its keys are in three shares
    #[default]
    Masked,
    Unmasked,
}

#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    pub engine: Engine,
    /// Whether Ibex has its shadow core. True by default.
    pub lockstep: bool,
    /// The signing build of the chip, which is RTL only and has no shadow core.
    pub signing: Option<Signing>,
    /// Whether the signing engine runs alone while the core waits for it. The cycles are the same
    /// and come sooner, but the timer, the UART and a waveform do not see them.
    pub fast_forward: bool,
    pub flash_wait_states: u8,
    /// Ends the run at the first fetch from flash.
    pub stop_at_entry: bool,
    /// Ends the run once the console has shown this.
    pub stop_at_text: Option<Vec<u8>>,
    /// The firmware's, for the trace.
    pub symbols: Symbols,
    /// In place of the shipped ROM, or of the harness.
    pub rom: Option<Rom>,
    /// By default, more than the slowest boot takes with these wait states.
    pub max_cycles: Option<u64>,
    /// Fills [`crate::Run::accesses`]. The `iss` gives only those that a device took.
    pub record_accesses: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Rtl,
            lockstep: true,
            signing: None,
            fast_forward: false,
            flash_wait_states: 0,
            stop_at_entry: false,
            stop_at_text: None,
            symbols: Symbols::default(),
            rom: None,
            max_cycles: None,
            record_accesses: false,
        }
    }
}

impl Options {
    /// The slowest boot hashes both slots four times: twice for each signature. The slowest
    /// signature is SHA2-192s, computed twice, after its key has been made.
    pub fn cycle_limit(&self) -> u64 {
        const BLOCKS: u64 = 2 * 4 * kSlotSizeBytes as u64 / 64;
        const EVERYTHING_ELSE: u64 = 2_000_000;
        let cycles_per_block = 66 + 17 * u64::from(self.flash_wait_states);
        let signing = if self.signing.is_some() { 700_000_000 } else { 0 };
        self.max_cycles.unwrap_or(BLOCKS * cycles_per_block + EVERYTHING_ELSE + signing)
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    pub cycles: u64,
    pub pc: u32,
    pub console_bytes: usize,
}

/// What is connected to the chip while it runs.
#[derive(Default)]
#[non_exhaustive]
pub struct Watch<'a> {
    /// Gets each byte as it leaves the UART. A failure to write does not end the run.
    pub console: Option<&'a mut dyn Write>,
    /// Gets a line for each instruction.
    pub trace: Option<&'a mut dyn Write>,
    /// An FST file to create.
    pub waveform: Option<&'a Path>,
    /// Is sent to the UART, once its receiver is on and as it has room.
    pub input: Option<Box<dyn Read + Send>>,
    /// Whether a person gives the input. There is then no default limit while it is read.
    pub input_is_typed: bool,
    /// GDB is at its other end. There is then no default limit.
    pub debugger: Option<TcpStream>,
    /// Is called many times a second.
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
}
