//! A bench that is clocked and watched.

use cairn_iss::pmp::{Pmp, Windows};
use cairn_iss::{End, Seen};

use super::bench::{Bench, Snapshot};
use super::signals::Signals;
use crate::Program;

// From gate_pkg and cairn_soc_pkg.
const GATE_OPEN: u64 = 0xf0;
const GATE_RUNNING: u64 = 0xcc;
const GATE_SHUT: u64 = 0x3c;
const STOP_ALERT: u64 = 3;

/// The core comes out of reset asleep.
const WAKING_CYCLES: u64 = 16;

pub(super) struct Chip<'a> {
    program: &'a Program,
    second_stage_entries: Vec<u32>,
    pub bench: Bench,
    pub signals: Signals,
    pub cycle: u64,
    pub seen: Seen,
}

pub(super) struct State {
    pub snapshot: Snapshot,
    pub cycle: u64,
    seen: Seen,
}

impl<'a> Chip<'a> {
    pub fn new(program: &'a Program, flash: &[u8], bench: Bench) -> Self {
        let (signals, second_stage_entries) =
            (Signals::find(&bench), program.second_stage_entries(flash));
        Self { program, second_stage_entries, signals, bench, cycle: 0, seen: Seen::default() }
    }

    pub fn save(&self) -> State {
        State { snapshot: self.bench.save(), cycle: self.cycle, seen: self.seen.clone() }
    }

    pub fn restore(&mut self, state: &State) {
        self.bench.restore(&state.snapshot);
        (self.cycle, self.seen) = (state.cycle, state.seen.clone());
    }

    /// The address of the instruction that leaves the execute stage in this cycle.
    pub fn issued(&self) -> Option<u32> {
        (self.bench.get(self.signals.issue) != 0).then(|| self.bench.get(self.signals.pc) as u32)
    }

    /// Watches this cycle and, unless the run has ended, goes on to the next.
    pub fn step(&mut self) -> Result<(), End> {
        self.watch()?;
        self.bench.tick(self.cycle);
        self.cycle += 1;
        Ok(())
    }

    pub fn run_to(&mut self, cycle: u64) -> Result<(), End> {
        (self.cycle..cycle).try_for_each(|_| self.step())
    }

    fn watch(&mut self) -> Result<(), End> {
        let (signals, get) = (&self.signals, |signal| self.bench.get(signal));
        let gate = get(signals.gate_state);
        let agrees = signals.gate_code_agrees;
        if matches!(gate, GATE_OPEN | GATE_RUNNING)
            && (get(agrees) != 0 || self.bench.is_forced(agrees))
        {
            let code = get(signals.gate_code);
            self.seen.expose((code >> 32) as u32..code as u32);
        }
        if get(signals.flash_fetch) != 0 {
            let address = get(signals.physical_fetch_address) as u32;
            self.seen.expose(address..address + 4);
        }
        match get(signals.stop) {
            0 if get(signals.monitor_alert) != 0 => return Err(End::Monitor),
            0 if gate == GATE_SHUT => return Err(End::GateShut),
            0 if get(signals.asleep) != 0 && self.cycle > WAKING_CYCLES => return Err(End::Hang),
            0 => {}
            STOP_ALERT => return Err(End::Alert),
            _ => return Err(End::Halted { fault: get(signals.stop_code) as u32 }),
        }
        let Some(pc) = self.issued() else { return Ok(()) };
        if self.program.word(pc).is_none() {
            let windows = Windows::of(get(signals.window) as u32);
            let (address, mapping) =
                (windows.translate(pc), || pmp_of(&self.bench, signals).mapping(windows));
            if !self.seen.goes_on_at(address, &self.second_stage_entries, mapping) {
                return Err(End::Entered { address, mapping: mapping() });
            }
        }
        if let Some(mark) = self.program.mark(pc) {
            let [a1, a2] = [11, 12].map(|number| get(signals.register(number)) as u32);
            self.seen.pass(mark, a1, a2);
        }
        Ok(())
    }
}

fn pmp_of(bench: &Bench, signals: &Signals) -> Pmp {
    let element = |signal, entry: usize| bench.element(signal, entry as u32);
    // Ibex keeps the lock bit next to the mode, where the register has a gap.
    let config = |packed: u64| (packed & 0x1f | (packed & 0x20) << 2) as u8;
    Pmp {
        config: std::array::from_fn(|entry| config(element(signals.pmp_config, entry))),
        address: std::array::from_fn(|entry| (element(signals.pmp_address, entry) >> 2) as u32),
        security: bench.get(signals.pmp_security) as u32,
    }
}
