//! The UART (`hw/soc/uart`). A byte takes no time on the wire, and no frame is damaged.

use rom_sys::bindings::*;

use crate::fifo::Fifo;

const TX: u32 = offset!(uart_t, TX);
const DIVISOR: u32 = offset!(uart_t, DIVISOR);
const INTR_STATE: u32 = offset!(ot_uart_t, INTR_STATE);
const INTR_ENABLE: u32 = offset!(ot_uart_t, INTR_ENABLE);
const INTR_TEST: u32 = offset!(ot_uart_t, INTR_TEST);
const ALERT_TEST: u32 = offset!(ot_uart_t, ALERT_TEST);
const CTRL: u32 = offset!(ot_uart_t, CTRL);
const STATUS: u32 = offset!(ot_uart_t, STATUS);
const RDATA: u32 = offset!(ot_uart_t, RDATA);
const WDATA: u32 = offset!(ot_uart_t, WDATA);
const FIFO_CTRL: u32 = offset!(ot_uart_t, FIFO_CTRL);
const FIFO_STATUS: u32 = offset!(ot_uart_t, FIFO_STATUS);
const OVRD: u32 = offset!(ot_uart_t, OVRD);
const VAL: u32 = offset!(ot_uart_t, VAL);
const TIMEOUT_CTRL: u32 = offset!(ot_uart_t, TIMEOUT_CTRL);

const TX_DEPTH: usize = 32;
const RX_DEPTH: usize = 64;

const INTERRUPTS: u32 = 2 * OT_UART__INTR_STATE__TX_EMPTY_bm - 1;
/// The interrupts that follow a condition.
const CONDITIONS: u32 = OT_UART__INTR_STATE__TX_WATERMARK_bm
    | OT_UART__INTR_STATE__RX_WATERMARK_bm
    | OT_UART__INTR_STATE__TX_EMPTY_bm;
const CTRL_BITS: u32 = OT_UART__CTRL__TX_bm
    | OT_UART__CTRL__RX_bm
    | OT_UART__CTRL__NF_bm
    | OT_UART__CTRL__SLPBK_bm
    | OT_UART__CTRL__LLPBK_bm
    | OT_UART__CTRL__PARITY_EN_bm
    | OT_UART__CTRL__PARITY_ODD_bm
    | OT_UART__CTRL__RXBLVL_bm
    | OT_UART__CTRL__NCO_bm;

/// A bit takes this long, in clocks times NCO.
const BIT_TIME: u64 = 1 << 20;

#[derive(Clone, PartialEq)]
pub(crate) struct Uart {
    divisor: u32,
    /// `None` until it is written.
    ctrl: Option<u32>,
    /// The bits of INTR_STATE that an event or a test has set.
    raised: u32,
    enabled: u32,
    fifo_ctrl: u32,
    ovrd: u32,
    timeout_ctrl: u32,
    tx: Fifo<u8>,
    /// A byte that has left the queue, and waits for a rate.
    sending: Option<u8>,
    rx: Fifo<u8>,
    has_sampled: bool,
    /// Since the receiver's queue changed, in clocks times NCO.
    waited: u64,
}

fn bit_if(condition: bool, mask: u32) -> u32 {
    if condition { mask } else { 0 }
}

impl Default for Uart {
    fn default() -> Self {
        Self {
            divisor: UART__DIVISOR__CLOCKS_PER_BIT_reset,
            ctrl: None,
            raised: 0,
            enabled: 0,
            fifo_ctrl: 0,
            ovrd: 0,
            timeout_ctrl: 0,
            tx: Fifo::default(),
            sending: None,
            rx: Fifo::default(),
            has_sampled: false,
            waited: 0,
        }
    }
}

impl Uart {
    fn has(&self, ctrl_bits: u32) -> bool {
        self.ctrl.unwrap_or(0) & ctrl_bits != 0
    }

