//! Ibex's ePMP, as machine mode meets it, and the window.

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
    window_slot: Option<u32>,
}

/// The physical address, when the window shows this slot or none.
pub fn translate(address: u32, window_slot: Option<u32>) -> u32 {
    match (address.wrapping_sub(kWindowBase), window_slot) {
        (offset @ ..kSlotSizeBytes, Some(slot)) => kFlashBase + slot * kSlotSizeBytes + offset,
        _ => address,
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

    /// Whether one rule gives `rights` to all these bytes.
    pub fn allows(&self, address: u32, bytes: u32, rights: u8) -> bool {
        let (start, end) = (u64::from(address), u64::from(address) + u64::from(bytes));
        match self.regions().find(|(range, _)| range.start < end && start < range.end) {
            Some((range, config)) => {
                let covered = range.start <= start && end <= range.end;
                covered && (config & LOCKED == 0 || config & rights == rights)
            }
            None => self.security & DENY_BY_DEFAULT == 0,
        }
    }

    pub fn mapping(&self, window_slot: Option<u32>) -> Mapping {
        Mapping { regions: self.regions().collect(), security: self.security, window_slot }
    }

    fn is_locked(&self, entry: usize) -> bool {
        self.config[entry] & LOCKED != 0 && self.security & LOCK_BYPASS == 0
    }

    pub fn write_config(&mut self, register: usize, value: u32) {
        for (entry, byte) in (4 * register..).zip(value.to_le_bytes()) {
            if !self.is_locked(entry) {
                let write = if byte & READ != 0 { WRITE } else { 0 };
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
