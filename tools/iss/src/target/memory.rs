//! A target's memories and devices, with a taint for each byte.

use std::rc::Rc;

use super::board::Board;
use crate::processor::Tainted;

const PAGE_WORDS: usize = 256;

#[derive(Clone)]
struct Page {
    words: [u32; PAGE_WORDS],
    /// A bit for each byte.
    taint: [u8; PAGE_WORDS],
}

#[derive(Clone, Copy)]
struct Bank {
    base: u32,
    /// The offset of its last byte.
    last: u32,
    first_page: usize,
    is_writable: bool,
    is_executable: bool,
}

/// A copy shares each page until it writes there.
#[derive(Clone)]
pub(super) struct Memory {
    banks: Rc<[Bank]>,
    pages: Vec<Rc<Page>>,
}

/// A bit for each byte that the mask has.
#[inline(always)]
pub(super) fn bytes_of(mask: u32) -> u8 {
    ((mask & 0x0101_0101).wrapping_mul(0x0102_0408) >> 24) as u8
}

impl Memory {
    pub fn new(board: &Board) -> Self {
        let (mut banks, mut pages) = (Vec::new(), Vec::new());
        for region in &board.memory {
            let (base, end) = (*region.addresses.start(), *region.addresses.end());
            let (is_writable, is_executable) = (region.is_writable, region.is_executable);
            let (last, first_page) = (end - base, pages.len());
            banks.push(Bank { base, last, first_page, is_writable, is_executable });
            let blank = Page { words: [u32::from_le_bytes([region.fill; 4]); _], taint: [0; _] };
            pages.resize(first_page + last as usize / 4 / PAGE_WORDS + 1, Rc::new(blank));
        }
        let mut memory = Self { banks: banks.into(), pages };
        for contents in &board.contents {
            for (&byte, address) in contents.bytes.iter().zip(contents.address..=u32::MAX) {
                let shift = 8 * (address % 4);
                memory.change(address, |word, _| {
                    *word = *word & !(0xff << shift) | u32::from(byte) << shift
                });
            }
        }
        for address in board.attacker.iter().cloned().flatten() {
            memory.change(address, |_, taint| *taint |= 1 << (address % 4));
        }
        memory
    }

    #[inline(always)]
    fn find(&self, address: u32) -> Option<(&Bank, usize, usize)> {
        let bank = self.banks.iter().find(|bank| address.wrapping_sub(bank.base) <= bank.last)?;
        let word = (address - bank.base) as usize / 4;
        Some((bank, bank.first_page + word / PAGE_WORDS, word % PAGE_WORDS))
    }

    #[inline(always)]
    fn read_if(&self, address: u32, allows: impl Fn(&Bank) -> bool) -> Option<Tainted> {
        let (_, page, word) = self.find(address).filter(|(bank, ..)| allows(bank))?;
        let page = &self.pages[page];
        Some((page.words[word], page.taint[word]))
    }

    #[inline(always)]
    pub fn read(&self, address: u32) -> Option<Tainted> {
        self.read_if(address, |_| true)
    }

    #[inline(always)]
    pub fn fetch(&self, address: u32) -> Option<Tainted> {
        self.read_if(address, |bank| bank.is_executable)
    }

    pub fn writable(&self, address: u32) -> Option<Tainted> {
        self.read_if(address, |bank| bank.is_writable)
    }

    /// Says whether the word can hold code.
    #[inline(always)]
    pub fn write(&mut self, address: u32, value: u32, mask: u32, tainted: bool) -> Option<bool> {
        let (&bank, page, word) = self.find(address).filter(|(bank, ..)| bank.is_writable)?;
        let (page, bytes) = (Rc::make_mut(&mut self.pages[page]), bytes_of(mask));
        page.words[word] = page.words[word] & !mask | value & mask;
        page.taint[word] = page.taint[word] & !bytes | if tainted { bytes } else { 0 };
        Some(bank.is_executable)
    }

    /// Even in a memory that the core cannot write.
    pub fn change(&mut self, address: u32, change: impl FnOnce(&mut u32, &mut u8)) {
        if let Some((_, page, word)) = self.find(address) {
            let page = Rc::make_mut(&mut self.pages[page]);
            change(&mut page.words[word], &mut page.taint[word]);
        }
    }

    /// Most pages are the same ones already.
    pub fn restore(&mut self, other: &Self) {
        let pairs = self.pages.iter_mut().zip(&other.pages);
        pairs.filter(|(ours, theirs)| !Rc::ptr_eq(ours, theirs)).for_each(|(ours, theirs)| {
            *ours = theirs.clone();
        });
    }
}
