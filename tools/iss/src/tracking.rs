//! Which bytes are the attacker's, and which uses of them a run with no fault has too.

use std::ops::Range;

use rom_sys::bindings::{kFlashBase, kFlashSizeBytes};

use crate::program::{HALFWORDS, halfword_index};
use crate::steering::{Baseline, Event};

/// Where taint comes from, and what it may do.
#[derive(Clone)]
pub(crate) struct Tracking {
    /// All other flash is tainted.
    clean_flash: Vec<Range<u32>>,
    /// For each halfword of code, a bit for each event of the baseline. There is none for a run
    /// with no fault, which is itself a part of the baseline.
    usual_events: Option<Vec<u8>>,
}

impl Tracking {
    pub fn new(clean_flash: Vec<Range<u32>>) -> Self {
        Self { clean_flash, usual_events: None }
    }

    /// With nothing tainted.
    pub fn off() -> Self {
        Self::new(std::iter::once(kFlashBase..kFlashBase + kFlashSizeBytes).collect())
    }

    pub fn compare_with(&mut self, baseline: &Baseline) {
        let usual = self.usual_events.insert(vec![0; HALFWORDS]);
        for (pc, event) in baseline.events() {
            if let Some(events) = usual.get_mut(halfword_index(pc)) {
                *events |= 1 << event as u8;
            }
        }
    }

    pub fn taints_flash(&self, word: u32) -> bool {
        !self.clean_flash.iter().any(|range| range.start <= word && word + 4 <= range.end)
    }

    pub fn counts(&self, pc: u32, event: Event) -> bool {
        let is_new = |usual: &Vec<u8>| {
            usual.get(halfword_index(pc)).is_none_or(|events| events >> event as u8 & 1 == 0)
        };
        event.always_counts() || self.usual_events.as_ref().is_some_and(is_new)
    }
}
