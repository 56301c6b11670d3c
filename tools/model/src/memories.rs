//! SRAM, flash and OTP.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use rom_sys::Otp;
use rom_sys::bindings::{
    kFlashBase, kFlashSizeBytes, kOtpLifeCycle, kOtpSpxEnable, kRawTestUnlocked0, kSpxSuccess,
    kSramBase, kSramSizeBytes,
};

const ERASED: u32 = u32::MAX;
const SRAM_WORDS: usize = kSramSizeBytes as usize / 4;

/// Cells, because the C code writes here through its own pointers; aligned for what it stores.
#[repr(align(16))]
struct Sram([Cell<u32>; SRAM_WORDS]);

pub(crate) struct Memories {
    sram: Rc<Sram>,
    flash: Arc<[u8]>,
    otp: Otp,
}

#[inline]
fn word_at(bytes: &[u8], offset: u32) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset as usize..)?.first_chunk()?))
}

impl Memories {
    pub fn new(flash: &[u8], otp: &Otp) -> Self {
        let mut flash = flash.to_vec();
        flash.resize(flash.len().next_multiple_of(4), 0xff);
        Self {
            sram: Rc::new(Sram([const { Cell::new(0) }; SRAM_WORDS])),
            flash: flash.into(),
            otp: *otp,
        }
    }

    pub fn restore(&mut self, other: &Self) {
        self.sram.0.iter().zip(&other.sram.0).for_each(|(word, saved)| word.set(saved.get()));
        (self.flash, self.otp) = (other.flash.clone(), other.otp);
    }

    #[inline]
    pub fn sram_word(&self, address: u32) -> Option<&Cell<u32>> {
        self.sram.0.get(address.checked_sub(kSramBase)? as usize / 4)
    }

    #[inline]
    pub fn sram(&self) -> &[Cell<u32>] {
        &self.sram.0
    }

    /// A word of SRAM or flash.
    #[inline]
    pub fn read(&self, address: u32) -> Option<u32> {
        match self.sram_word(address) {
            Some(word) => Some(word.get()),
            None => {
                let offset = address.wrapping_sub(kFlashBase);
                (offset < kFlashSizeBytes).then(|| word_at(&self.flash, offset).unwrap_or(ERASED))
            }
        }
    }

    /// For words that are all in one memory, or all in none: then they are zero, and this is false.
    pub fn read_run(&self, address: u32, words: &mut [u32]) -> bool {
        let offset = address.wrapping_sub(kFlashBase) as usize;
        if offset < kFlashSizeBytes as usize {
            let stored = self.flash.get(offset..).unwrap_or_default().as_chunks().0;
            words.fill(ERASED);
            words
                .iter_mut()
                .zip(stored)
                .for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
            return true;
        }
        let stored =
            self.sram().get(address.wrapping_sub(kSramBase) as usize / 4..).unwrap_or_default();
        words.fill(0);
        words.iter_mut().zip(stored).for_each(|(word, cell)| *word = cell.get());
        !stored.is_empty()
    }

    pub fn write(&self, address: u32, value: u32) -> Option<()> {
        self.sram_word(address).map(|word| word.set(value))
    }

    pub fn read_otp(&self, offset: u32) -> Option<u32> {
        if offset == offset!(otp_t, LIFE_CYCLE) {
            word_at(&self.otp, kOtpLifeCycle)
        } else if offset == offset!(otp_t, SPX_ENABLE) {
            Some(self.spx_enable())
        } else {
            word_at(&self.otp, offset)
        }
    }

    pub fn spx_enable(&self) -> u32 {
        let word = |address| word_at(&self.otp, address).expect("the address is inside OTP");
        let test_unlocked = (0..8).any(|n| word(kOtpLifeCycle) == kRawTestUnlocked0 * (2 * n + 1));
        if test_unlocked { kSpxSuccess } else { word(kOtpSpxEnable) }
    }

    pub fn sram_pointer(&self, address: u32) -> *mut u32 {
        let index = (address - kSramBase) as usize / 4;
        self.sram.0[index..].as_ptr().cast::<u32>().cast_mut()
    }

    /// Zero, which no engine can fetch, for a pointer to anywhere else.
    pub fn sram_address(&self, pointer: *const u32) -> u32 {
        let offset = pointer.addr().wrapping_sub(self.sram.0.as_ptr().addr());
        if offset < size_of::<Sram>() { kSramBase + offset as u32 } else { 0 }
    }
}
