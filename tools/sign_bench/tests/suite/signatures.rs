use cairn_sign_bench::{Build, Engine, Phase};
use slh_dsa::{Message, ParameterSet};

use crate::support::*;

#[test]
fn a_whole_signature_is_the_hosts() {
    let wide =
        [(Build::Masked, ParameterSet::SHAKE_192F), (Build::Unmasked, ParameterSet::SHA2_192F)];
    for (build, set) in wide {
        let key = key(set);
        let signature = sign(&mut engine_with(build, &key), MESSAGE, DETERMINISTIC | ONCE, 99);
        assert!(signature == key.sign_deterministic(&Message::internal(MESSAGE)), "{set}");
    }
}

/// A tree depends on the whole digest's layout, so this is quick evidence for each row of the table.
#[test]
fn every_sets_signature_begins_as_the_hosts() {
    for &set in ParameterSet::STANDARD {
        let key = key(set);
        let start = sign(&mut engine_with(Build::Unmasked, &key), MESSAGE, DETERMINISTIC | ONCE, 1);
        assert_eq!(start.len(), (2 + set.fors_height() as usize) * set.node_bytes());
        assert!(key.sign_deterministic(&Message::internal(MESSAGE)).starts_with(&start), "{set}");
    }
}

#[test]
fn a_message_may_end_anywhere_in_a_block() {
    let widest =
        [(Build::Masked, ParameterSet::SHAKE_256F), (Build::Unmasked, ParameterSet::SHA2_256F)];
    for (build, set) in QUICKEST.into_iter().chain(widest) {
        let key = key(set);
        let mut engine = engine_with(build, &key);
        for length in 0..=140 {
            let message = vec![length; length.into()];
            // R shows the first hash, and a tree the second.
            let start =
                sign(&mut engine, &message, DETERMINISTIC | ONCE, usize::from(length % 5 == 0));
            let whole = key.sign_deterministic(&Message::internal(&message));
            assert!(whole.starts_with(&start), "{set} {length}");
        }
    }
}

#[test]
fn a_signature_is_hedged_and_computed_twice_by_default() {
    let key = key(ParameterSet::SHAKE_128F);
    let mut engine = engine_with(Build::Unmasked, &key);
    let signature = sign(&mut engine, MESSAGE, 0, 99);
    assert_eq!(key.verifying_key().verify(&Message::internal(MESSAGE), &signature), Ok(()));
    assert!(engine.cycle() > 2 * 25 * 104_926);
    assert!(!signature.starts_with(&sign(&mut engine, MESSAGE, 0, 0)));
}

#[test]
fn the_public_key_is_the_hosts() {
    let sets = ParameterSet::STANDARD.iter().filter(|set| set.name().ends_with('f'));
    for &set in sets {
        let key = key(set);
        let mut engine = Engine::new(Build::Unmasked, Some(1));
        engine.write_key(set, &key.to_bytes()[..3 * set.node_bytes()]).unwrap();
        engine.write(PUBLIC_KEY, 0).unwrap();
        assert_eq!(output(&mut engine), (key.verifying_key().as_bytes().to_vec(), Phase::Ready));
    }
}
