//! The run with no fault: when each instruction and each fetch happens, and snapshots on the way.

use cairn_base::{Error, Result};
use cairn_iss::{Ending, Steps};

use super::chip::{Chip, State};
use super::signals::{Port, REQUEST_VALID_BIT, REQUEST_WRITE_BIT, RESPONSE_VALID_BIT};

/// Two slots of the largest pure image take half of this.
const MAX_CYCLES: u64 = 10_000_000;

/// Each is about 1.3 MB.
const MAX_SNAPSHOTS: usize = 96;

#[derive(Clone, Copy)]
pub(super) struct Fetch {
    /// Physical.
    address: u32,
    pub granted: u64,
    pub answered: u64,
}

pub(super) struct Recording {
    /// For each step, its cycle.
    pub issues: Vec<u64>,
    fetches: Vec<Fetch>,
    /// The cycles in which the data bus holds a request of the core's.
    data_waits: Vec<u64>,
    pub engine_grants: Vec<u64>,
    /// The cycle of each of the image controller's accesses, and whether it is a write.
    pub image_grants: Vec<(u64, bool)>,
    /// Evenly spaced, from reset.
    pub states: Vec<State>,
    pub ending: Ending,
    pub cycles: u64,
}

impl Recording {
    pub fn new(chip: &mut Chip, steps: &Steps) -> Result<Self> {
        let (mut issues, mut fetches, mut engine_grants) = (Vec::new(), Vec::new(), Vec::new());
        let (mut image_grants, mut data_waits) = (Vec::new(), Vec::new());
        let (mut states, mut spacing) = (Vec::<State>::new(), 256);
        let end = loop {
            if states.len() == MAX_SNAPSHOTS {
                spacing *= 2;
                states.retain(|state| state.cycle.is_multiple_of(spacing));
            }
            if chip.cycle.is_multiple_of(spacing) {
                states.push(chip.save());
            }
            let (signals, get) = (&chip.signals, |signal| chip.bench.get(signal));
            let Port { request, grant, response } = signals.fetch_port;
            if let Some(Fetch { answered: answered @ u64::MAX, .. }) = fetches.last_mut()
                && chip.bench.bit(response, RESPONSE_VALID_BIT)
            {
                *answered = chip.cycle;
            }
            if get(grant) != 0 && chip.bench.bit(request, REQUEST_VALID_BIT) {
                let address = get(signals.fetch_address) as u32;
                fetches.push(Fetch { address, granted: chip.cycle, answered: u64::MAX });
            }
            if get(signals.data_port.grant) == 0 {
                data_waits.push(chip.cycle);
            }
            if get(signals.engine_granted) >> 32 != 0 {
                engine_grants.push(chip.cycle);
            }
            if get(signals.image_port.grant) != 0 {
                image_grants.push((
                    chip.cycle,
                    chip.bench.bit(signals.image_port.request, REQUEST_WRITE_BIT),
                ));
            }
            if chip
                .issued()
                .is_some_and(|pc| steps.get(issues.len()).is_some_and(|step| step.pc == pc))
            {
                issues.push(chip.cycle);
            }
            match chip.step() {
                Ok(()) if chip.cycle < MAX_CYCLES => {}
                Ok(()) => break cairn_iss::End::Hang,
                Err(end) => break end,
            }
        };
        if let Some(step) = steps.get(issues.len()) {
            return Err(Error::new(format!(
                "with no fault, the RTL does not reach instruction {} at {:#x}, as the iss does",
                issues.len(),
                step.pc
            )));
        }
        let ending = Ending { end, seen: chip.seen.clone() };
        Ok(Self {
            issues,
            fetches,
            data_waits,
            engine_grants,
            image_grants,
            states,
            ending,
            cycles: chip.cycle,
        })
    }

    /// The cycle in which the core's load or store is answered.
    pub fn data_answer(&self, granted: u64) -> u64 {
        let later = &self.data_waits[self.data_waits.partition_point(|&cycle| cycle <= granted)..];
        let waits = later.iter().zip(granted + 1..).take_while(|&(&wait, cycle)| wait == cycle);
        granted + 1 + waits.count() as u64
    }

    /// The fetch of a word that this step runs. Its answer takes a cycle to reach the execute stage.
    pub fn fetch_of(&self, step: usize, address: u32) -> Fetch {
        let earlier = self.fetches.partition_point(|fetch| fetch.answered < self.issues[step]);
        let fetch = self.fetches[..earlier].iter().rfind(|fetch| fetch.address == address);
        *fetch.expect("an instruction is fetched before it runs")
    }
}
