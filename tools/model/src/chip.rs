//! Everything on the core's data bus but the ROM itself.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use rom_sys::Otp;
use rom_sys::bindings::*;

use crate::gate::{Gate, holds_word};
use crate::initiators::{EngineBus, Tap, flips};
use crate::memories::Memories;
use crate::peripherals::Peripherals;
use crate::{
    Bignum, Calls, Devices, Flips, Guard, Guards, Hash, Image, Initiator, Monitor, Retired, Stop,
    image_commands,
};

const DEVICE_SIZE_BYTES: u32 = 0x1000;

const PHASE: u32 = offset!(control_t, PHASE);
const HALT: u32 = offset!(control_t, HALT);
const EXIT: u32 = offset!(control_t, EXIT);
const WINDOW: u32 = offset!(control_t, WINDOW);
const CFG_CDC_SYNC: u32 = offset!(control_t, CFG_CDC_SYNC);
const RESET_EN: u32 = offset!(control_t, RESET_EN);
const WINDOW_BITS: u32 = CONTROL__WINDOW__ENABLE_bm
    | CONTROL__WINDOW__SLOT_bm
    | CONTROL__WINDOW__OWNER_ENABLE_bm
    | CONTROL__WINDOW__OWNER_SLOT_bm;
const HASH_RESET: u32 = kHashBase + offset!(hash_t, RESET);
const HASH_CHECKSUM: u32 = offset!(hash_t, CHECKSUM);

/// The SoC without its core. Addresses are physical and aligned.
pub struct Chip {
    memories: Memories,
    devices: Devices,
    console: Vec<u8>,
    fetched_words: u64,
}

fn device_and_offset(address: u32) -> (u32, u32) {
    (address & !(DEVICE_SIZE_BYTES - 1), address % DEVICE_SIZE_BYTES)
}

#[allow(non_upper_case_globals)] // the C names, as patterns
impl Chip {
    /// A chip just out of reset, with layer 2 tied off, as the first release's ROM needs it. Flash
    /// beyond the end of `flash` is erased.
    pub fn new(flash: &[u8], otp: &Otp) -> Self {
        Self::with_layer2(flash, otp, None)
    }

    /// With [`Guards::ALL`], the chip as it is built.
    pub fn with_layer2(flash: &[u8], otp: &Otp, guards: Option<Guards>) -> Self {
        let devices = Devices {
            hash: Hash::default(),
            bignum: Bignum::default(),
            gate: Gate::new(guards),
            guards,
            monitor: Monitor::new(guards.unwrap_or(Guards::ALL)),
            image: Image::default(),
            checksum_is_untrusted: false,
            peripherals: RefCell::default(),
            reset_enable: 0,
            phase: CONTROL__PHASE__CODE_reset,
            window: 0,
            stop: None,
        };
        Self { memories: Memories::new(flash, otp), devices, console: Vec::new(), fetched_words: 0 }
    }

    /// Makes this chip a copy of another.
    pub fn restore(&mut self, other: &Self) {
        self.memories.restore(&other.memories);
        self.devices.clone_from(&other.devices);
        self.console.clone_from(&other.console);
        self.fetched_words = other.fetched_words;
    }

    /// Puts the devices in a later state, on the way to which the hash engine fetched that many words.
    pub fn skip_to(&mut self, devices: &Devices, fetched_words: u64) {
        self.devices.clone_from(devices);
        self.fetched_words += fetched_words;
    }

    /// Whether `hw/soc/cairn_firewall.sv` keeps the core from this address.
    fn is_refused(&self, address: u32) -> bool {
        let Devices { gate, checksum_is_untrusted, .. } = &self.devices;
        let is_untrusted = match device_and_offset(address) {
            (kBignumBase, offset) => offset.wrapping_sub(kBignumDigest) >= 4 * kSha256Words,
            (kHashBase, offset) => offset == HASH_CHECKSUM && *checksum_is_untrusted,
            _ => {
                address.wrapping_sub(kFlashBase) < kFlashSizeBytes
                    && !holds_word(gate.signed(), address)
            }
        };
        is_untrusted && !gate.is_running() && self.devices.has(Guard::Firewall)
    }

    /// A load by the core.
    pub fn read(&self, address: u32) -> Option<u32> {
        if self.is_refused(address) { None } else { self.read_unguarded(address) }
    }

