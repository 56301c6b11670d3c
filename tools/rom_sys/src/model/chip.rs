//! Everything on the core's data bus but the ROM itself.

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
    hash: Hash,
    bignum: Bignum,
    gate: Gate,
    console: Vec<u8>,
    divisor: u32,
    phase: u32,
    window: u32,
}

/// The hash engine's way to memory, with the gate listening.
struct EngineBus<'a>(&'a Memories, &'a mut Gate);

impl FetchPort for EngineBus<'_> {
    fn fetch(&mut self, address: u32, pass: u32) -> Option<u32> {
        self.1.witness(address, pass);
        self.0.read(address)
    }
}

fn device_and_offset(address: u32) -> (u32, u32) {
    (address & !(DEVICE_SIZE_BYTES - 1), address % DEVICE_SIZE_BYTES)
}

#[allow(non_upper_case_globals)] // the C names, as patterns
impl Chip {
    /// A chip just out of reset. Flash beyond the end of `flash` is erased.
    pub fn new(flash: &[u8], otp: &Otp) -> Self {
        Self {
            memories: Memories::new(flash, otp),
            hash: Hash::default(),
            bignum: Bignum::default(),
            gate: Gate::new(),
            console: Vec::new(),
            divisor: UART__DIVISOR__CLOCKS_PER_BIT_reset,
            phase: CONTROL__PHASE__CODE_reset,
            window: 0,
        }
    }

    pub fn read(&self, address: u32) -> Option<u32> {
        match device_and_offset(address) {
            (kHashBase, offset) => self.hash.read(offset),
            (kBignumBase, offset) => self.bignum.read(offset),
            (kOtpBase, offset) => self.memories.read_otp(offset),
            (kUartBase, DIVISOR) => Some(self.divisor),
            (kControlBase, PHASE) => Some(self.phase),
            (kControlBase, WINDOW) => Some(self.window),
            _ => self.memories.read(address),
        }
    }

    pub fn write(&mut self, address: u32, value: u32) -> Option<()> {
        match device_and_offset(address) {
            (kHashBase, offset) => {
                self.hash.write(offset, value, &mut EngineBus(&self.memories, &mut self.gate))?;
            }
            (kBignumBase, offset) => self.bignum.write(offset, value, self.hash.digest())?,
            (kGateBase, offset) => self.gate.write(offset, value, self.memories.spx_enable())?,
            (kUartBase, TX) => self.console.push(value as u8),
            (kUartBase, DIVISOR) => self.divisor = value & UART__DIVISOR__CLOCKS_PER_BIT_bm,
            (kControlBase, PHASE) => self.phase = value & CONTROL__PHASE__CODE_bm,
            (kControlBase, HALT | EXIT) => self.gate.shut(),
            (kControlBase, WINDOW) => {
                self.window = value & (CONTROL__WINDOW__ENABLE_bm | CONTROL__WINDOW__SLOT_bm);
            }
            _ => self.memories.write(address, value)?,
        }
        Some(())
    }

    /// Whether the gate grants an instruction fetch from this word of flash.
    pub fn fetch(&mut self, address: u32) -> bool {
        self.gate.fetch(address)
    }

    /// Every byte sent to the UART.
    pub fn console(&self) -> &[u8] {
        &self.console
    }

    pub(crate) fn memories(&self) -> &Memories {
        &self.memories
    }
}
