//! The fault models. A model is one entry in the table below, and nothing else names it unless it
//! is treated specially: its option, its ids, its sample and its place in the report all follow.

use std::fmt;

use cairn_iss::{Access, Change, DataGlitch, Edit, Effect, Fault, FetchGlitch, Step};
use serde::{Deserialize, Serialize};

use crate::engine::Engine::{self, Iss, Rtl};
use crate::lines::{self, Reach};
use crate::offers::Offers;

/// `since` is the first format whose default campaign has the model. `offers` lists the faults at
/// one instruction; their order is a part of every stored campaign.
macro_rules! models {
    ($(#[doc = $summary:literal] $model:ident, $name:literal, since $since:literal, on $engines:expr, $offers:expr;)*) => {
        /// A kind of fault.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, clap::ValueEnum)]
        #[non_exhaustive]
        pub enum Model {
            $(#[doc = $summary] #[serde(rename = $name)] #[value(name = $name)] $model,)*
        }

        impl Model {
            pub(crate) fn rules(self) -> Rules {
                match self {
                    $(Self::$model => Rules {
                        name: $name,
                        summary: $summary.trim_ascii(),
                        since: $since,
                        engines: &$engines,
                        offers: $offers,
                    },)*
                }
            }
        }
    };
}

pub(crate) struct Rules {
    pub name: &'static str,
    pub summary: &'static str,
    pub since: u32,
    pub engines: &'static [Engine],
    offers: fn(&Step, Engine, &mut Offers),
}

const DATA_GLITCHES: [DataGlitch; 3] = [DataGlitch::Zeros, DataGlitch::Ones, DataGlitch::Stale];

models! {
    /// One instruction is not executed
    Skip, "skip", since 1, on [Iss, Rtl], |_, _, offers| offers.list([Effect::Skip(1)]);

    /// One bit of a fetched instruction flips
    Instruction, "instruction", since 1, on [Iss, Rtl], |step, _, offers| {
        offers.add(8 * u32::from(step.bytes), |bit| Effect::Instruction { bit })
    };

    /// One bit of a register flips, or it becomes all zeros or all ones
    Register, "register", since 1, on [Iss, Rtl], |step, _, offers| {
        // One fault here stands for the same one at any time since the register's last use.
        for number in step.registers_read() {
            offers.add(32, |bit| Effect::Register { number, change: Change::Flip(bit) });
            offers.list([Change::Zeros, Change::Ones].map(|change| Effect::Register { number, change }));
        }
    };

    /// One bit of an address or of data flips on a bus, for both cores alike
    Bus, "bus", since 1, on [Iss, Rtl], |step, engine, offers| {
        lines::offer(step, engine, Reach::Word, offers, |wire, bit| Effect::Bus { wire, bit })
    };

    /// One stored bit of SRAM or ROM flips before it is read, and stays so
    Memory, "memory", since 2, on [Iss, Rtl], |step, engine, offers| {
        let bits = if engine == Rtl { lines::CHECKED_WORD_BITS } else { 32 };
        step.stored_words().for_each(|address| offers.add(bits, |bit| Effect::Memory { address, bit }))
    };

    /// One line of a bus flips between its check bits' source and their checker (rtl only)
    Wire, "wire", since 2, on [Rtl], |step, engine, offers| {
        lines::offer(step, engine, Reach::EveryLine, offers, |wire, bit| Effect::Wire { wire, bit })
    };

    /// A flip-flop of an engine or of the gate flips (rtl only)
    Engine, "engine", since 1, on [Rtl], |_, _, _| { /* They belong to cycles: see `Space`. */ };

    /// From 2 to 8 instructions in a row are not executed (iss only)
    Burst, "burst", since 3, on [Iss], |_, _, offers| offers.list((2..=8).map(Effect::Skip));

    /// A fetched word becomes no-ops, is dropped, or is the last word again (iss only)
    FetchWord, "fetch-word", since 3, on [Iss], |step, _, offers| {
        let glitches = [FetchGlitch::Nops, FetchGlitch::Dropped, FetchGlitch::Replayed];
        for word in step.fetched_words() {
            offers.list(glitches.map(|glitch| Effect::FetchWord { word, glitch }));
        }
    };

    /// A load gives zeros, ones, or the word that was loaded last (iss only)
    Load, "load", since 3, on [Iss], |step, _, offers| {
        if step.access == Some(Access::Load) {
            offers.list(DATA_GLITCHES.map(Effect::Load));
        }
    };

    /// A store writes zeros or ones, or is dropped (iss only)
    Store, "store", since 3, on [Iss], |step, _, offers| {
        if step.access == Some(Access::Store) {
            offers.list(DATA_GLITCHES.map(Effect::Store));
        }
    };

    /// One instruction is skipped, or has one bit flipped, every time that it runs (iss only)
    Lasting, "lasting", since 3, on [Iss], |step, _, offers| {
        if step.is_first_run {
            offers.list([Effect::Lasting(Edit::Skip)]);
            offers.add(8 * u32::from(step.bytes), |bit| Effect::Lasting(Edit::Flip(bit)));
        }
    };
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rules().name)
    }
}

impl Model {
    fn offers(self, step: &Step, engine: Engine, mut offers: Offers) -> Offers {
        if step.bytes != 0 {
            (self.rules().offers)(step, engine, &mut offers);
        }
        offers
    }

    pub(crate) fn count(self, step: &Step, engine: Engine) -> u64 {
        self.offers(step, engine, Offers::counting()).count()
    }

    /// `index` is below the count.
    pub(crate) fn effect(self, step: &Step, engine: Engine, index: u64) -> Effect {
        self.offers(step, engine, Offers::picking(index)).picked().expect("it is below the count")
    }

    /// A fault's id, less its scenario.
    pub(crate) fn id(self, fault: &Fault) -> String {
        format!("{}:{self}{}", fault.at, fault.effect)
    }

    /// The fault with this id, if the step of its time offers it.
    pub(crate) fn find(self, step: &Step, engine: Engine, id: &str) -> Option<Fault> {
        let at = time_of(id)?;
        let effects = (0..self.count(step, engine)).map(|index| self.effect(step, engine, index));
        effects.map(|effect| Fault { at, effect }).find(|fault| self.id(fault) == id)
    }
}

/// From an id with no scenario.
pub(crate) fn time_of(id: &str) -> Option<u64> {
    id.split(':').next()?.parse().ok()
}
