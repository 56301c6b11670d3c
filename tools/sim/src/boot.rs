//! A boot, and its verdict. That comes from the gate and the control block, never from the console.

use cairn_base::Result;
use cairn_formats::Slot;
use cairn_verify::Verdict;
use rom_sys::bindings::{kFlashBase, kSlotSizeBytes};

use crate::Memories;
use crate::simulation::simulate;
use crate::{End, Options, Rom, Run, Watch};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Boot {
    pub verdict: Verdict,
    /// From reset to the first fetch from flash, or to shutdown.
    pub cycles: u64,
    /// The physical address of the first fetch from flash.
    pub entry: Option<u32>,
    /// If the first stage armed the gate again: the cycle and the physical address at which the
    /// next one started.
    pub second_entry: Option<(u64, u32)>,
    pub run: Run,
}

/// Boots a chip. Past the given bytes, flash is erased and OTP is blank.
pub fn boot(flash: &[u8], otp: &[u8], options: &Options) -> Result<Boot> {
    boot_watched(flash, otp, options, Watch::default())
}

pub fn boot_watched(flash: &[u8], otp: &[u8], options: &Options, watch: Watch) -> Result<Boot> {
    let rom = options.rom.clone().unwrap_or_else(Rom::shipped);
    let (run, entries) = simulate(&Memories::new(&rom, flash, otp)?, options, watch)?;
    let cycles = run.phases.iter().map(|phase| phase.cycles).sum();
    let (entry, second_entry) = (entries.first().map(|&(_, it)| it), entries.get(1).copied());
    Ok(Boot { verdict: verdict(entry, run.end), cycles, entry, second_entry, run })
}

fn verdict(entry: Option<u32>, end: End) -> Verdict {
    match (entry, end) {
        (Some(address), _) if address < kFlashBase + kSlotSizeBytes => Verdict::booted(Slot::A),
        (Some(_), _) => Verdict::booted(Slot::B),
        (None, End::Halted { fault, .. }) => Verdict::refused(fault),
        (None, _) => {
            // Neither booted nor refused: there is no fault to give.
            let mut verdict = Verdict::refused(0);
            verdict.fault = None;
            verdict.reason = format!("No image was started: the ROM {end}.");
            verdict
        }
    }
}