    /// A read that does not pass the firewall, such as a fetch that the gate has granted.
    pub fn read_unguarded(&self, address: u32) -> Option<u32> {
        let devices = &self.devices;
        match device_and_offset(address) {
            (kHashBase, offset) => devices.hash.read(offset),
            (kBignumBase, offset) => devices.bignum.read(offset),
            (kGateBase, offset) => devices.gate.read(offset),
            (kImageBase, offset) => devices.guards.and_then(|_| devices.image.read(offset)),
            (kOtpBase, offset) => self.memories.read_otp(offset),
            (kControlBase, PHASE) => Some(devices.phase),
            (kControlBase, WINDOW) => Some(devices.window),
            (kControlBase, CFG_CDC_SYNC) => Some(0),
            (kControlBase, RESET_EN) => Some(devices.reset_enable),
            _ if Peripherals::has(address) => devices.peripherals.borrow_mut().read(address),
            _ => self.memories.read(address),
        }
    }

    pub fn write(&mut self, address: u32, value: u32) -> Option<()> {
        self.write_through(address, value, &mut None)
    }

    /// `tap` is given the address of each fetch that the write makes the hash engine do.
    pub fn write_tapped(
        &mut self,
        address: u32,
        value: u32,
        mut tap: impl FnMut(u32) -> Flips,
    ) -> Option<()> {
        self.write_watched(address, value, &mut |initiator, address| match initiator {
            Initiator::HashEngine => tap(address),
            Initiator::ImageController => Flips::default(),
        })
    }

    /// The same, for the image controller's accesses too.
    pub fn write_watched(
        &mut self,
        address: u32,
        value: u32,
        tap: &mut dyn FnMut(Initiator, u32) -> Flips,
    ) -> Option<()> {
        self.write_through(address, value, &mut Some(tap))
    }

    fn write_through(&mut self, address: u32, value: u32, tap: &mut Tap) -> Option<()> {
        self.devices.checksum_is_untrusted &= address != HASH_RESET;
        match device_and_offset(address) {
            _ if self.is_refused(address) => None,
            (kImageBase, offset) if self.devices.guards.is_some() => {
                let mut bus = ControllerBus { chip: self, tap, pass: kHashPassNone };
                image_commands::write(&mut bus, offset, value)
            }
            _ => self.write_unguarded(address, value, kHashPassNone, tap),
        }
    }

    /// `pass` is the one that the image controller is making.
    fn write_unguarded(
        &mut self,
        address: u32,
        value: u32,
        pass: u32,
        tap: &mut Tap,
    ) -> Option<()> {
        let Devices { hash, bignum, gate, guards, image, peripherals, phase, window, stop, .. } =
            &mut self.devices;
        match device_and_offset(address) {
            (kHashBase, offset) => {
                if guards.is_some() {
                    image.digits.watch(offset, value, hash.digest());
                }
                let (memories, image) = (&self.memories, guards.map(|_| (&*image, pass)));
                hash.write(
                    offset,
                    value,
                    &mut EngineBus { memories, gate, image, tap, words: &mut self.fetched_words },
                )?
            }
            (kBignumBase, offset) => bignum.write(offset, value, hash.digest())?,
            (kGateBase, offset) => {
                gate.write(offset, value, self.memories.spx_enable(), image.verdicts)?;
                if offset == offset!(gate_t, REARM) {
                    image.forget();
                }
            }
            (kControlBase, PHASE) => *phase = value & CONTROL__PHASE__CODE_bm,
            (kControlBase, offset @ (HALT | EXIT)) => {
                stop.get_or_insert(if offset == HALT {
                    Stop::Halt(value)
                } else {
                    Stop::Exit(value)
                });
                gate.shut();
            }
            (kControlBase, WINDOW) => *window = value & WINDOW_BITS,
            (kControlBase, CFG_CDC_SYNC) => {}
            (kControlBase, RESET_EN) => {
                self.devices.reset_enable = value & CONTROL__RESET_EN__EN_bm
            }
            _ if Peripherals::has(address) => {
                peripherals.get_mut().write(address, value, &mut self.console)?
            }
            _ => self.memories.write(address, value)?,
        }
        Some(())
    }

    /// Whether the gate grants an instruction fetch from this word of flash.
    pub fn fetch(&mut self, address: u32) -> bool {
        self.fetch_as(address, false)
    }

