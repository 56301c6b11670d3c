//! A bench for the hash engine. It runs the RTL against a memory with random wait states, and
//! checks every register access and every fetch against the register-level model.

mod rtl;

use std::collections::VecDeque;

use cairn_model::{FetchPort, Hash};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rtl::{Access, Fetch, Rtl};

/// The offset of one of the engine's registers.
#[macro_export]
macro_rules! register {
    ($name:ident) => {
        std::mem::offset_of!(rom_sys::bindings::hash_t, $name) as u32
    };
}

pub const MEMORY_BASE: u32 = 0x2000_0000;

/// More than any test's longest stall.
const STALL_LIMIT_CYCLES: u32 = 2_000_000;

#[derive(Default)]
struct Memory {
    words: Vec<u32>,
    /// What the model has fetched and the RTL has yet to.
    expected: VecDeque<Fetch>,
}

impl Memory {
    fn word(&self, address: u32) -> Option<u32> {
        self.words.get(address.checked_sub(MEMORY_BASE)? as usize / 4).copied()
    }
}

impl FetchPort for Memory {
    fn fetch(&mut self, address: u32, pass: u32) -> Option<u32> {
        self.expected.push_back((address, pass));
        self.word(address)
    }
}

pub struct Bench {
    pub rng: StdRng,
    pub cycles: u64,
    rtl: Rtl,
    model: Hash,
    memory: Memory,
    in_flight: VecDeque<u32>,
    waiting: Option<Fetch>,
    /// The chance, in each cycle, that the bus withholds a grant or an answer, or the CPU idles.
    stall: f64,
}

impl Bench {
    /// The seed also chooses how slow the bus is; every fourth has no stalls at all.
    pub fn new(seed: u64) -> Self {
        Self {
            rng: StdRng::seed_from_u64(seed),
            cycles: 0,
            rtl: Rtl::new(),
            model: Hash::default(),
            memory: Memory::default(),
            in_flight: VecDeque::new(),
            waiting: None,
            stall: [0.0, 0.2, 0.6, 0.9][seed as usize % 4],
        }
    }

    pub fn random_bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.rng.r#gen()).collect()
    }

    /// Adds bytes to memory, with junk to the end of their last word, and returns their address.
    pub fn store(&mut self, bytes: &[u8]) -> u32 {
        let address = MEMORY_BASE + 4 * self.memory.words.len() as u32;
        for chunk in bytes.chunks(4) {
            let mut word: [u8; 4] = self.rng.r#gen();
            word[..chunk.len()].copy_from_slice(chunk);
            self.memory.words.push(u32::from_le_bytes(word));
        }
        address
    }

    fn cycle(&mut self, access: Option<Access>) -> Option<Option<u32>> {
        let grant = !self.rng.gen_bool(self.stall);
        let answered =
            if self.rng.gen_bool(self.stall) { None } else { self.in_flight.pop_front() };
        let outputs = self.rtl.cycle(access, grant, answered.map(|at| self.memory.word(at)));
        self.cycles += 1;

        if let Some(held) = self.waiting.take() {
            assert_eq!(outputs.fetch, Some(held), "a request changed before its grant");
        }
        match outputs.fetch {
            Some(fetch) if grant => {
                assert_eq!(Some(fetch), self.memory.expected.pop_front(), "the model's next fetch");
                self.in_flight.push_back(fetch.0);
            }
            fetch => self.waiting = fetch,
        }
        outputs.response
    }

    fn access(&mut self, access: Access) -> Option<u32> {
        while self.rng.gen_bool(self.stall) {
            self.cycle(None);
        }
        (0..STALL_LIMIT_CYCLES).find_map(|_| self.cycle(Some(access))).expect("the engine hung")
    }

    /// `None` is a bus error.
    pub fn try_write(&mut self, offset: u32, value: u32) -> Option<()> {
        let modelled = self.model.write(offset, value, &mut self.memory);
        let written = self.access(Access { offset, write: Some(value) }).map(drop);
        assert_eq!(written, modelled, "write to {offset:#x}");
        written
    }

    pub fn try_read(&mut self, offset: u32) -> Option<u32> {
        let value = self.access(Access { offset, write: None });
        assert_eq!(value, self.model.read(offset), "read of {offset:#x}");
        assert_eq!(self.memory.expected, [], "fetches that only the model made");
        value
    }

    pub fn write(&mut self, offset: u32, value: u32) {
        self.try_write(offset, value).expect("a register that can be written");
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        self.try_read(offset).expect("a register that can be read")
    }

    /// Makes these bytes the next operands.
    pub fn fetch(&mut self, bytes: &[u8]) {
        let address = self.store(bytes);
        self.write(register!(SOURCE), address);
        self.write(register!(FETCH), bytes.len().div_ceil(4) as u32);
    }

    pub fn absorb(&mut self, bytes: &[u8]) {
        self.fetch(bytes);
        self.write(register!(ABSORB), bytes.len() as u32 % 4);
    }

    /// The first half of the long result.
    pub fn result(&mut self) -> Vec<u8> {
        self.long_result()[..32].to_vec()
    }

    /// Also reads the checksum and the status, so that they too are held against the model.
    pub fn long_result(&mut self) -> Vec<u8> {
        self.read(register!(CHECKSUM));
        self.read(register!(STATUS));
        (0..16).flat_map(|index| self.read(register!(RESULT) + 4 * index).to_le_bytes()).collect()
    }
}
