//! One flipped bit while a key is taken or held must leave the right key, or none.

use cairn_sign_bench::{Build, Engine, Flip, Hang, Phase, set_number};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use slh_dsa::ParameterSet;

use crate::support::*;

/// Takes a key, and gives the key registers and PK.seed if the engine reports that it has one.
fn taken(engine: &mut Engine, take: impl Fn(&mut Engine) -> Result<(), Hang>) -> Option<Vec<u8>> {
    take(engine).and_then(|()| engine.status()).ok()?;
    // A flip during that read shows in the next.
    engine.flip = None;
    let status = engine.status().ok()?;
    let key = ["u_keys.key_q", "public_seed_q"].map(|it| engine.peek(engine.find(it))).concat();
    (status.phase == Phase::Ready && !status.error && !status.fault).then_some(key)
}

fn flips_leave_no_other_key(
    set: ParameterSet,
    registers: &[&str],
    take: impl Fn(&mut Engine) -> Result<(), Hang> + Sync,
) {
    let fresh = || {
        let mut engine = Engine::new(Build::Unmasked, None);
        (engine.identity, engine.patience) = (Some(identity()), 10_000);
        engine.status().unwrap();
        engine
    };
    let mut engine = fresh();
    let start = engine.cycle();
    let right = taken(&mut engine, &take).unwrap();

    let mut random = StdRng::seed_from_u64(2);
    let flip = |number: usize| {
        let register = engine.find(registers[number % registers.len()]);
        let bit = random.gen_range(0..engine.registers()[register].bits());
        Flip { cycle: random.gen_range(start..engine.cycle()), register, bit }
    };
    let flips: Vec<_> = (0..cairn_sweep::either(500, 3000)).map(flip).collect();
    let key_after = |&flip: &Flip| {
        let mut engine = fresh();
        engine.flip = Some(flip);
        taken(&mut engine, &take)
    };
    let keys: Vec<_> = flips.par_iter().map(key_after).collect();
    for (flip, key) in flips.iter().zip(&keys) {
        let name = &engine.registers()[flip.register].name;
        assert!(key.as_ref().is_none_or(|key| *key == right), "{set} {name} {flip:?} ");
    }
    assert!(keys.iter().filter(|key| key.is_none()).count() > flips.len() / 10);
}

const STEPS: [&str; 2] = ["u_sequencer.number_q", "u_sequencer.count_q"];

#[test]
fn a_derivation_that_passes_over_the_secret_gives_no_key() {
    let registers = [&STEPS[..], &["u_stream.word_q", "u_stream.number_q"]].concat();
    for set in [ParameterSet::SHAKE_128F, ParameterSet::SHA2_128F] {
        let number = set_number(set).unwrap();
        flips_leave_no_other_key(set, &registers, |engine| engine.write(DERIVE_KEY, number));
    }
}

#[test]
fn a_written_secret_does_not_slip_into_the_public_key() {
    let key = key(ParameterSet::SHAKE_256F);
    let registers = [&STEPS[..], &["u_queue.head_q", "u_queue.tail_q"]].concat();
    flips_leave_no_other_key(key.set(), &registers, |it| it.write_key(key.set(), &key.to_bytes()));
}

#[test]
fn a_key_that_has_changed_releases_nothing() {
    let flips = [("u_keys.moves_left_q", 1), ("u_keys.key_q", 5), ("public_seed_q", 100)];
    for ((build, set), (name, bit)) in
        QUICKEST.into_iter().flat_map(|it| flips.map(|flip| (it, flip)))
    {
        for command in [PUBLIC_KEY, FORS_TREE] {
            let mut engine = engine_with(build, &key(set));
            sign(&mut engine, MESSAGE, ONCE, 0);
            engine.flip = Some(Flip { cycle: 0, register: engine.find(name), bit });
            (0..20).for_each(|_| engine.tick());
            engine.write(command, ONCE).unwrap();
            let (bytes, status) = engine.output().unwrap();
            assert!(status.fault && bytes.is_empty(), "{set} {name}");
        }
    }
}

#[test]
fn a_fault_in_any_cycle_of_a_hash_wipes_as_a_wipe_does() {
    let key = key(ParameterSet::SHA2_192F);
    let secrets = |engine: &Engine| -> Vec<Vec<u8>> {
        let is_secret = |name: &str| {
            let endings = ["key_q", "schedule_q", "working_q", "digest_q", "stream_q", "held_q"];
            endings.iter().any(|ending| name.ends_with(ending))
        };
        let registers = engine.registers().iter().enumerate();
        registers
            .filter(|(_, it)| is_secret(&it.name))
            .map(|(it, _)| engine.peek(it).into())
            .collect()
    };
    let mut wiped = engine_with(Build::Unmasked, &key);
    wiped.write(WIPE, 0).unwrap();
    wiped.status().unwrap();
    for delay in 300..600 {
        let mut engine = engine_with(Build::Unmasked, &key);
        sign(&mut engine, b"", ONCE, 0);
        engine.write(FORS_TREE, 0).unwrap();
        let register = engine.find("mode_inverse_q");
        engine.flip = Some(Flip { cycle: engine.cycle() + delay, register, bit: 0 });
        (0..2000).for_each(|_| engine.tick());
        assert!(secrets(&engine) == secrets(&wiped), "{delay}");
    }
}
