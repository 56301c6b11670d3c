//! One flipped bit in each signature: of any flip-flop or of the store, in any cycle.

use std::collections::{BTreeMap, HashSet};

use cairn_sign_bench::{Build, Engine, Flip, Hang, Phase, Snapshot};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use slh_dsa::{Message, ParameterSet, SigningKey};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// The right signature.
    Unchanged,
    /// No signature, and every word that the engine released on the way was right.
    Stopped,
    /// Words were wrong or out of place, but no WOTS+ key's signature has more than one wrong word.
    Damaged,
    /// Some WOTS+ key's signature has. `Forged` also verifies.
    WrongLayer,
    Forged,
}

/// A signature with no fault: the engine before each command, and what that command output.
struct Reference {
    build: Build,
    key: SigningKey,
    flags: u32,
    parts: Vec<(Snapshot, Vec<u8>)>,
    end: u64,
}

impl Reference {
    fn new(build: Build, set: ParameterSet, flags: u32) -> Self {
        let key = key(set);
        let mut engine = engine_with(build, &key);
        let (mut parts, mut phase) = (Vec::new(), Phase::Ready);
        while parts.is_empty() || phase != Phase::Ready {
            let before = engine.snapshot();
            command(&mut engine, phase, flags).unwrap();
            let bytes;
            (bytes, phase) = output(&mut engine);
            parts.push((before, bytes));
        }
        Self { build, key, flags, parts, end: engine.cycle() }
    }

    fn engine(&self) -> Engine {
        let mut engine = Engine::new(self.build, None);
        engine.patience = self.end / 5;
        engine
    }

    /// Half are uniform over the bits, and half over the registers, which favours the small ones
    /// that steer. The other family's cores are idle, so they are left out.
    fn sample(&self, count: usize) -> Vec<Flip> {
        let (engine, mut random) = (self.engine(), StdRng::seed_from_u64(17));
        let idle = if self.key.set().name().contains("SHA2") { "keccak" } else { "sha2" };
        let registers = engine.registers().iter().enumerate();
        let used: Vec<_> = registers.filter(|(_, it)| !it.name.contains(idle)).collect();
        // The store has four times the bits of all the rest, and most of them are never read.
        let weights = used.iter().map(|(_, it)| if it.is_store() { 2048 } else { it.bits() });
        let by_bits = rand::distributions::WeightedIndex::new(weights).unwrap();
        let flip = |number: usize| {
            let by_register = random.gen_range(0..used.len());
            let (register, it) = used[[random.sample(&by_bits), by_register][number % 2]];
            let cycle = random.gen_range(self.parts[0].0.cycle..self.end);
            Flip { cycle, register, bit: random.gen_range(0..it.bits()) }
        };
        (0..count).map(flip).collect()
    }

    /// Firmware that goes on for as long as the engine lets it, and keeps all that it is given.
    fn released(&self, flip: Flip) -> (Vec<Vec<u8>>, bool) {
        let first = self.parts.partition_point(|(before, _)| before.cycle <= flip.cycle) - 1;
        let right = |range: std::ops::Range<usize>| self.parts[range].iter().map(|it| it.1.clone());
        let (mut engine, mut parts): (_, Vec<_>) = (self.engine(), right(0..first).collect());
        engine.restore(&self.parts[first].0);
        engine.flip = Some(flip);
        let fors_trees = self.key.set().fors_trees() as usize;
        let mut phase = match first {
            0 => Phase::Ready,
            _ if first <= fors_trees => Phase::Fors,
            _ => Phase::Hypertree,
        };
        while parts.len() < 2 * self.parts.len() {
            let part = command(&mut engine, phase, self.flags).and_then(|()| engine.output());
            let Ok((bytes, status)) = part else { break };
            parts.push(bytes);
            phase = status.phase;
            if status.fault || matches!(phase, Phase::NoKey | Phase::Ready) {
                return (parts, !status.fault && !status.error);
            }
            if self.parts.get(parts.len()).is_some_and(|(before, _)| engine.is_as(before)) {
                parts.extend(right(parts.len()..self.parts.len()));
                return (parts, true);
            }
        }
        (parts, false)
    }