    fn state(&self) -> u32 {
        let level = |mask: u32| (self.fifo_ctrl & mask) >> mask.trailing_zeros();
        let tx_mark = 1 << level(OT_UART__FIFO_CTRL__TXILVL_bm).min(4);
        let rx_mark = match level(OT_UART__FIFO_CTRL__RXILVL_bm) {
            6 => RX_DEPTH - 2,
            level => 1 << level,
        };
        self.raised
            | bit_if(self.tx.len() < tx_mark, OT_UART__INTR_STATE__TX_WATERMARK_bm)
            | bit_if(self.rx.len() >= rx_mark, OT_UART__INTR_STATE__RX_WATERMARK_bm)
            | bit_if(self.tx.is_empty(), OT_UART__INTR_STATE__TX_EMPTY_bm)
    }

    pub fn interrupts(&self) -> u32 {
        self.state() & self.enabled
    }

    fn status(&self) -> u32 {
        bit_if(self.tx.len() == TX_DEPTH, OT_UART__STATUS__TXFULL_bm)
            | bit_if(self.rx.len() == RX_DEPTH, OT_UART__STATUS__RXFULL_bm)
            | bit_if(self.tx.is_empty(), OT_UART__STATUS__TXEMPTY_bm)
            | bit_if(self.tx.is_empty() && self.sending.is_none(), OT_UART__STATUS__TXIDLE_bm)
            | OT_UART__STATUS__RXIDLE_bm
            | bit_if(self.rx.is_empty(), OT_UART__STATUS__RXEMPTY_bm)
    }

    pub fn read(&mut self, offset: u32) -> Option<u32> {
        Some(match offset {
            TX if self.ctrl.is_none() => return None,
            DIVISOR if self.ctrl.is_none() => self.divisor,
            INTR_STATE => self.state(),
            INTR_ENABLE => self.enabled,
            INTR_TEST | ALERT_TEST | WDATA => 0,
            CTRL => self.ctrl.unwrap_or(0),
            STATUS => self.status(),
            RDATA => {
                self.waited = 0;
                self.rx.pop_front().map_or(0, u32::from)
            }
            FIFO_CTRL => self.fifo_ctrl,
            FIFO_STATUS => {
                self.tx.len() as u32 | (self.rx.len() as u32) << OT_UART__FIFO_STATUS__RXLVL_bp
            }
            OVRD => self.ovrd,
            VAL => bit_if(self.has_sampled, OT_UART__VAL__RX_bm),
            TIMEOUT_CTRL => self.timeout_ctrl,
            _ => return None,
        })
    }

    /// What leaves the pin goes to `console`.
    pub fn write(&mut self, offset: u32, value: u32, console: &mut Vec<u8>) -> Option<()> {
        match offset {
            TX if self.ctrl.is_none() => self.queue(value),
            DIVISOR if self.ctrl.is_none() => {
                self.divisor = value & UART__DIVISOR__CLOCKS_PER_BIT_bm
            }
            INTR_STATE => self.raised &= !value | CONDITIONS,
            INTR_ENABLE => self.enabled = value & INTERRUPTS,
            INTR_TEST => self.raised = self.raised & !CONDITIONS | value & INTERRUPTS,
            ALERT_TEST | STATUS | RDATA | FIFO_STATUS | VAL => {}
            CTRL => {
                self.ctrl = Some(value & CTRL_BITS);
                self.has_sampled |= self.has(OT_UART__CTRL__TX_bm | OT_UART__CTRL__RX_bm)
                    && self.has(OT_UART__CTRL__NCO_bm);
            }
            WDATA => self.queue(value),
            FIFO_CTRL => {
                self.fifo_ctrl =
                    value & (OT_UART__FIFO_CTRL__RXILVL_bm | OT_UART__FIFO_CTRL__TXILVL_bm);
                if value & OT_UART__FIFO_CTRL__RXRST_bm != 0 {
                    self.rx.clear();
                }
                if value & OT_UART__FIFO_CTRL__TXRST_bm != 0 {
                    self.tx.clear();
                }
            }
            OVRD => self.ovrd = value & (OT_UART__OVRD__TXEN_bm | OT_UART__OVRD__TXVAL_bm),
            TIMEOUT_CTRL => {
                self.timeout_ctrl =
                    value & (OT_UART__TIMEOUT_CTRL__VAL_bm | OT_UART__TIMEOUT_CTRL__EN_bm)
            }
            _ => return None,
        }
        self.transmit(console);
        Some(())
    }

