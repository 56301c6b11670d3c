//! The state of the devices.

use std::cell::RefCell;

use crate::peripherals::Peripherals;
use crate::{Bignum, Gate, Guard, Guards, Hash, Image, Monitor};

/// All the state outside the memories that can change the rest of a boot.
#[derive(Clone, PartialEq)]
pub struct Devices {
    pub(crate) hash: Hash,
    pub(crate) bignum: Bignum,
    pub(crate) gate: Gate,
    /// `None` without layer 2.
    pub(crate) guards: Option<Guards>,
    pub(crate) monitor: Monitor,
    pub(crate) image: Image,
    pub(crate) checksum_is_untrusted: bool,
    /// A read can change them.
    pub(crate) peripherals: RefCell<Peripherals>,
    pub(crate) reset_enable: u32,
    pub(crate) phase: u32,
    pub(crate) window: u32,
    pub(crate) stop: Option<Stop>,
}

/// What the core wrote to stop itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Halt(u32),
    Exit(u32),
}

impl Devices {
    pub fn gate(&self) -> &Gate {
        &self.gate
    }

    pub(crate) fn has(&self, guard: Guard) -> bool {
        self.guards.is_some_and(|guards| guards.has(guard))
    }

    pub fn image(&self) -> &Image {
        &self.image
    }

    /// `None` without layer 2.
    #[inline]
    pub fn monitor(&self) -> Option<&Monitor> {
        self.guards.map(|_| &self.monitor)
    }

    pub fn phase(&self) -> u32 {
        self.phase
    }

    pub fn window(&self) -> u32 {
        self.window
    }

    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}
