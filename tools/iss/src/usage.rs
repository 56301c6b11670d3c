//! When the run with no fault uses each register and stored word.

use std::collections::BTreeMap;

use crate::processor::Damage;

/// The steps at which something is used, in order, and whether each only overwrites it.
#[derive(Default)]
pub(crate) struct Uses(Vec<(u64, bool)>);

impl Uses {
    pub fn add(&mut self, step: usize, overwrites: bool) {
        self.0.push((step as u64, overwrites));
    }

    fn next(&self, from: u64) -> Option<(u64, bool)> {
        self.0.get(self.0.partition_point(|&(step, _)| step < from)).copied()
    }

    pub fn next_read(&self, from: u64) -> u64 {
        self.next(from).filter(|&(_, overwrites)| !overwrites).map_or(u64::MAX, |(step, _)| step)
    }

    pub fn is_unused(&self, from: u64, to: u64) -> bool {
        self.next(from).is_none_or(|(step, _)| step >= to)
    }
}

/// Of the run with no fault.
#[derive(Default)]
pub(crate) struct Usage {
    pub registers: [Uses; 32],
    pub sram: BTreeMap<u32, Uses>,
    pub rom: BTreeMap<u32, Uses>,
    pub instructions: BTreeMap<u32, Uses>,
    /// The steps that the oracle must see.
    pub watched: Uses,
}

impl Usage {
    /// When the code that any of these has spoilt is next read, or `u64::MAX`.
    pub fn next_harm(&self, damages: &[Damage], from: u64) -> u64 {
        let uses = damages.iter().filter_map(|damage| match damage {
            Damage::Flip { address, .. } => self.rom.get(address),
            Damage::Lasting { pc, .. } => self.instructions.get(pc),
        });
        uses.map(|uses| uses.next_read(from)).min().unwrap_or(u64::MAX)
    }
}
