//! What taint, the mark on bytes that the attacker chose, must not do in a run.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Something that one instruction does with tainted bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    Address,
    FlashLoad,
    SramLoad,
    DeviceLoad,
    StackPointer,
    ProgramCounter,
    /// On a target, whose memories have no kinds.
    Load,
}

impl Event {
    /// The others count only where no fault-free scenario has them.
    pub fn always_counts(self) -> bool {
        matches!(self, Self::StackPointer | Self::ProgramCounter)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Address => "taint became an address",
            Self::FlashLoad => "taint was loaded from flash",
            Self::SramLoad => "taint was loaded from SRAM",
            Self::DeviceLoad => "taint was loaded from a device",
            Self::Load => "taint was loaded",
            Self::StackPointer => "taint reached sp",
            Self::ProgramCounter => "taint reached the program counter",
        }
    }
}

/// An event that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steering {
    /// Instructions since reset.
    pub at: u64,
    pub pc: u32,
    pub event: Event,
}

/// For each event, the instructions that have it with no fault.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Baseline(BTreeMap<Event, BTreeSet<u32>>);

impl Baseline {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn events(&self) -> impl Iterator<Item = (u32, Event)> {
        self.0.iter().flat_map(|(&event, places)| places.iter().map(move |&pc| (pc, event)))
    }
}

impl Extend<(u32, Event)> for Baseline {
    fn extend<I: IntoIterator<Item = (u32, Event)>>(&mut self, events: I) {
        for (pc, event) in events {
            self.0.entry(event).or_default().insert(pc);
        }
    }
}
