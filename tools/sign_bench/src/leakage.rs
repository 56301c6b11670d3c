//! A fixed-against-random t-test on SK.seed, over power traces that are simulated from the RTL.
//!
//! A trace is one PRF and the chain that follows it. A sample is how many flip-flops change in one
//! cycle: in the whole engine, and in each 64 bits of it alone. There is no noise.

use std::mem::offset_of;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use rom_sys::bindings::sign_t;
use slh_dsa::ParameterSet;

use crate::welch::{self, Group};
use crate::{Build, Engine};

const SET: ParameterSet = ParameterSet::SHAKE_128F;
const PROBE_BYTES: usize = 8;
/// A PRF, fifteen steps, and the cycle in which the shares of the chain's end are taken.
const SECRET_CYCLES: usize = 16 * 25 + 1;
/// Then that end is unmasked and stored.
const PUBLIC_CYCLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    Masked,
    /// A control: the masked core, whose randomness port is held at zero.
    NoRandomness,
    /// A control.
    Unmasked,
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub core: Core,
    /// It gives the fixed secret, every random one, and the engine's randomness.
    pub seed: u64,
    /// Fixes PK.seed in both groups, so that every value of the chain tells the groups apart. The
    /// trace then stops short of the chain's public end.
    pub fixes_pk_seed: bool,
}

pub struct Outcome {
    /// The first is the whole engine.
    pub probes: Vec<String>,
    /// For each cycle, one for each probe.
    pub t: Vec<f64>,
    pub threshold: f64,
}

impl Test {
    /// Even traces have the fixed secret, and odd ones a random one. There must be four or more.
    pub fn run(self, traces: u64, after_each: impl Fn() + Sync) -> Outcome {
        let probes = Probes::of(&Engine::new(self.build(), None)).names;
        let samples = self.cycles() * probes.len();
        let empty = || [Group::new(samples), Group::new(samples)];
        let record = |mut groups: [Group; 2], number| {
            groups[number as usize % 2].add(&self.trace(number));
            after_each();
            groups
        };
        let join = |mut all: [Group; 2], part: [Group; 2]| {
            all.iter_mut().zip(&part).for_each(|(all, part)| all.join(part));
            all
        };
        let [fixed, random] = (0..traces).into_par_iter().fold(empty, record).reduce(empty, join);
        let threshold = welch::threshold(samples, traces / 2);
        Outcome { probes, t: welch::t_values(&fixed, &random), threshold }
    }

    pub fn cycles(self) -> usize {
        SECRET_CYCLES + if self.fixes_pk_seed { 0 } else { PUBLIC_CYCLES }
    }

    fn build(self) -> Build {
        if self.core == Core::Unmasked { Build::Unmasked } else { Build::Masked }
    }

    /// Each has an engine of its own, so none depends on another or on their order.
    pub fn trace(self, number: u64) -> Vec<u16> {
        let stream = |number: u64| {
            let mut seed = [0; 32];
            seed[..16].copy_from_slice([self.seed, number].map(u64::to_le_bytes).as_flattened());
            StdRng::from_seed(seed)
        };
        let (n, mut random) = (SET.node_bytes(), stream(number));
        let mut seeds = vec![0; 3 * n];
        random.fill(&mut seeds[..]);
        if number.is_multiple_of(2) {
            stream(u64::MAX).fill(&mut seeds[..n]);
        }
        if self.fixes_pk_seed {
            stream(u64::MAX - 1).fill(&mut seeds[2 * n..]);
        }

        let entropy = (self.core != Core::NoRandomness).then(|| random.r#gen());
        let mut engine = Engine::new(self.build(), entropy);
        let started = engine
            .write_key(SET, &seeds)
            .and_then(|()| engine.status())
            .and_then(|_| engine.write(offset_of!(sign_t, PUBLIC_KEY), 0));
        started.expect("the engine takes a key");

        // The trace starts with the cycle that loads the key, after which the first round is due.
        let (probes, round) = (Probes::of(&engine), engine.find("u_keccak.u_core.round_q"));
        let mut before = probes.read(&engine);
        let samples = self.cycles() * probes.names.len();
        let mut trace = Vec::with_capacity(samples);
        while trace.len() < samples {
            engine.tick();
            let after = probes.read(&engine);
            if !trace.is_empty() || engine.peek(round) != [0] {
                let whole = trace.len();
                trace.push(0);
                trace.extend(before.iter().zip(&after).map(|(a, b)| (a ^ b).count_ones() as u16));
                trace[whole] = trace[whole..].iter().sum();
            }
            before = after;
        }
        trace
    }
}

/// Every flip-flop that a SHAKE set can change, in parts of up to 64 bits.
struct Probes {
    names: Vec<String>,
    /// A register, and a byte of it.
    starts: Vec<(usize, usize)>,
}

impl Probes {
    fn of(engine: &Engine) -> Self {
        let mut probes = Self { names: vec!["the whole engine".into()], starts: Vec::new() };
        let registers = engine.registers().iter().enumerate();
        for (number, it) in registers.filter(|(_, it)| !it.is_store() && !it.name.contains("sha2"))
        {
            for start in (0..it.entries * it.entry_bytes).step_by(PROBE_BYTES) {
                probes.names.push(format!("{}, from bit {}", it.name, 8 * start));
                probes.starts.push((number, start));
            }
        }
        probes
    }

    fn read(&self, engine: &Engine) -> Vec<u64> {
        let value = |&(register, start): &(usize, usize)| {
            let bytes = &engine.peek(register)[start..];
            match bytes.first_chunk() {
                Some(&whole) => u64::from_le_bytes(whole),
                None => bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte)),
            }
        };
        self.starts.iter().map(value).collect()
    }
}
