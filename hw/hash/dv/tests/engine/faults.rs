//! One flip of a control flip-flop, while two chains run. A wrong node is as good as a refusal, but
//! a node that has missed a step is what a forger needs, and must be noticed.

use std::collections::{BTreeMap, HashSet};

use cairn_hash_dv::register;
use cairn_hash_dv::rtl::{Access, BUILDS, Build, Rtl};
use rom_sys::bindings::*;

use crate::support::*;

const N: usize = 16;
/// The seed, then each chain's operand.
const MEMORY: [[u8; N]; 3] = [*b"the seed of keys", *b"a first operand.", *b"and a second one"];
const DIGITS: [u32; 2] = [14, 13];
const CHAIN_END: u32 = 15;

/// Wider registers hold data, or addresses and counts that the checksum covers.
const CONTROL_BITS: u32 = 8;
const HANG_CYCLES: u32 = 2_000;

#[derive(Clone, Copy)]
struct Flip {
    register: usize,
    bit: u32,
    /// From the first CHAIN.
    cycle: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Unchanged,
    WrongNode,
    Alert,
    Hang,
    Noticed,
    ShortAndNoticed,
    ShortAndUnseen,
}

struct Answer {
    chain_cycles: u32,
    node: Vec<u8>,
    checksum_and_status: [u32; 2],
}

/// The engine on a memory with no wait states.
struct Run<'a> {
    rtl: &'a mut Rtl,
    cycle: u32,
    fetched: Option<Option<u32>>,
    flip: Option<Flip>,
}

impl Run<'_> {
    fn access(&mut self, offset: u32, write: Option<u32>) -> Result<u32, Outcome> {
        while self.cycle < HANG_CYCLES {
            if let Some(flip) = self.flip.filter(|flip| flip.cycle == self.cycle) {
                self.rtl.flip(flip.register, flip.bit);
            }
            let outputs = self.rtl.cycle(Some(Access { offset, write }), true, self.fetched);
            self.cycle += 1;
            self.fetched = outputs.fetch.map(|(address, _)| {
                let word = MEMORY.as_flattened().get(address as usize..)?.first_chunk()?;
                Some(u32::from_le_bytes(*word))
            });
            if outputs.alert {
                return Err(Outcome::Alert);
            }
            if let Some(response) = outputs.response {
                return Ok(response.expect("a register of the map"));
            }
        }
        Err(Outcome::Hang)
    }

    fn write_all(&mut self, commands: &[(u32, u32)]) -> Result<(), Outcome> {
        commands.iter().try_for_each(|&(offset, value)| self.access(offset, Some(value)).map(drop))
    }
}

fn run_chains(rtl: &mut Rtl, core: u32, flip: Option<Flip>) -> Result<Answer, Outcome> {
    rtl.reset();
    let mut run = Run { rtl, cycle: 0, fetched: None, flip: None };
    run.write_all(&[
        (register!(RESET), 0),
        (register!(CONFIGURE), 0x44 | core << HASH__CONFIGURE__CORE_bp),
        (register!(BEGIN), kHashMidstate),
        (register!(SOURCE), 0),
        (register!(FETCH), 4),
        (register!(ABSORB), 0),
        (register!(FINISH), 0),
        (register!(ADDRESS), 0),
        (register!(TREE_HIGH), 0),
        (register!(TREE_LOW), 0),
        (register!(KEY_PAIR), 0),
        (register!(FETCH), 8),
        (register!(BEGIN), kHashSeeded | kHashAddressed),
    ])?;
    run.access(register!(STATUS), None)?;

    (run.cycle, run.flip) = (0, flip);
    run.write_all(&[
        (register!(CHAIN), DIGITS[0]),
        (register!(CHAIN), DIGITS[1] | 1 << HASH__CHAIN__CHAIN_bp),
    ])?;
    run.access(register!(STATUS), None)?;
    let chain_cycles = run.cycle;

    run.write_all(&[(register!(FINISH), 0)])?;
    let mut node = Vec::new();
    for offset in (0..N as u32).step_by(4) {
        node.extend(run.access(register!(RESULT) + offset, None)?.to_le_bytes());
    }
    let checksum_and_status =
        [run.access(register!(CHECKSUM), None)?, run.access(register!(STATUS), None)?];
    Ok(Answer { chain_cycles, node, checksum_and_status })
}

fn tweaked_hash(core: u32, chain: u32, step: u32, nodes: &[u8]) -> Vec<u8> {
    let head = vec![0; if core == kCoreKeccak { 24 } else { 14 }];
    let address = [&head[..], &chain.to_be_bytes(), &step.to_be_bytes()].concat();
    digest(core, &[&padded_seed(core, &MEMORY[0]), &address, nodes].concat())[..N].to_vec()
}

