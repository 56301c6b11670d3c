//! The taint that the devices keep, and give back.

use std::mem::offset_of;

use rom_sys::bindings::*;

const HASH_RESET: u32 = kHashBase + offset_of!(hash_t, RESET) as u32;
const HASH_SOURCE: u32 = kHashBase + offset_of!(hash_t, SOURCE) as u32;
const HASH_CHECKSUM: u32 = kHashBase + offset_of!(hash_t, CHECKSUM) as u32;
const HASH_END: u32 = kHashBase + size_of::<hash_t>() as u32;

const IMAGE_SELECT: u32 = kImageBase + offset_of!(image_t, SELECT) as u32;
const IMAGE_USAGE: u32 = kImageBase + offset_of!(image_t, USAGE) as u32;
const TRUSTED_KEY: u32 = kImageBase + offset_of!(image_t, TRUSTED_KEY) as u32;
const FIELD_SELECT: u32 = kImageBase + offset_of!(image_t, FIELD_SELECT) as u32;

const WINDOW_BYTES: u32 = 4 * kRsaWords;
const BIGNUM_COMMAND: u32 = kBignumBase + offset_of!(bignum_t, COMMAND) as u32;
const KEY: u32 = kBignumBase + kBignumKey;
const KEY_END: u32 = KEY + WINDOW_BYTES;
const SIGNATURE: u32 = kBignumBase + kBignumSignature;
const SIGNATURE_END: u32 = SIGNATURE + WINDOW_BYTES;
const RESULT: u32 = kBignumBase + kBignumResult;
const RESULT_END: u32 = RESULT + WINDOW_BYTES;

const TX: u32 = kUartBase + offset_of!(uart_t, TX) as u32;
const RESET_EN: u32 = kControlBase + offset_of!(control_t, RESET_EN) as u32;
const PHASE: u32 = kControlBase + offset_of!(control_t, PHASE) as u32;
const WINDOW: u32 = kControlBase + offset_of!(control_t, WINDOW) as u32;

/// A hash clears taint, so the hash engine's result and status, and the bignum engine's digest,
/// have none.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct DeviceTaint {
    /// It is a sum of the commands since the last reset, and not a hash.
    checksum: bool,
    /// A bit for each word.
    key: u128,
    signature: u128,
    operation: bool,
    /// One mark for the UART, the timer, the PLIC and RESET_EN. Nothing clears it.
    peripherals: bool,
    phase: bool,
    window: bool,
}

/// Whether the device will fetch from what is written to this register.
pub(crate) fn takes_an_address(register: u32) -> bool {
    matches!(register, HASH_SOURCE | IMAGE_SELECT | IMAGE_USAGE | TRUSTED_KEY | FIELD_SELECT)
}

/// The image controller fills these from flash, unseen by the core.
pub(crate) fn is_bignum_integer(register: u32) -> bool {
    (KEY..RESULT_END).contains(&register)
}

fn is_peripheral(register: u32) -> bool {
    register < kOtpBase || register == RESET_EN || register >= kPlicBase
}

impl DeviceTaint {
    pub fn of(&self, register: u32) -> bool {
        let of_word = |words: u128, base: u32| words >> ((register - base) / 4) & 1 != 0;
        match register {
            HASH_CHECKSUM => self.checksum,
            KEY..KEY_END => of_word(self.key, KEY),
            SIGNATURE..SIGNATURE_END => of_word(self.signature, SIGNATURE),
            RESULT..RESULT_END => self.operation || self.key != 0 || self.signature != 0,
            PHASE => self.phase,
            WINDOW => self.window,
            _ => self.peripherals && is_peripheral(register),
        }
    }

    pub fn write(&mut self, register: u32, tainted: bool) {
        let set_word = |words: &mut u128, base: u32| {
            let word = (register - base) / 4;
            *words = *words & !(1 << word) | u128::from(tainted) << word;
        };
        match register {
            HASH_RESET => self.checksum = false,
            _ if (kHashBase..HASH_END).contains(&register) => self.checksum |= tainted,
            KEY..KEY_END => set_word(&mut self.key, KEY),
            SIGNATURE..SIGNATURE_END => set_word(&mut self.signature, SIGNATURE),
            BIGNUM_COMMAND => self.operation = tainted,
            PHASE => self.phase = tainted,
            WINDOW => self.window = tainted,
            // The ROM never turns on the loop by which a byte could come back.
            TX => {}
            _ => self.peripherals |= tainted && is_peripheral(register),
        }
    }
}
