//! Ibex's ePMP, and the windows.

use std::ops::Range;

use rom_sys::bindings::*;

pub const READ: u8 = 0x01;
pub const WRITE: u8 = 0x02;
pub const EXECUTE: u8 = 0x04;
const MODE: u8 = 0x18;
const TOP_OF_RANGE: u8 = 0x08;
const FOUR_BYTES: u8 = 0x10;
const BLOCK: u8 = 0x18;
const LOCKED: u8 = 0x80;

/// In `mseccfg`. The first two stay set once they are.
const STICKY: u32 = 0x3;
const LOCKDOWN: u32 = 0x1;
const DENY_BY_DEFAULT: u32 = 0x2;
const LOCK_BYPASS: u32 = 0x4;

const ENTRIES: usize = 16;

#[derive(Clone, PartialEq, Eq)]
pub struct Pmp {
    pub config: [u8; ENTRIES],
    pub address: [u32; ENTRIES],
    pub security: u32,
}

/// What firmware finds at entry. An entry that matches nothing is no part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    regions: Vec<(Range<u64>, u8)>,
    security: u32,
    windows: Windows,
}

/// The slot that the first stage's window shows, and the owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Windows([Option<u32>; 2]);

impl Windows {
    /// From `control.WINDOW`.
    #[inline]
    pub fn of(register: u32) -> Self {
        let slot =
            |enable, slot| (register & enable != 0).then_some(u32::from(register & slot != 0));
        Self([
            slot(CONTROL__WINDOW__ENABLE_bm, CONTROL__WINDOW__SLOT_bm),
            slot(CONTROL__WINDOW__OWNER_ENABLE_bm, CONTROL__WINDOW__OWNER_SLOT_bm),
        ])
    }

    /// The physical address.
    #[inline]
    pub fn translate(self, address: u32) -> u32 {
        let offset = address % kSlotSizeBytes;
        let window = [kWindowBase, kOwnerWindowBase].iter().position(|&it| it == address - offset);
        let slot = window.and_then(|window| self.0[window]);
        slot.map_or(address, |slot| kFlashBase + slot * kSlotSizeBytes + offset)
    }
}

/// Smepmp's table for `mseccfg.MML`: what an entry gives machine mode, and what user mode.
fn rights_in_lockdown(config: u8) -> [u8; 2] {
    const ALL: u8 = READ | WRITE | EXECUTE;
    const SHARED_FULLY: u8 = WRITE | EXECUTE;
    match (config & LOCKED != 0, config & ALL) {
        (false, WRITE) => [READ | WRITE, READ],
        (false, SHARED_FULLY) => [READ | WRITE; 2],
        (true, WRITE) => [EXECUTE; 2],
        (true, SHARED_FULLY) => [READ | EXECUTE, EXECUTE],
        (true, ALL) => [READ; 2],
        (true, rights) => [rights, 0],
        (false, rights) => [0, rights],
    }
}

impl Pmp {
    /// As hw/soc/cairn_core.sv sets it.
    pub fn at_reset() -> Self {
        let block = |base: u32, bytes: u32| (base | (bytes / 2 - 1)) >> 2;
        let mut pmp =
            Self { config: [0; _], address: [0; _], security: DENY_BY_DEFAULT | LOCK_BYPASS };
        for (entry, config, address) in [
            (2, LOCKED | BLOCK | READ | EXECUTE, block(kRomBase, kRomSizeBytes)),
            (5, LOCKED | BLOCK | READ, block(kFlashBase, kFlashSizeBytes)),
            (10, 0, 0x4000_0000 >> 2),
            (11, LOCKED | TOP_OF_RANGE | READ | WRITE, 0x5000_0000 >> 2),
            (15, LOCKED | BLOCK | READ | WRITE, block(kSramBase, kSramSizeBytes)),
        ] {
            (pmp.config[entry], pmp.address[entry]) = (config, address);
        }
        pmp
    }

    fn range(&self, entry: usize) -> Range<u64> {
        let byte = |entry: usize| u64::from(self.address[entry]) << 2;
        match self.config[entry] & MODE {
            TOP_OF_RANGE => entry.checked_sub(1).map_or(0, byte)..byte(entry),
            FOUR_BYTES => byte(entry)..byte(entry) + 4,
            BLOCK => {
                let bytes = 8 << self.address[entry].trailing_ones();
                byte(entry) & !(bytes - 1)..(byte(entry) | (bytes - 1)) + 1
            }
            _ => 0..0,
        }
    }

    fn regions(&self) -> impl Iterator<Item = (Range<u64>, u8)> {
        let regions = (0..ENTRIES).map(|entry| (self.range(entry), self.config[entry]));
        regions.filter(|(range, _)| !range.is_empty())
    }

    /// Whether one rule gives `rights` to all these bytes, in machine mode or in user mode.
    pub fn allows_in(&self, is_machine: bool, address: u32, bytes: u32, rights: u8) -> bool {
        let is_locked_down = self.security & LOCKDOWN != 0;
        let (start, end) = (u64::from(address), u64::from(address) + u64::from(bytes));
        match self.regions().find(|(range, _)| range.start < end && start < range.end) {
            Some((range, config)) => {
                let covered = range.start <= start && end <= range.end;
                let given = match config & LOCKED {
                    _ if is_locked_down => rights_in_lockdown(config)[usize::from(!is_machine)],
                    0 if is_machine => rights,
                    _ => config,
                };
                covered && given & rights == rights
            }
            None => {
                let is_refused_code = is_locked_down && rights & EXECUTE != 0;
                is_machine && self.security & DENY_BY_DEFAULT == 0 && !is_refused_code
            }
        }
    }

    pub fn mapping(&self, windows: Windows) -> Mapping {
        Mapping { regions: self.regions().collect(), security: self.security, windows }
    }

    fn is_locked(&self, entry: usize) -> bool {
        self.config[entry] & LOCKED != 0 && self.security & LOCK_BYPASS == 0
    }

    pub fn write_config(&mut self, register: usize, value: u32) {
        for (entry, byte) in (4 * register..).zip(value.to_le_bytes()) {
            let is_locked_down = self.security & LOCKDOWN != 0;
            let adds_code = self.security & (LOCKDOWN | LOCK_BYPASS) == LOCKDOWN
                && rights_in_lockdown(byte)[0] & EXECUTE != 0;
            if !self.is_locked(entry) && !adds_code {
                let write = if byte & READ != 0 || is_locked_down { WRITE } else { 0 };
                self.config[entry] = byte & (LOCKED | MODE | EXECUTE | write | READ);
            }
        }
    }

    pub fn write_address(&mut self, entry: usize, value: u32) {
        let next = entry + 1;
        let bounds_a_locked_range =
            next < ENTRIES && self.is_locked(next) && self.config[next] & MODE == TOP_OF_RANGE;
        if !self.is_locked(entry) && !bounds_a_locked_range {
            self.address[entry] = value;
        }
    }

    pub fn write_security(&mut self, value: u32) {
        let bypass = if (0..ENTRIES).any(|entry| self.is_locked(entry)) { 0 } else { LOCK_BYPASS };
        self.security = self.security & STICKY | value & (STICKY | bypass);
    }
}