    /// The same, for a fetch that may have come through the window.
    pub fn fetch_as(&mut self, address: u32, translated: bool) -> bool {
        let Devices { gate, guards, monitor, .. } = &mut self.devices;
        let granted = gate.fetch(address, translated, guards.is_none() || monitor.has_handed_off());
        if gate.is_running() {
            monitor.enter();
        }
        granted
    }

    /// The jump to the entry point and its fetch, for a caller that has no instructions to show.
    pub fn enter(&mut self, address: u32) -> bool {
        self.devices.monitor.hand_off();
        self.fetch_as(address, self.devices.gate.asks_for_translation())
    }

    /// Shows the monitor an instruction. The error is the check that raised the alert.
    #[inline]
    pub fn retire(&mut self, retired: &Retired) -> Result<(), Guard> {
        let Devices { gate, guards, monitor, .. } = &mut self.devices;
        if guards.is_none() { Ok(()) } else { monitor.retire(retired).inspect_err(|_| gate.shut()) }
    }

    pub fn devices(&self) -> &Devices {
        &self.devices
    }

    /// `None` for an address outside SRAM.
    #[inline]
    pub fn sram_word(&self, address: u32) -> Option<&Cell<u32>> {
        self.memories.sram_word(address)
    }

    /// What a simulator's inner loop needs, and may hold at once.
    #[inline]
    pub fn sram_and_calls(&mut self) -> (&[Cell<u32>], Calls<'_>) {
        let Devices { guards, monitor, .. } = &mut self.devices;
        (self.memories.sram(), Calls(guards.map(|_| monitor)))
    }

    /// How many words the hash engine has fetched since reset.
    pub fn fetched_words(&self) -> u64 {
        self.fetched_words
    }

    /// Every byte sent to the UART.
    pub fn console(&self) -> &[u8] {
        &self.console
    }

    pub(crate) fn memories(&self) -> &Memories {
        &self.memories
    }
}

/// Time and interrupts. A boot needs neither.
impl Chip {
    pub fn advance(&mut self, clocks: u64) {
        self.devices.peripherals.get_mut().advance(clocks);
    }

    /// As `mip` shows them.
    pub fn interrupts(&self) -> u32 {
        self.devices.peripherals.borrow().interrupts()
    }

    /// Until time alone may raise one of the `wanted` interrupts.
    pub fn clocks_to_interrupt(&self, wanted: u32) -> Option<u64> {
        self.devices.peripherals.borrow().clocks_to_interrupt(wanted)
    }

    /// Whether the UART's receiver is on, and has room for a byte.
    pub fn wants_input(&self) -> bool {
        self.devices.peripherals.borrow().wants_input()
    }

    pub fn take_input(&mut self, byte: u8) {
        self.devices.peripherals.get_mut().take_input(byte, &mut self.console);
    }

    /// Empties [`Self::console`].
    pub fn take_console(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.console)
    }
}

/// The data bus, while the image controller has it.
struct ControllerBus<'a, 'tap> {
    chip: &'a mut Chip,
    tap: &'a mut Tap<'tap>,
    pass: u32,
}

impl image_commands::Port for ControllerBus<'_, '_> {
    fn image(&mut self) -> &mut Image {
        &mut self.chip.devices.image
    }

    fn read(&mut self, address: u32) -> Option<u32> {
        let flips = flips(self.tap, Initiator::ImageController, address);
        Some(self.chip.read_unguarded(address ^ flips.address)? ^ flips.data)
    }

    fn write(&mut self, address: u32, value: u32) -> Option<()> {
        let flips = flips(self.tap, Initiator::ImageController, address);
        let address = address ^ flips.address;
        match address.wrapping_sub(kImageBase) {
            // Its own registers ignore a write while it is busy.
            ..=crate::image::FIELD_SELECT => Some(()),
            _ => self.chip.write_unguarded(address, value ^ flips.data, self.pass, self.tap),
        }
    }

    fn begin_hashing(&mut self, pass: u32) {
        (self.pass, self.chip.devices.checksum_is_untrusted) = (pass, true);
    }

    fn has(&self, guard: Guard) -> bool {
        self.chip.devices.has(guard)
    }

    fn signed(&self) -> Range<u32> {
        self.chip.devices.gate().signed().clone()
    }
}
