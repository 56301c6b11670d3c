//! The far end of the UART's wire: eight data bits, no parity, one stop bit.

#[derive(Default)]
pub(crate) struct Receiver {
    /// Cycles since the start bit began, while a byte is coming.
    elapsed: Option<u32>,
    byte: u8,
}

impl Receiver {
    /// Takes the pin's level in one cycle. Each bit is sampled in its middle.
    pub fn sample(&mut self, level: bool, clocks_per_bit: u16) -> Option<u8> {
        let elapsed = self.elapsed.or((!level).then_some(0))?;
        self.elapsed = Some(elapsed + 1);
        let period = u32::from(clocks_per_bit.max(1));
        if elapsed % period != period / 2 {
            return None;
        }
        if elapsed / period < 9 {
            // The start bit falls off the end.
            self.byte = self.byte >> 1 | u8::from(level) << 7;
            return None;
        }
        self.elapsed = None;
        Some(self.byte)
    }
}
