//! The interrupt controller (`hw/soc/cairn_plic.sv`).

use std::cmp::Reverse;

use rom_sys::bindings::*;

const SOURCES: usize = 9;
const CONNECTED: u32 = ((1 << SOURCES) - 1) << 1;

const PRIO_END: u32 = size_of::<rv_plic__PRIO_t>() as u32;
const IP: u32 = offset!(rv_plic_t, IP);
const IP_END: u32 = IP + size_of::<rv_plic__IP_t>() as u32;
const IE: u32 = offset!(rv_plic_t, IE0);
const IE_END: u32 = IE + size_of::<rv_plic__IE0_t>() as u32;
const THRESHOLD: u32 = offset!(rv_plic_t, THRESHOLD0);
const CLAIM: u32 = offset!(rv_plic_t, CC0);
const MSIP: u32 = offset!(rv_plic_t, MSIP0);
const ALERT_TEST: u32 = offset!(rv_plic_t, ALERT_TEST);

const PRIORITY_BITS: u32 = RV_PLIC__THRESHOLD0__THRESHOLD_bm;

/// Each mask has a bit for each source's number.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Plic {
    priorities: [u8; SOURCES + 1],
    pending: u32,
    in_service: u32,
    enabled: u32,
    threshold: u8,
    pub software: bool,
}

impl Plic {
    /// Bit 0 of `lines` is source 1.
    pub fn sense(&mut self, lines: u32) {
        let new = lines << 1 & !self.in_service;
        self.pending |= new;
        self.in_service |= new;
    }

    fn winner(&self) -> Option<usize> {
        let candidates = (1..=SOURCES).filter(|id| (self.pending & self.enabled) >> id & 1 != 0);
        candidates.max_by_key(|&id| (self.priorities[id], Reverse(id)))
    }

    pub fn interrupts(&self) -> bool {
        self.winner().is_some_and(|id| self.priorities[id] > self.threshold)
    }

    pub fn read(&mut self, offset: u32) -> Option<u32> {
        Some(match offset {
            ..PRIO_END => self.priorities.get(offset as usize / 4).map_or(0, |&it| it.into()),
            IP => self.pending,
            IE => self.enabled,
            THRESHOLD => self.threshold.into(),
            CLAIM => {
                let id = self.winner().unwrap_or(0);
                self.pending &= !(1 << id);
                id as u32
            }
            MSIP => self.software.into(),
            _ => return is_inert(offset).then_some(0),
        })
    }

    pub fn write(&mut self, offset: u32, value: u32) -> Option<()> {
        match offset {
            ..PRIO_END => {
                if let id @ 1..=SOURCES = offset as usize / 4 {
                    self.priorities[id] = (value & PRIORITY_BITS) as u8;
                }
            }
            IE => self.enabled = value & CONNECTED,
            THRESHOLD => self.threshold = (value & PRIORITY_BITS) as u8,
            CLAIM => {
                let source = 1_u32.checked_shl(value & RV_PLIC__CC0__ID_bm).unwrap_or(0);
                self.in_service &= !source | self.pending;
            }
            MSIP => self.software = value & 1 != 0,
            _ => return is_inert(offset).then_some(()),
        }
        Some(())
    }
}

fn is_inert(offset: u32) -> bool {
    matches!(offset, IP..IP_END | IE..IE_END | ALERT_TEST)
}
