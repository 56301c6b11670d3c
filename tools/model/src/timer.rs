//! The timer (`hw/soc/cairn_timer.sv`).

use rom_sys::bindings::*;

const ALERT_TEST: u32 = offset!(rv_timer_t, ALERT_TEST);
const CTRL: u32 = offset!(rv_timer_t, CTRL);
const INTR_ENABLE: u32 = offset!(rv_timer_t, INTR_ENABLE0);
const INTR_STATE: u32 = offset!(rv_timer_t, INTR_STATE0);
const INTR_TEST: u32 = offset!(rv_timer_t, INTR_TEST0);
const CFG: u32 = offset!(rv_timer_t, CFG0);
const TIME_LOWER: u32 = offset!(rv_timer_t, TIMER_V_LOWER0);
const TIME_UPPER: u32 = offset!(rv_timer_t, TIMER_V_UPPER0);
const COMPARE_LOWER: u32 = offset!(rv_timer_t, COMPARE_LOWER0_0);
const COMPARE_UPPER: u32 = offset!(rv_timer_t, COMPARE_UPPER0_0);

#[derive(Clone, PartialEq)]
pub(crate) struct Timer {
    active: bool,
    enabled: bool,
    raised: bool,
    config: u32,
    time: u64,
    compare: u64,
    /// Since the last tick.
    clocks: u64,
}

impl Default for Timer {
    fn default() -> Self {
        Self {
            active: false,
            enabled: false,
            raised: false,
            config: RV_TIMER__CFG0__STEP_reset << RV_TIMER__CFG0__STEP_bp,
            time: 0,
            compare: u64::MAX,
            clocks: 0,
        }
    }
}

fn set_half(whole: &mut u64, is_upper: bool, value: u32) {
    let shift = 32 * u32::from(is_upper);
    *whole = *whole & !(u64::from(u32::MAX) << shift) | u64::from(value) << shift;
}

impl Timer {
    fn clocks_per_tick(&self) -> u64 {
        u64::from(self.config & RV_TIMER__CFG0__PRESCALE_bm) + 1
    }

    fn step(&self) -> u64 {
        (self.config >> RV_TIMER__CFG0__STEP_bp).into()
    }

    pub fn interrupts(&self) -> bool {
        self.raised && self.enabled
    }

    pub fn read(&self, offset: u32) -> Option<u32> {
        Some(match offset {
            ALERT_TEST | INTR_TEST => 0,
            CTRL => self.active.into(),
            INTR_ENABLE => self.enabled.into(),
            INTR_STATE => self.raised.into(),
            CFG => self.config,
            TIME_LOWER => self.time as u32,
            TIME_UPPER => (self.time >> 32) as u32,
            COMPARE_LOWER => self.compare as u32,
            COMPARE_UPPER => (self.compare >> 32) as u32,
            _ => return None,
        })
    }

    pub fn write(&mut self, offset: u32, value: u32) -> Option<()> {
        let bit = value & 1 != 0;
        match offset {
            ALERT_TEST => {}
            CTRL => self.active = bit,
            INTR_ENABLE => self.enabled = bit,
            INTR_STATE => self.raised &= !bit,
            INTR_TEST => self.raised |= bit,
            CFG => self.config = value & (RV_TIMER__CFG0__PRESCALE_bm | RV_TIMER__CFG0__STEP_bm),
            TIME_LOWER | TIME_UPPER => set_half(&mut self.time, offset == TIME_UPPER, value),
            COMPARE_LOWER | COMPARE_UPPER => {
                set_half(&mut self.compare, offset == COMPARE_UPPER, value);
                self.raised = false;
            }
            _ => return None,
        }
        self.clocks = self.clocks.min(self.clocks_per_tick() - 1);
        self.advance(0);
        Some(())
    }

    pub fn advance(&mut self, clocks: u64) {
        let clocks = if self.active { self.clocks.saturating_add(clocks) } else { 0 };
        let gained = (clocks / self.clocks_per_tick()).wrapping_mul(self.step());
        self.time = self.time.wrapping_add(gained);
        self.clocks = clocks % self.clocks_per_tick();
        self.raised |= self.active && self.time >= self.compare;
    }

    /// The greatest compare value is how firmware says never.
    pub fn clocks_to_interrupt(&self) -> Option<u64> {
        let may_expire = self.active && self.step() != 0 && self.compare != u64::MAX;
        (may_expire && self.enabled && !self.raised).then(|| {
            let ticks = (self.compare - self.time).div_ceil(self.step());
            ticks.saturating_mul(self.clocks_per_tick()) - self.clocks
        })
    }
}