    fn judge(&self, flip: Flip) -> Outcome {
        let (parts, is_whole) = self.released(flip);
        let (set, signature) = (self.key.set(), parts.concat());
        let expected = self.parts.iter().flat_map(|it| it.1.clone()).collect::<Vec<_>>();
        if expected.starts_with(&signature) {
            let is_right = is_whole && signature == expected;
            return if is_right { Outcome::Unchanged } else { Outcome::Stopped };
        }
        let verifies = self.key.verifying_key().verify(&Message::internal(MESSAGE), &signature);
        // By value and not by place: a repeated command, or a wrong count in the port, only moves
        // words that are right.
        let right: HashSet<_> = expected.chunks(4).chain([&[0; 4][..]]).collect();
        let wots_bytes = set.chains() as usize * set.node_bytes();
        let is_wrong =
            |wots: &[u8]| wots.chunks(4).filter(|word| !right.contains(word)).count() > 1;
        match (parts.iter().filter_map(|part| part.get(..wots_bytes)).any(is_wrong), verifies) {
            (false, _) => Outcome::Damaged,
            (true, Err(_)) => Outcome::WrongLayer,
            (true, Ok(())) => Outcome::Forged,
        }
    }

    /// Prints a line of counts, and gives the registers whose flips had each outcome.
    fn campaign(&self, count: usize) -> BTreeMap<Outcome, Vec<String>> {
        let flips = self.sample(count);
        let outcomes: Vec<_> = flips.par_iter().map(|&flip| self.judge(flip)).collect();
        let (engine, mut found) = (self.engine(), BTreeMap::<_, Vec<_>>::new());
        for (flip, outcome) in flips.iter().zip(outcomes) {
            found.entry(outcome).or_default().push(engine.registers()[flip.register].name.clone());
        }
        let counts: BTreeMap<_, _> = found.iter().map(|(it, names)| (it, names.len())).collect();
        let times = if self.flags & ONCE == 0 { "twice" } else { "once" };
        println!("campaign: {}, {:?}, {times}: {counts:?}", self.key.set(), self.build);
        println!("  damaged by {:?}", found.get(&Outcome::Damaged));
        found
    }
}

fn command(engine: &mut Engine, phase: Phase, flags: u32) -> Result<(), Hang> {
    if phase == Phase::Ready { engine.begin(MESSAGE, flags) } else { engine.go_on(phase) }
}

fn twice(counts: [usize; 3]) {
    for ((build, set), count) in QUICKEST.into_iter().zip(counts).filter(|&(_, count)| count != 0) {
        let found = Reference::new(build, set, DETERMINISTIC).campaign(count);
        assert_eq!(found.get(&Outcome::Forged), None);
        assert_eq!(found.get(&Outcome::WrongLayer), None);
        assert!(found.contains_key(&Outcome::Stopped));
    }
}

fn once(count: usize) {
    let reference = Reference::new(Build::Unmasked, ParameterSet::SHAKE_128F, DETERMINISTIC | ONCE);
    assert!(reference.campaign(count).contains_key(&Outcome::Forged));
}

#[test]
fn computed_twice_no_one_time_key_signs_a_wrong_value() {
    twice([0, 30, 0]);
}

#[test]
fn computed_once_some_do() {
    once(20);
}

#[test]
#[ignore = "it is long: //:evidence runs it"]
fn the_whole_campaigns() {
    twice([100, 1000, 100]);
    once(200);
}

/// Between two FORS trees or two layers, where both computations would see it alike.
#[test]
fn no_flip_of_the_mode_or_of_a_place_gets_a_wrong_layer_released() {
    let reference = Reference::new(Build::Unmasked, ParameterSet::SHAKE_128F, DETERMINISTIC);
    let engine = reference.engine();
    for (name, part) in [("u_control.mode_q", 22), ("progress_q", 22), ("progress_q", 54)] {
        let (register, cycle) = (engine.find(name), reference.parts[part].0.cycle);
        for bit in 0..engine.registers()[register].bits() {
            let (parts, _) = reference.released(Flip { cycle, register, bit });
            let is_right =
                parts.iter().zip(&reference.parts).all(|(it, right)| right.1.starts_with(it));
            assert!(is_right, "{name} {bit}");
        }
    }
}
