//! The devices that can interrupt the core, and the wires between them.

use rom_sys::bindings::{kPlicBase, kPlicSizeBytes, kTimerBase, kUartBase};

use crate::plic::Plic;
use crate::timer::Timer;
use crate::uart::Uart;

/// Bits of `mip` and `mie`.
pub const SOFTWARE_INTERRUPT: u32 = 1 << 3;
pub const TIMER_INTERRUPT: u32 = 1 << 7;
pub const EXTERNAL_INTERRUPT: u32 = 1 << 11;

const PAGE_BYTES: u32 = 0x1000;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Peripherals {
    uart: Uart,
    timer: Timer,
    plic: Plic,
}

#[allow(non_upper_case_globals)] // the C names, as patterns
impl Peripherals {
    pub fn has(address: u32) -> bool {
        [kUartBase, kTimerBase].contains(&(address - address % PAGE_BYTES))
            || address.wrapping_sub(kPlicBase) < kPlicSizeBytes
    }

    fn settle(&mut self) {
        self.plic.sense(self.uart.interrupts());
    }

    pub fn read(&mut self, address: u32) -> Option<u32> {
        match address {
            ..kTimerBase => self.uart.read(address - kUartBase),
            kTimerBase..kPlicBase => self.timer.read(address - kTimerBase),
            kPlicBase.. => self.plic.read(address - kPlicBase),
        }
    }

    pub fn write(&mut self, address: u32, value: u32, console: &mut Vec<u8>) -> Option<()> {
        match address {
            ..kTimerBase => self.uart.write(address - kUartBase, value, console),
            kTimerBase..kPlicBase => self.timer.write(address - kTimerBase, value),
            kPlicBase.. => self.plic.write(address - kPlicBase, value),
        }?;
        self.advance(0);
        Some(())
    }

    pub fn advance(&mut self, clocks: u64) {
        self.uart.advance(clocks);
        self.timer.advance(clocks);
        self.settle();
    }

    pub fn wants_input(&self) -> bool {
        self.uart.wants_input()
    }

    pub fn take_input(&mut self, byte: u8, console: &mut Vec<u8>) {
        self.uart.take_input(byte, console);
        self.settle();
    }

    pub fn interrupts(&self) -> u32 {
        (u32::from(self.plic.software) * SOFTWARE_INTERRUPT)
            | (u32::from(self.timer.interrupts()) * TIMER_INTERRUPT)
            | (u32::from(self.plic.interrupts()) * EXTERNAL_INTERRUPT)
    }

    pub fn clocks_to_interrupt(&self, wanted: u32) -> Option<u64> {
        let timer = self.timer.clocks_to_interrupt().filter(|_| wanted & TIMER_INTERRUPT != 0);
        let uart = self.uart.clocks_to_interrupt().filter(|_| wanted & EXTERNAL_INTERRUPT != 0);
        timer.into_iter().chain(uart).min()
    }
}
