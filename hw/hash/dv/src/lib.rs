//! A bench for the hash engine. It runs each build of the RTL against a memory with random wait
//! states, and checks every register access and every fetch against the register-level model.

pub mod rtl;

use std::collections::VecDeque;

use cairn_model::{FetchPort, Hash};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rtl::{Access, BUILDS, Build, Fetch, Rtl};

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
    /// What the model has fetched since the last write.
    modelled: Vec<Fetch>,
}

impl Memory {
    fn word(&self, address: u32) -> Option<u32> {
        self.words.get(address.checked_sub(MEMORY_BASE)? as usize / 4).copied()
    }
}

impl FetchPort for Memory {
    fn fetch(&mut self, address: u32, pass: u32) -> Option<u32> {
        self.modelled.push((address, pass));
        self.word(address)
    }
}

/// One build, and its side of the memory's bus.
struct Engine {
    rtl: Rtl,
    cycles: u64,
    /// What the model has fetched and the RTL has yet to.
    expected: VecDeque<Fetch>,
    in_flight: VecDeque<u32>,
    waiting: Option<Fetch>,
}

pub struct Bench {
    pub rng: StdRng,
    engines: [Engine; BUILDS.len()],
    model: Hash,
    memory: Memory,
    /// The chance, in each cycle, that the bus withholds a grant or an answer, or the CPU idles.
    stall: f64,
}

impl Bench {
    /// The seed also chooses how slow the bus is; every fourth has no stalls at all.
    pub fn new(seed: u64) -> Self {
        Self {
            rng: StdRng::seed_from_u64(seed),
            engines: BUILDS.map(|build| Engine {
                rtl: Rtl::new(build),
                cycles: 0,
                expected: VecDeque::new(),
                in_flight: VecDeque::new(),
                waiting: None,
            }),
            model: Hash::default(),
            memory: Memory::default(),
            stall: [0.0, 0.2, 0.6, 0.9][seed as usize % 4],
        }
    }

    /// Gives every flip-flop a random value, and resets the engines. The model cannot follow a
    /// command that reads a register before any has written it.
    pub fn power_up_at_random(&mut self) {
        for Engine { rtl, .. } in &mut self.engines {
            for register in 0..rtl.registers().len() {
                for bit in 0..rtl.registers()[register].bits {
                    if self.rng.r#gen() {
                        rtl.flip(register, bit);
                    }
                }
            }
            rtl.reset();
        }
    }

    /// How long each of `BUILDS` has run.
    pub fn cycles(&self) -> [u64; BUILDS.len()] {
        self.engines.each_ref().map(|engine| engine.cycles)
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

    fn cycle(&mut self, build: usize, access: Option<Access>) -> Option<Option<u32>> {
        let (engine, name) = (&mut self.engines[build], BUILDS[build].name);
        let grant = !self.rng.gen_bool(self.stall);
        let answered =
            if self.rng.gen_bool(self.stall) { None } else { engine.in_flight.pop_front() };
        let outputs = engine.rtl.cycle(access, grant, answered.map(|at| self.memory.word(at)));
        engine.cycles += 1;

        assert!(!outputs.alert, "{name}: an alert with no fault");
        if let Some(access) = access {
            let stalls = if access.write.is_some() { outputs.full } else { !outputs.idle };
            assert_eq!(outputs.response.is_none(), stalls, "{name}: full_o or idle_o");
        }
        if let Some(held) = engine.waiting.take() {
            assert_eq!(outputs.fetch, Some(held), "{name}: a request changed before its grant");
        }
        match outputs.fetch {
            Some(fetch) if grant => {
                assert_eq!(Some(fetch), engine.expected.pop_front(), "{name}: the next fetch");
                engine.in_flight.push_back(fetch.0);
            }
            fetch => engine.waiting = fetch,
        }
        outputs.response
    }

    fn access(&mut self, build: usize, access: Access) -> Option<u32> {
        while self.rng.gen_bool(self.stall) {
            self.cycle(build, None);
        }
        let response = (0..STALL_LIMIT_CYCLES).find_map(|_| self.cycle(build, Some(access)));
        response.expect("the engine hung")
    }

    /// `None` is a bus error.
    pub fn try_write(&mut self, offset: u32, value: u32) -> Option<()> {
        let modelled = self.model.write(offset, value, &mut self.memory);
        let fetches = std::mem::take(&mut self.memory.modelled);
        for (build, Build { name, .. }) in BUILDS.into_iter().enumerate() {
            self.engines[build].expected.extend(&fetches);
            let written = self.access(build, Access { offset, write: Some(value) }).map(drop);
            assert_eq!(written, modelled, "{name}: write to {offset:#x}");
        }
        modelled
    }

    pub fn try_read(&mut self, offset: u32) -> Option<u32> {
        let modelled = self.model.read(offset);
        for (build, Build { name, .. }) in BUILDS.into_iter().enumerate() {
            let value = self.access(build, Access { offset, write: None });
            assert_eq!(value, modelled, "{name}: read of {offset:#x}");
            assert_eq!(
                self.engines[build].expected,
                [],
                "{name}: fetches that only the model made"
            );
        }
        modelled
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