    fn queue(&mut self, value: u32) {
        if self.tx.len() < TX_DEPTH {
            self.tx.push_back(value as u8);
        }
    }

    fn transmit(&mut self, console: &mut Vec<u8>) {
        let is_on = self.ctrl.is_none() || self.has(OT_UART__CTRL__TX_bm);
        let has_rate = self.ctrl.is_none() || self.has(OT_UART__CTRL__NCO_bm);
        let is_on_the_pin = !self.has(OT_UART__CTRL__SLPBK_bm | OT_UART__CTRL__LLPBK_bm)
            && self.ovrd & OT_UART__OVRD__TXEN_bm == 0;
        while let Some(byte) = self.sending.take().or_else(|| is_on.then(|| self.tx.pop_front())?) {
            if is_on && !has_rate {
                self.sending = Some(byte);
                return;
            } else if is_on && is_on_the_pin {
                console.push(byte);
            } else if is_on && self.has(OT_UART__CTRL__SLPBK_bm) {
                self.receive(byte);
            }
            self.raised |= bit_if(self.tx.is_empty(), OT_UART__INTR_STATE__TX_DONE_bm);
        }
    }

    fn receive(&mut self, byte: u8) {
        if !self.has(OT_UART__CTRL__RX_bm) {
            return;
        }
        if self.rx.len() == RX_DEPTH {
            self.raised |= OT_UART__INTR_STATE__RX_OVERFLOW_bm;
        } else {
            self.rx.push_back(byte);
            self.waited = 0;
        }
    }

    /// Whether the receiver is on, hears the pin, and has room.
    pub fn wants_input(&self) -> bool {
        self.has(OT_UART__CTRL__RX_bm)
            && self.has(OT_UART__CTRL__NCO_bm)
            && !self.has(OT_UART__CTRL__SLPBK_bm)
            && self.rx.len() < RX_DEPTH
    }

    pub fn take_input(&mut self, byte: u8, console: &mut Vec<u8>) {
        if self.has(OT_UART__CTRL__LLPBK_bm) { console.push(byte) } else { self.receive(byte) }
    }

    /// How much a clock adds to the wait, and where the wait ends.
    fn timeout(&self) -> Option<(u64, u64)> {
        let nco = self.ctrl? >> OT_UART__CTRL__NCO_bp;
        let counts = self.has(OT_UART__CTRL__RX_bm) && !self.rx.is_empty();
        let bits = self.timeout_ctrl & OT_UART__TIMEOUT_CTRL__VAL_bm;
        (self.timeout_ctrl & OT_UART__TIMEOUT_CTRL__EN_bm != 0)
            .then_some((u64::from(nco) * u64::from(counts), u64::from(bits) * BIT_TIME))
    }

    pub fn advance(&mut self, clocks: u64) {
        let Some((rate, limit)) = self.timeout() else { return self.waited = 0 };
        self.waited = self.waited.saturating_add(clocks.saturating_mul(rate));
        if self.waited >= limit {
            self.waited = self.waited.checked_rem(limit).unwrap_or(0);
            self.raised |= OT_UART__INTR_STATE__RX_TIMEOUT_bm;
        }
    }

    /// Until time alone sets a bit of INTR_STATE.
    pub fn clocks_to_interrupt(&self) -> Option<u64> {
        let is_clear = self.raised & OT_UART__INTR_STATE__RX_TIMEOUT_bm == 0;
        let (rate, limit) = self.timeout().filter(|&(rate, _)| is_clear && rate != 0)?;
        Some(limit.saturating_sub(self.waited).div_ceil(rate))
    }
}
