//! Everything on the core's data bus but the ROM itself.

use std::cell::Cell;

use super::gate::Gate;
use super::memories::{Memories, Otp};
use super::{Bignum, FetchPort, Hash};
use crate::bindings::*;

const DEVICE_SIZE_BYTES: u32 = 0x1000;

const TX: u32 = offset!(uart_t, TX);
const DIVISOR: u32 = offset!(uart_t, DIVISOR);
const PHASE: u32 = offset!(control_t, PHASE);
const HALT: u32 = offset!(control_t, HALT);
const EXIT: u32 = offset!(control_t, EXIT);
const WINDOW: u32 = offset!(control_t, WINDOW);

/// The SoC without its core. Addresses are physical and aligned.
pub struct Chip {
    memories: Memories,
    devices: Devices,
    console: Vec<u8>,
}

/// All the state outside the memories that can change the rest of a boot.
#[derive(Clone, PartialEq)]
pub struct Devices {
    hash: Hash,
    bignum: Bignum,
    gate: Gate,
    divisor: u32,
    phase: u32,
    window: u32,
    stop: Option<Stop>,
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

/// Bits to flip in one of the hash engine's fetches. Only the memory sees the flipped address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    pub address: u32,
    pub data: u32,
}

/// The hash engine's way to memory, with the gate listening.
struct EngineBus<'a, Tap>(&'a Memories, &'a mut Gate, Tap);

impl<Tap: FnMut(u32) -> Flips> FetchPort for EngineBus<'_, Tap> {
    fn fetch(&mut self, address: u32, pass: u32) -> Option<u32> {
        self.1.witness(address, pass);
        let flips = self.2(address);
        Some(self.0.read(address ^ flips.address)? ^ flips.data)
    }
}

fn device_and_offset(address: u32) -> (u32, u32) {
    (address & !(DEVICE_SIZE_BYTES - 1), address % DEVICE_SIZE_BYTES)
}

#[allow(non_upper_case_globals)] // the C names, as patterns
impl Chip {
    /// A chip just out of reset. Flash beyond the end of `flash` is erased.
    pub fn new(flash: &[u8], otp: &Otp) -> Self {
        let devices = Devices {
            hash: Hash::default(),
            bignum: Bignum::default(),
            gate: Gate::new(),
            divisor: UART__DIVISOR__CLOCKS_PER_BIT_reset,
            phase: CONTROL__PHASE__CODE_reset,
            window: 0,
            stop: None,
        };
        Self { memories: Memories::new(flash, otp), devices, console: Vec::new() }
    }

    /// Makes this chip a copy of another.
    pub fn restore(&mut self, other: &Self) {
        self.memories.restore(&other.memories);
        self.devices.clone_from(&other.devices);
        self.console.clone_from(&other.console);
    }

    pub fn read(&self, address: u32) -> Option<u32> {
        let devices = &self.devices;
        match device_and_offset(address) {
            (kHashBase, offset) => devices.hash.read(offset),
            (kBignumBase, offset) => devices.bignum.read(offset),
            (kOtpBase, offset) => self.memories.read_otp(offset),
            (kUartBase, DIVISOR) => Some(devices.divisor),
            (kControlBase, PHASE) => Some(devices.phase),
            (kControlBase, WINDOW) => Some(devices.window),
            _ => self.memories.read(address),
        }
    }

    pub fn write(&mut self, address: u32, value: u32) -> Option<()> {
        self.write_tapped(address, value, |_| Flips::default())
    }

    /// `tap` is given the address of each fetch that the write makes the hash engine do.
    pub fn write_tapped(
        &mut self,
        address: u32,
        value: u32,
        tap: impl FnMut(u32) -> Flips,
    ) -> Option<()> {
        let Devices { hash, bignum, gate, divisor, phase, window, stop } = &mut self.devices;
        match device_and_offset(address) {
            (kHashBase, offset) => {
                hash.write(offset, value, &mut EngineBus(&self.memories, gate, tap))?
            }
            (kBignumBase, offset) => bignum.write(offset, value, hash.digest())?,
            (kGateBase, offset) => gate.write(offset, value, self.memories.spx_enable())?,
            (kUartBase, TX) => self.console.push(value as u8),
            (kUartBase, DIVISOR) => *divisor = value & UART__DIVISOR__CLOCKS_PER_BIT_bm,
            (kControlBase, PHASE) => *phase = value & CONTROL__PHASE__CODE_bm,
            (kControlBase, offset @ (HALT | EXIT)) => {
                stop.get_or_insert(if offset == HALT {
                    Stop::Halt(value)
                } else {
                    Stop::Exit(value)
                });
                gate.shut();
            }
            (kControlBase, WINDOW) => {
                *window = value & (CONTROL__WINDOW__ENABLE_bm | CONTROL__WINDOW__SLOT_bm);
            }
            _ => self.memories.write(address, value)?,
        }
        Some(())
    }

    /// Whether the gate grants an instruction fetch from this word of flash.
    pub fn fetch(&mut self, address: u32) -> bool {
        self.devices.gate.fetch(address)
    }

    pub fn devices(&self) -> &Devices {
        &self.devices
    }

    /// `None` for an address outside SRAM.
    #[inline]
    pub fn sram_word(&self, address: u32) -> Option<&Cell<u32>> {
        self.memories.sram_word(address)
    }

    /// Every byte sent to the UART.
    pub fn console(&self) -> &[u8] {
        &self.console
    }

    pub(crate) fn memories(&self) -> &Memories {
        &self.memories
    }
}
