//! The core's way to the memories and the devices: ePMP, the windows, byte lanes and the gate.

use std::cell::Cell;

use cairn_model::Initiator;
use rom_sys::bindings::*;

use crate::lanes::lanes;
use crate::machine::{Break, Cause, Machine, Stop, Transfer};
use crate::pmp::{EXECUTE, READ, WRITE, Windows};
use crate::processor::edited;
use crate::regions::{DEVICES, is_device, is_flash, is_sram};
use crate::tap::Tap;

/// A run hangs past this, which is eight times what two full slots need. A stray loop could
/// otherwise order a million words from the hash engine every few steps, and take minutes.
pub(crate) const MAX_FETCHED_WORDS: u64 = 1 << 23;

const FIELD: u32 = kImageBase + std::mem::offset_of!(image_t, FIELD) as u32;

impl Machine<'_> {
    pub fn windows(&self) -> Windows {
        Windows::of(self.chip.devices().window())
    }

    pub fn physical(&self, address: u32) -> u32 {
        self.windows().translate(address)
    }

    /// A fault strikes a translated address, as on the RTL. If that then lies in a window it is
    /// translated again, which is the worse case.
    #[inline(always)]
    fn on_the_bus(&self, address: u32, tap: impl FnOnce(u32) -> u32) -> u32 {
        let windows = self.windows();
        windows.translate(tap(windows.translate(address)))
    }

    pub fn fetch(&mut self, tap: &mut impl Tap) -> Result<u32, Break> {
        let pc = self.core.pc;
        let low = self.fetch_word(pc, tap).ok_or(Break::Trap(Cause::Fetch))?;
        if self.program.word(pc).is_none() && !self.runs_firmware {
            let windows = self.windows();
            let mapping = || self.core.csrs.pmp.mapping(windows);
            if !self.seen.goes_on_at(windows.translate(pc), &self.second_stage_entries, mapping) {
                return Err(Break::Stop(Stop::Entered));
            }
            self.review_second_stage();
        }
        let high = self.fetch_word(pc.wrapping_add(2), tap);
        let half = |word: u32, address: u32| word >> (8 * (address % 4)) & 0xffff;
        let raw = half(low, pc) | half(high.unwrap_or(0), pc ^ 2) << 16;
        let raw = tap.instruction(edited(self.code.damages(), pc, raw));
        self.residue.fetched = high.filter(|_| raw & 3 == 3).unwrap_or(low);
        if raw & 3 == 3 && high.is_none() { Err(Break::Trap(Cause::Fetch)) } else { Ok(raw) }
    }

    /// The word that holds this halfword. Ibex asks the bus first, and ePMP only judges what comes back.
    fn fetch_word(&mut self, address: u32, tap: &mut impl Tap) -> Option<u32> {
        self.last_address = address;
        let physical = self.on_the_bus(address & !3, |address| tap.fetch_address(address));
        let word = self
            .code
            .rom
            .word(physical)
            .or_else(|| self.fetch_from_flash(physical, physical != address & !3))?;
        let allowed = self.core.usual_rights && self.program.word(address).is_some()
            || self.core.csrs.allows(address, 2, EXECUTE);
        allowed.then(|| tap.fetched_word(address & !3, word))
    }

    fn fetch_from_flash(&mut self, physical: u32, translated: bool) -> Option<u32> {
        (is_flash(physical) && self.chip.fetch_as(physical, translated))
            .then(|| self.seen.expose(physical..physical + 4))?;
        self.chip.read_unguarded(physical)
    }

    #[inline(always)]
    pub fn load<T: Tap>(&mut self, address: u32, bytes: u32, tap: &mut T) -> Result<u32, Break> {
        match self.chip.sram_word(address).map(Cell::get).or_else(|| self.code.rom.word(address)) {
            Some(value) if self.is_plain::<T>(address, bytes) => {
                self.note_plain(address);
                self.residue.loaded = value;
                Ok(value)
            }
            _ => self.load_lanes(address, bytes, tap).ok_or(Break::Trap(Cause::Load)),
        }
    }

    #[inline(always)]
    pub fn store<T: Tap>(
        &mut self,
        address: u32,
        bytes: u32,
        value: u32,
        tap: &mut T,
    ) -> Result<(), Break> {
        match self.chip.sram_word(address) {
            Some(word) if self.is_plain::<T>(address, bytes) => {
                word.set(value);
                self.note_plain(address);
            }
            _ => {
                self.store_lanes(address, bytes, value, tap).ok_or(Break::Trap(Cause::Store))?;
                self.watch_devices().map_err(Break::Stop)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn is_plain<T: Tap>(&self, address: u32, bytes: u32) -> bool {
        T::IDLE && self.core.usual_rights && bytes == 4 && address.is_multiple_of(4)
    }

    #[inline(always)]
    fn note_plain(&mut self, physical: u32) {
        self.transfers = [Some(Transfer { physical, is_whole: true, source: None }), None];
    }

    /// Where one word's access goes, unless ePMP refuses it or it is for part of a register.
    fn route(&self, word: u32, mask: u32, right: u8, tap: &mut impl Tap) -> Option<u32> {
        let is_usual = self.core.device_rights && DEVICES.contains(&word)
            || self.core.usual_rights && is_sram(word);
        (is_usual || self.core.csrs.allows(word, 4, right)).then_some(())?;
        let overwrites = right == WRITE && mask == u32::MAX;
        let physical = self.on_the_bus(word, |address| tap.data_address(address, overwrites));
        (!is_device(physical) || mask == u32::MAX).then_some(physical)
    }

    #[inline(never)]
    fn load_lanes(&mut self, address: u32, bytes: u32, tap: &mut impl Tap) -> Option<u32> {
        let mut both = 0;
        self.transfers = [None; 2];
        for (lane, (word, shift, mask)) in lanes(address, bytes).enumerate() {
            self.last_address = word.max(address);
            let physical = self.route(word, mask, READ, tap)?;
            let source = self.chip.devices().image().field_source().filter(|_| physical == FIELD);
            let value = self.code.rom.word(physical).or_else(|| self.chip.read(physical))?;
            self.transfers[lane] = Some(Transfer { physical, is_whole: mask == u32::MAX, source });
            self.residue.loaded = tap.data(value);
            both |= u64::from(self.residue.loaded & mask) << shift;
        }
        Some((both >> (8 * (address % 4))) as u32)
    }

    #[inline(never)]
    fn store_lanes<T: Tap>(
        &mut self,
        address: u32,
        bytes: u32,
        value: u32,
        tap: &mut T,
    ) -> Option<()> {
        self.transfers = [None; 2];
        for (lane, (word, _, mask)) in lanes(address, bytes).enumerate() {
            self.last_address = word.max(address);
            let physical = self.route(word, mask, WRITE, tap)?;
            if tap.drops_store() {
                continue;
            }
            let kept = self.chip.sram_word(physical).map_or(0, |old| old.get() & !mask);
            let value = kept | tap.data(value.rotate_left(8 * (address % 4))) & mask;
            if T::IDLE {
                self.chip.write(physical, value)?;
            } else {
                self.chip.write_watched(
                    physical,
                    value,
                    &mut |initiator, address| match initiator {
                        Initiator::HashEngine => tap.engine_fetch(address),
                        _ => tap.image_access(address),
                    },
                )?;
            }
            self.transfers[lane] =
                Some(Transfer { physical, is_whole: mask == u32::MAX, source: None });
        }
        Some(())
    }

    fn watch_devices(&mut self) -> Result<(), Stop> {
        self.review_second_stage();
        let devices = self.chip.devices();
        if let Some(code) = devices.gate().open_code() {
            self.seen.expose(code);
        }
        match devices.stop() {
            Some(cairn_model::Stop::Halt(code) | cairn_model::Stop::Exit(code)) => {
                Err(Stop::Halted(code))
            }
            None if self.runs_firmware => Ok(()),
            None if devices.gate().is_shut() => Err(Stop::GateShut),
            None if self.chip.fetched_words() > MAX_FETCHED_WORDS => Err(Stop::Hang),
            None => Ok(()),
        }
    }
}
