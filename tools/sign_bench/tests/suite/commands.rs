use std::collections::HashSet;

use cairn_sign_bench::{Build, Engine, Phase};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use slh_dsa::{Message, ParameterSet};

use crate::support::*;

#[test]
fn a_command_out_of_its_turn_is_refused_and_outputs_nothing() {
    let refuses = |engine: &mut Engine, commands: &[usize]| {
        for &command in commands {
            let phase = engine.status().unwrap().phase;
            engine.write(command, 0).unwrap();
            let (bytes, status) = engine.output().unwrap();
            assert!(status.error && status.phase == phase && bytes.is_empty(), "{command:#x}");
            assert_eq!(engine.read(OUTPUT), Ok(0));
        }
    };
    refuses(
        &mut Engine::new(Build::Masked, Some(1)),
        &[PUBLIC_KEY, BEGIN, DATA, FORS_TREE, SUBTREE],
    );

    let key = key(ParameterSet::SHAKE_128F);
    let mut engine = engine_with(Build::Masked, &key);
    refuses(&mut engine, &[FORS_TREE, SUBTREE, DATA]);
    sign(&mut engine, MESSAGE, ONCE, 32);
    refuses(&mut engine, &[SUBTREE]);
    sign(&mut engine, MESSAGE, ONCE, 33);
    refuses(&mut engine, &[FORS_TREE]);
}

#[test]
fn a_set_that_the_build_lacks_is_refused() {
    for (build, number) in [(Build::Masked, 1), (Build::Unmasked, 12), (Build::Unmasked, 15)] {
        let mut engine = Engine::new(build, Some(1));
        engine.write(WRITE_KEY, number).unwrap();
        assert!(engine.status().unwrap().error);
    }
}

#[test]
fn a_key_that_is_cut_short_is_none() {
    let mut engine = Engine::new(Build::Masked, Some(1));
    engine.write(WRITE_KEY, 7).unwrap();
    (0..31).for_each(|word| engine.write(DATA, word).unwrap());
    engine.write(PUBLIC_KEY, 0).unwrap();
    let (bytes, status) = engine.output().unwrap();
    assert!(status.error && status.phase == Phase::NoKey && bytes.is_empty());
}

#[test]
fn a_message_that_changes_between_the_two_computations_is_a_fault() {
    let mut engine = engine_with(Build::Masked, &key(ParameterSet::SHAKE_128F));
    engine.write(BEGIN, 0).unwrap();
    for message in [b"one", b"one", b"two", b"two"] {
        engine.write_message(message).unwrap();
    }
    let (bytes, status) = engine.output().unwrap();
    assert!(status.fault && status.phase == Phase::NoKey && bytes.is_empty());

    engine.write(WIPE, 0).unwrap();
    engine.write_key(ParameterSet::SHAKE_128F, &[1; 64]).unwrap();
    assert_eq!(engine.status().unwrap(), status);
}

/// Firmware writes any command at any time, and reads every address. Whatever message it has sent in
/// full is the one message, so all that it may ever see is that signature and the public key.
#[test]
fn no_order_of_commands_shows_more_than_the_signature() {
    for (build, set) in QUICKEST {
        let key = key(set);
        let signature = key.sign_deterministic(&Message::internal(MESSAGE));
        let public = [&signature, key.verifying_key().as_bytes(), &[0; 4]].concat();
        let public: HashSet<_> =
            public.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect();

        let (mut engine, mut random) = (engine_with(build, &key), StdRng::seed_from_u64(5));
        let mut seen = HashSet::new();
        for _ in 0..cairn_sweep::either(1500, 15_000) {
            let once = ONCE * random.gen_range(0..2);
            match random.gen_range(0..300) {
                0 => engine.begin(MESSAGE, DETERMINISTIC | once),
                1 => engine.write(PUBLIC_KEY, ONCE),
                2 => engine.write(BEGIN, DETERMINISTIC).and_then(|()| {
                    (0..random.gen_range(0..40)).try_for_each(|word| engine.write(DATA, word))?;
                    engine.begin(MESSAGE, DETERMINISTIC | once)
                }),
                3..10 => engine.write(SUBTREE, random.r#gen()),
                10..100 => engine.write(FORS_TREE, random.r#gen()),
                100..110 => engine.write([WRITE_KEY, DERIVE_KEY, DATA][random.gen_range(0..3)], 7),
                110..130 => engine.write(4 * random.gen_range(9..1024), random.r#gen()),
                _ => Ok(()),
            }
            .unwrap();
            for _ in 0..random.gen_range(0..200) {
                seen.insert(engine.read(OUTPUT).unwrap());
            }
            let other = 4 * random.gen_range(0..64);
            let is_readable = (0x40..0x50).contains(&other);
            assert_eq!(engine.access(other, None).unwrap().is_some(), is_readable);
        }
        assert!(seen.is_subset(&public), "{set}");
        assert!(seen.len() > 1000, "{set}: it saw only {} words", seen.len());
    }
}
