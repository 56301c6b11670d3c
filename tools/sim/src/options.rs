//! How to simulate, and where to send what happens on the way.

use std::io::Write;
use std::path::Path;

use rom_sys::bindings::kSlotSizeBytes;

use crate::Rom;

#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// Whether Ibex has its shadow core. True by default.
    pub lockstep: bool,
    pub flash_wait_states: u8,
    /// Ends the run at the first fetch from flash.
    pub stop_at_entry: bool,
    /// In place of the shipped ROM, or of the harness.
    pub rom: Option<Rom>,
    /// By default, more than the slowest boot takes with these wait states.
    pub max_cycles: Option<u64>,
    /// Fills [`crate::Run::accesses`].
    pub record_accesses: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lockstep: true,
            flash_wait_states: 0,
            stop_at_entry: false,
            rom: None,
            max_cycles: None,
            record_accesses: false,
        }
    }
}

impl Options {
    /// The slowest boot hashes both slots four times: twice for each signature.
    pub(crate) fn cycle_limit(&self) -> u64 {
        const BLOCKS: u64 = 2 * 4 * kSlotSizeBytes as u64 / 64;
        const EVERYTHING_ELSE: u64 = 2_000_000;
        let cycles_per_block = 66 + 17 * u64::from(self.flash_wait_states);
        self.max_cycles.unwrap_or(BLOCKS * cycles_per_block + EVERYTHING_ELSE)
    }
}

/// Outputs that are written while the chip runs.
#[derive(Default)]
#[non_exhaustive]
pub struct Watch<'a> {
    /// Gets each byte as it leaves the UART. A failure to write does not end the run.
    pub console: Option<&'a mut dyn Write>,
    /// Gets a line for each instruction.
    pub trace: Option<&'a mut dyn Write>,
    /// An FST file to create.
    pub waveform: Option<&'a Path>,
}
