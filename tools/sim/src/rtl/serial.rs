//! The far end of the UART's two wires. A frame has eight data bits and one stop bit.

/// With a rate from NCO.
const TICKS_PER_BIT: u32 = 16;

#[derive(Default)]
pub(super) struct Receiver {
    /// Ticks since the start bit began, while a byte is coming.
    elapsed: Option<u32>,
    byte: u8,
}

impl Receiver {
    /// Takes the pin's level at one tick. Each bit is sampled in its middle.
    pub fn sample(&mut self, level: bool, ticks_per_bit: u16, has_parity: bool) -> Option<u8> {
        let elapsed = self.elapsed.or((!level).then_some(0))?;
        self.elapsed = Some(elapsed + 1);
        let period = u32::from(ticks_per_bit.max(1));
        match (elapsed % period == period / 2).then_some(elapsed / period)? {
            // The start bit falls off the end.
            ..9 => self.byte = self.byte >> 1 | u8::from(level) << 7,
            9 if has_parity => {}
            _ => return self.elapsed.take().and(Some(self.byte)),
        }
        None
    }
}

#[derive(Default)]
pub(super) struct Transmitter {
    frame: u16,
    bits: u32,
    ticks_left: u32,
}

impl Transmitter {
    pub fn is_busy(&self) -> bool {
        self.ticks_left != 0
    }

    /// `odd_parity` is `None` for a frame with no parity bit.
    pub fn send(&mut self, byte: u8, odd_parity: Option<bool>) {
        let ninth = odd_parity.is_none_or(|odd| (byte.count_ones() % 2 == 1) != odd);
        self.frame = 0xfc00 | u16::from(ninth) << 9 | u16::from(byte) << 1;
        self.bits = 10 + u32::from(odd_parity.is_some());
        self.ticks_left = self.bits * TICKS_PER_BIT;
    }

    pub fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    pub fn level(&self) -> bool {
        let bit = self.bits - self.ticks_left.div_ceil(TICKS_PER_BIT);
        !self.is_busy() || self.frame >> bit & 1 != 0
    }
}
