//! What the two engines have in common.

use std::collections::BTreeSet;

use cairn_base::Result;

use crate::End;
use crate::log::Log;

/// Before which instructions a debugger wants the core held.
#[derive(Clone, Copy)]
pub(crate) enum Hold<'a> {
    Never,
    At(&'a BTreeSet<u32>),
    Anywhere,
}

impl Hold<'_> {
    pub fn applies_to(self, pc: u32) -> bool {
        match self {
            Self::Never => false,
            Self::At(breakpoints) => breakpoints.contains(&pc),
            Self::Anywhere => true,
        }
    }
}

/// Why [`Simulator::run`] has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    Time,
    Held,
    /// The CSRs describe it, and its handler has not begun.
    Exception,
    Ended(End),
}

pub(crate) trait Simulator {
    /// Runs up to cycle `until`. It may return [`Pause::Time`] sooner.
    fn run(&mut self, until: u64, hold: Hold, log: &mut Log) -> Result<Pause>;
    /// After the end, lets the UART send what it still holds.
    fn finish(&mut self, until: u64, log: &mut Log);
    fn cycle(&self) -> u64;
    /// Of the last instruction that ran.
    fn last_pc(&self) -> u32;

    fn register(&mut self, number: u8) -> u32;
    fn csr(&mut self, number: u32) -> u32;
    fn physical(&mut self, address: u32) -> u32;
    fn sram_word(&mut self, address: u32) -> u32;

    // These are for a core that is held.

    /// Lets the next instruction run, though a [`Hold`] applies to it.
    fn release(&mut self);
    fn next_pc(&self) -> u32;
    fn set_pc(&mut self, pc: u32);
    fn set_register(&mut self, number: u8, value: u32);
    fn set_sram_word(&mut self, address: u32, value: u32);
}
