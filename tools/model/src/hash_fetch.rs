//! The hash engine's read-ahead. It is modelled because the checksum and the gate both see it.

use crate::fifo::Fifo;

/// What the hash engine fetches from.
pub trait FetchPort {
    /// `pass` is the field of the FETCH command.
    fn fetch(&mut self, address: u32, pass: u32) -> Option<u32>;

    /// Consecutive words, of which any that fails is zero. Returns whether none failed.
    fn fetch_run(&mut self, address: u32, pass: u32, words: &mut [u32]) -> bool {
        fetch_each(self, address, pass, words)
    }
}

pub(crate) fn fetch_each(
    port: &mut (impl FetchPort + ?Sized),
    address: u32,
    pass: u32,
    words: &mut [u32],
) -> bool {
    let mut all = true;
    for (index, word) in (0..).zip(words) {
        let fetched = port.fetch(address.wrapping_add(4 * index), pass);
        (*word, all) = (fetched.unwrap_or(0), all && fetched.is_some());
    }
    all
}

const READ_AHEAD_WORDS: usize = 4;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Operands {
    address: u32,
    words_left: u32,
    pass: u32,
    queue: Fifo<u32>,
    pub address_sum: u32,
    pub failed: bool,
}

impl Operands {
    pub fn drop_unused(&mut self) {
        self.words_left = 0;
        self.queue.clear();
    }

    pub fn source(&mut self, address: u32) {
        self.drop_unused();
        self.address = address;
    }

    pub fn start(&mut self, words: u32, pass: u32, port: &mut dyn FetchPort) {
        (self.words_left, self.pass) = (words, pass);
        self.read_ahead(port);
    }

    pub fn exhausted(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn take(&mut self, port: &mut dyn FetchPort) -> [u8; 4] {
        let word = self.queue.pop_front();
        self.failed |= word.is_none();
        self.read_ahead(port);
        word.unwrap_or(0).to_le_bytes()
    }

    /// Takes as many as `words` holds, four or more, if that leaves the queue as full as it is.
    pub fn take_run(&mut self, words: &mut [u32], port: &mut dyn FetchPort) -> bool {
        let count = words.len() as u32;
        if self.words_left < count || self.queue.len() != READ_AHEAD_WORDS {
            return false;
        }
        let (oldest, rest) = words.split_at_mut(READ_AHEAD_WORDS);
        oldest.iter_mut().zip(self.queue.iter()).for_each(|(word, queued)| *word = *queued);
        for run in [rest, self.queue.make_contiguous()] {
            self.failed |= !port.fetch_run(self.address, self.pass, run);
            let (first, length) = (self.address / 4, run.len() as u32);
            let numbers = (0..length).map(|index| first.wrapping_add(index) % (1 << 30));
            self.address_sum = numbers.fold(self.address_sum, u32::wrapping_add);
            self.address = self.address.wrapping_add(4 * length);
        }
        self.words_left -= count;
        true
    }

    fn read_ahead(&mut self, port: &mut dyn FetchPort) {
        while self.words_left != 0 && self.queue.len() < READ_AHEAD_WORDS {
            let word = port.fetch(self.address, self.pass);
            self.failed |= word.is_none();
            self.queue.push_back(word.unwrap_or(0));
            self.address_sum = self.address_sum.wrapping_add(self.address / 4);
            self.address = self.address.wrapping_add(4);
            self.words_left -= 1;
        }
    }
}
