//! One chip from reset until it stops, or until it is plain that it never will.

use cairn_base::{Error, Result, interrupt};
use cairn_iss::csr::{MCAUSE, MEPC, MTVAL};
use rom_sys::bindings::*;

use crate::log::Log;
use crate::simulator::{Hold, Pause, Simulator};
use crate::{End, Exception, Memories, Place, Progress, Run};

const RA: u8 = 1;
const SP: u8 = 2;

pub(crate) struct Session<'a> {
    pub simulator: Box<dyn Simulator + 'a>,
    pub memories: &'a Memories<'a>,
    pub log: Log<'a>,
    /// Cycles between two looks at the outside.
    pub slice: u64,
    pub limit: u64,
    /// Whether the limit is lifted while the console's input is open.
    pub waits_for_user: bool,
    pub progress: Option<&'a mut dyn FnMut(Progress)>,
}

impl Session<'_> {
    /// Runs for a short while.
    pub fn advance(&mut self, hold: Hold) -> Result<Pause> {
        if interrupt::is_pending() {
            return Err(Error::new("the run was interrupted"));
        }
        let cycle = self.simulator.cycle();
        if self.waits_for_user && self.log.input.is_open() {
            self.limit = self.limit.max(cycle.saturating_add(self.slice));
        }
        if cycle >= self.limit {
            return Ok(Pause::Ended(End::CycleLimit));
        }
        let until = self.limit.min(cycle.saturating_add(self.slice));
        let pause = self.simulator.run(until, hold, &mut self.log)?;
        if pause == Pause::Exception && self.log.run.exception.is_none() {
            let (cause, pc) = (self.simulator.csr(MCAUSE), self.simulator.csr(MEPC));
            self.log.run.exception = Some(Exception { cause, place: self.place(pc) });
        }
        if let Some(progress) = self.progress.as_mut().filter(|_| pause == Pause::Time) {
            let (cycles, pc) = (self.simulator.cycle(), self.simulator.last_pc());
            progress(Progress { cycles, pc, console_bytes: self.log.run.console.len() });
        }
        Ok(pause)
    }

    pub fn run_to_the_end(&mut self) -> Result<End> {
        loop {
            if let Pause::Ended(end) = self.advance(Hold::Never)? {
                return Ok(end);
            }
        }
    }

    fn place(&mut self, pc: u32) -> Place {
        let it = &mut self.simulator;
        Place { pc, mtval: it.csr(MTVAL), ra: it.register(RA), sp: it.register(SP) }
    }

    /// A word of a memory, as the core would address it. No device is read, since that can change it.
    pub fn word(&mut self, address: u32) -> Option<u32> {
        let physical = self.simulator.physical(address);
        let is_in = |base: u32, bytes: u32| physical.wrapping_sub(base) < bytes;
        if is_in(kSramBase, kSramSizeBytes) {
            return Some(self.simulator.sram_word(physical));
        }
        let fixed =
            [(kRomBase, kRomSizeBytes), (kFlashBase, kFlashSizeBytes), (kOtpBase, kOtpSizeBytes)];
        fixed.iter().any(|&(base, bytes)| is_in(base, bytes)).then(|| self.memories.word(physical))
    }

    /// The run, and the cycle and the physical address at which each stage started.
    pub fn finish(mut self, end: End) -> (Run, Vec<(u64, u32)>) {
        self.log.run.place = self.place(self.simulator.last_pc());
        (self.log.run.end, self.log.run.total_cycles) = (end, self.simulator.cycle());
        // Firmware that was to be stopped must not add to what the UART holds.
        if !matches!(end, End::StoppedAtEntry | End::ShowedText | End::Killed) {
            self.simulator.finish(self.limit, &mut self.log);
        }
        (self.log.run, self.log.entries)
    }
}
