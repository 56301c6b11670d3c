//! The engine with what surrounds it: a bus, randomness and an identity.

use rand::rngs::SmallRng;
use rand::{RngCore, SeedableRng};

use crate::rtl::{Build, Pins, Register, Rtl};

pub const IDENTITY_WORDS: usize = 25;

/// An access had no answer within [`Engine::patience`].
#[derive(Debug, PartialEq, Eq)]
pub struct Hang;

/// One bit of a register, inverted as a cycle begins.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    pub cycle: u64,
    pub register: usize,
    pub bit: usize,
}

/// All that an engine holds between two accesses.
#[derive(Clone)]
pub struct Snapshot {
    pub cycle: u64,
    registers: Vec<Vec<u8>>,
    pins: Pins,
    entropy: Option<SmallRng>,
}

pub struct Engine {
    rtl: Rtl,
    pins: Pins,
    cycle: u64,
    entropy: Option<SmallRng>,
    /// With none, the identity port says that it is not usable.
    pub identity: Option<[u32; IDENTITY_WORDS]>,
    pub flip: Option<Flip>,
    /// In cycles. By default, more than any command takes.
    pub patience: u64,
}

impl Engine {
    /// Just out of reset. With no seed, its randomness is all zeros.
    pub fn new(build: Build, seed: Option<u64>) -> Self {
        let mut engine = Self {
            rtl: Rtl::new(build),
            pins: Pins::default(),
            cycle: 0,
            entropy: seed.map(SmallRng::seed_from_u64),
            identity: None,
            flip: None,
            patience: 100_000_000,
        };
        engine.reset();
        engine
    }

    pub fn reset(&mut self) {
        for in_reset in [true, false] {
            self.pins.in_reset = in_reset;
            self.tick();
        }
    }

    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    pub fn registers(&self) -> &[Register] {
        &self.rtl.registers
    }

    /// The number of the one register whose name ends so.
    pub fn find(&self, ending: &str) -> usize {
        let mut found =
            self.registers().iter().enumerate().filter(|it| it.1.name.ends_with(ending));
        match (found.next(), found.next()) {
            (Some((number, _)), None) => number,
            _ => panic!("not exactly one register is called {ending}"),
        }
    }

    /// Each entry in turn, its low byte first.
    pub fn peek(&self, register: usize) -> &[u8] {
        self.rtl.bytes(register)
    }

    pub fn tick(&mut self) {
        if let Some(Flip { register, bit, .. }) = self.flip.take_if(|it| it.cycle <= self.cycle) {
            let Register { entry_bits, entry_bytes, .. } = self.rtl.registers[register];
            let (entry, place) = (bit / entry_bits, bit % entry_bits);
            self.rtl.bytes_mut(register)[entry * entry_bytes + place / 8] ^= 1 << (place % 8);
        }
        if let Some(entropy) = &mut self.entropy {
            (self.pins.masks, self.pins.guards) = (entropy.next_u64(), entropy.next_u32() & 15);
        }
        let (valid, index) = (self.pins.identity_request >> 5, self.pins.identity_request & 31);
        let word = self.identity.and_then(|it| it.get(usize::from(index)).copied());
        self.pins.identity_response = u64::from(valid) << 33
            | u64::from(word.unwrap_or(0)) << 1
            | u64::from(self.identity.is_some());
        self.rtl.tick(&mut self.pins);
        self.cycle += 1;
    }

    /// `None` is a bus error.
    pub fn access(&mut self, offset: usize, written: Option<u32>) -> Result<Option<u32>, Hang> {
        self.pins.reg_request = 1 << 45
            | u64::from(written.is_some()) << 44
            | (offset as u64) << 32
            | u64::from(written.unwrap_or(0));
        for _ in 0..self.patience {
            let response = self.pins.reg_response;
            self.tick();
            if response >> 33 != 0 {
                self.pins.reg_request = 0;
                return Ok((response >> 32 & 1 == 0).then_some(response as u32));
            }
        }
        self.pins.reg_request = 0;
        Err(Hang)
    }

    pub fn snapshot(&self) -> Snapshot {
        let registers = (0..self.registers().len()).map(|it| self.peek(it).to_vec()).collect();
        Snapshot { cycle: self.cycle, registers, pins: self.pins, entropy: self.entropy.clone() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        for (register, bytes) in snapshot.registers.iter().enumerate() {
            self.rtl.bytes_mut(register).copy_from_slice(bytes);
        }
        (self.cycle, self.pins) = (snapshot.cycle, snapshot.pins);
        self.entropy.clone_from(&snapshot.entropy);
    }

    pub fn is_as(&self, snapshot: &Snapshot) -> bool {
        let mut registers = snapshot.registers.iter().enumerate();
        self.cycle == snapshot.cycle && registers.all(|(it, bytes)| self.peek(it) == bytes)
    }
}