/// Where a chain ends if it runs any choice of its steps. The last entry has run them all.
fn ends(core: u32, chain: u32, start: &[u8]) -> Vec<Vec<u8>> {
    (DIGITS[chain as usize]..CHAIN_END).fold(vec![start.to_vec()], |skipping, step| {
        let taking = skipping.iter().map(|node| tweaked_hash(core, chain, step, node)).collect();
        [skipping, taking].concat()
    })
}

/// The right key, and those with steps missing. The second chain may also have gone on from the
/// first one's digest, which is stale.
fn keys(core: u32) -> (Vec<u8>, HashSet<Vec<u8>>) {
    let mut keys = Vec::new();
    for first in ends(core, 0, &MEMORY[1]) {
        for second in [ends(core, 1, &first), ends(core, 1, &MEMORY[2])].concat() {
            keys.push(tweaked_hash(core, 0, 0, &[&first[..], &second].concat()));
        }
    }
    (keys.pop().expect("the key with every step"), keys.into_iter().collect())
}

fn flip_every_control_bit(build: Build, core: u32, unit: &str) {
    let mut rtl = Rtl::new(build);
    let (key, short_keys) = keys(core);
    let genuine = run_chains(&mut rtl, core, None).expect("a run with no fault");
    assert_eq!(genuine.node, key);

    let mut outcomes = BTreeMap::<Outcome, u32>::new();
    let mut unseen = Vec::new();
    for register in 0..rtl.registers().len() {
        let (name, bits) = (rtl.registers()[register].name.clone(), rtl.registers()[register].bits);
        if bits > CONTROL_BITS || (name.contains(".gen_") && !name.contains(unit)) {
            continue;
        }
        // A flag may matter in only one cycle.
        let stride = if bits == 1 { 1 } else { cairn_sweep::either(8, 1) };
        for bit in 0..bits {
            for cycle in (bit % stride..genuine.chain_cycles).step_by(stride as usize) {
                let answer = run_chains(&mut rtl, core, Some(Flip { register, bit, cycle }));
                let outcome = answer.map_or_else(std::convert::identity, |answer| {
                    let noticed = answer.checksum_and_status != genuine.checksum_and_status;
                    match (short_keys.contains(&answer.node), noticed) {
                        (true, true) => Outcome::ShortAndNoticed,
                        (true, false) => Outcome::ShortAndUnseen,
                        (false, true) => Outcome::Noticed,
                        (false, false) if answer.node == key => Outcome::Unchanged,
                        (false, false) => Outcome::WrongNode,
                    }
                });
                *outcomes.entry(outcome).or_default() += 1;
                if outcome == Outcome::ShortAndUnseen {
                    unseen.push(format!("{name}:{bit} in cycle {cycle}"));
                }
            }
        }
    }
    println!("{}, {unit}: {outcomes:?}", build.name);
    assert!(unseen.is_empty(), "{}: a step was lost unseen by {unseen:#?}", build.name);
    // Otherwise the test could not tell a short chain, or the alert, when it saw one.
    assert!(outcomes.contains_key(&Outcome::ShortAndNoticed));
    assert!(outcomes.contains_key(&Outcome::Alert));
}

#[test]
fn no_flip_shortens_a_sha2_chain_unseen() {
    for build in BUILDS {
        flip_every_control_bit(build, kCoreSha256, "u_sha256");
    }
}

#[test]
fn no_flip_shortens_a_shake_chain_unseen() {
    for build in BUILDS {
        flip_every_control_bit(build, kCoreKeccak, "u_keccak");
    }
}

#[test]
fn a_flip_of_any_doubled_register_raises_the_alert() {
    for build in BUILDS {
        let mut rtl = Rtl::new(build);
        let names: Vec<_> = rtl.registers().iter().map(|register| register.name.clone()).collect();
        let is_doubled = |name: &str| {
            name.ends_with("_inverse_q")
                || names.contains(&format!("{}_inverse_q", name.trim_end_matches("_q")))
        };
        let doubled: Vec<_> = (0..names.len()).filter(|&at| is_doubled(&names[at])).collect();
        assert_eq!(doubled.len(), 12, "the sequencer's pair, Keccak's, and two for each of SHA-2");
        for register in doubled {
            for bit in 0..rtl.registers()[register].bits {
                let flip = Flip { register, bit, cycle: 20 };
                let outcome = run_chains(&mut rtl, kCoreSha256, Some(flip)).err();
                assert_eq!(outcome, Some(Outcome::Alert), "{}:{bit}", names[register]);
            }
        }
    }
}
