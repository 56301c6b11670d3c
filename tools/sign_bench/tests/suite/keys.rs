use cairn_sign_bench::{Build, Engine, Phase, set_number};
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake256};
use slh_dsa::{HashFamily, Message, ParameterSet, SigningKey};

use crate::support::*;

/// As docs/sign-engine.md defines it.
fn derived(set: ParameterSet) -> SigningKey {
    let third = |part: u8| {
        let label = [b'c', b'd', b'i', (set_number(set).unwrap() as u8) << 4 | part];
        let input = [&label, identity().map(u32::to_le_bytes).as_flattened()].concat();
        let mut bytes = Sha256::digest(&input).to_vec();
        if set.family() == HashFamily::Shake {
            Shake256::digest_xof(&input, &mut bytes);
        }
        bytes[..set.node_bytes()].to_vec()
    };
    SigningKey::from_seeds(set, &third(0), &third(1), &third(2)).unwrap()
}

#[test]
fn a_key_is_derived_as_documented() {
    let wide =
        [(Build::Masked, ParameterSet::SHAKE_256F), (Build::Unmasked, ParameterSet::SHA2_192F)];
    for (build, set) in QUICKEST.into_iter().chain(wide) {
        // With no randomness, a hedged signature can be foreseen.
        let (mut engine, key) = (Engine::new(build, None), derived(set));
        engine.identity = Some(identity());
        engine.write(DERIVE_KEY, set_number(set).unwrap()).unwrap();
        assert_eq!(output(&mut engine), (vec![], Phase::Ready));
        engine.write(PUBLIC_KEY, ONCE).unwrap();
        assert_eq!(output(&mut engine).0, key.verifying_key().as_bytes());
        let whole =
            key.sign_with_randomness(&Message::internal(MESSAGE), &vec![0; set.node_bytes()]);
        assert!(whole.unwrap().starts_with(&sign(&mut engine, MESSAGE, 0, 1)), "{set}");

        engine.begin(MESSAGE, DETERMINISTIC).unwrap();
        let (bytes, status) = engine.output().unwrap();
        assert!(status.error && bytes.is_empty());
    }
}

#[test]
fn nothing_is_derived_from_an_identity_that_is_not_usable() {
    let mut engine = Engine::new(Build::Masked, Some(3));
    engine.write(DERIVE_KEY, 7).unwrap();
    let status = engine.status().unwrap();
    assert!(status.error && !status.fault && status.phase == Phase::NoKey);
}

#[test]
fn a_key_is_written_once_until_it_is_wiped() {
    for (build, set) in QUICKEST {
        let (first, second) = (key(set), derived(set));
        let mut engine = engine_with(build, &first);
        engine.identity = Some(identity());
        let before = sign(&mut engine, MESSAGE, DETERMINISTIC, 1);

        engine.write_key(set, &second.to_bytes()).unwrap();
        assert!(engine.status().unwrap().error);
        assert_eq!(sign(&mut engine, MESSAGE, DETERMINISTIC, 1), before);
        engine.write(DERIVE_KEY, set_number(set).unwrap()).unwrap();
        assert!(engine.status().unwrap().error);
        assert_eq!(sign(&mut engine, MESSAGE, DETERMINISTIC, 1), before);

        engine.write(WIPE, 0).unwrap();
        assert_eq!(output(&mut engine), (vec![], Phase::NoKey));
        engine.write_key(set, &second.to_bytes()).unwrap();
        let after = sign(&mut engine, MESSAGE, DETERMINISTIC, 1);
        assert!(second.sign_deterministic(&Message::internal(MESSAGE)).starts_with(&after));
    }
}

/// Two engines that have held different keys must come to hold the same bits.
#[test]
fn a_wipe_or_a_reset_leaves_nothing_of_the_key() {
    let cases = [ParameterSet::SHAKE_128F, ParameterSet::SHA2_128F, ParameterSet::SHA2_256F];
    for (set, by_reset) in cases.into_iter().flat_map(|set| [(set, false), (set, true)]) {
        let [first, second] = [key(set), derived(set)].map(|key| {
            let mut engine = engine_with(Build::Unmasked, &key);
            sign(&mut engine, MESSAGE, DETERMINISTIC, 1);
            if by_reset {
                engine.write(FORS_TREE, 0).unwrap();
                (0..1000).for_each(|_| engine.tick());
                engine.reset();
            } else {
                engine.write(WIPE, 0).unwrap();
            }
            assert_eq!(output(&mut engine).1, Phase::NoKey);
            engine
        });
        let differing =
            (0..first.registers().len()).filter(|&it| first.peek(it) != second.peek(it));
        let names: Vec<_> = differing.map(|it| &first.registers()[it].name).collect();
        // These hold PK.seed's midstate, or places in the tree.
        let is_public =
            |name: &str| name.ends_with("u_core.seed_q") || name.contains("u_sequencer.u_");
        assert!(names.iter().all(|name| is_public(name)), "{set} {by_reset} {names:?}");
    }
}

#[test]
fn a_masked_key_is_in_no_one_share_and_gets_new_masks_when_it_is_used() {
    let key = key(ParameterSet::SHAKE_256F);
    let mut engine = engine_with(Build::Masked, &key);
    let shares = |engine: &Engine| -> Vec<Vec<u8>> {
        engine.peek(engine.find("u_keys.key_q")).chunks(64).map(Vec::from).collect()
    };
    let before = shares(&engine);
    sign(&mut engine, MESSAGE, 0, 0);
    let after = shares(&engine);
    for it in [&before, &after] {
        let joined: Vec<u8> = (0..64).map(|byte| it[0][byte] ^ it[1][byte] ^ it[2][byte]).collect();
        assert_eq!(joined, key.to_bytes()[..64]);
    }
    for (before, after) in before.iter().zip(&after) {
        let words = |bytes: &[u8]| bytes.as_chunks::<4>().0.to_vec();
        for ((old, new), plain) in
            words(before).iter().zip(words(after)).zip(words(&key.to_bytes()))
        {
            assert!(*old != new && *old != plain && new != plain);
        }
    }
}
