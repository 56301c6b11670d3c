//! Stored signatures of the limited sets, which take up to a minute each to make.
//!
//! Each file is a public key and then its signature. tools/slh_dsa/bench/pycryptodome.py checks them.

use slh_dsa::{Error, Message, ParameterSet, Randomness, SignOptions, SigningKey, VerifyingKey};

fn message() -> Message<'static> {
    Message::pure(b"cairn", b"").unwrap()
}

fn path(set: ParameterSet) -> String {
    format!("tests/stored/{set}.bin")
}

fn key(set: ParameterSet) -> (SigningKey, slh_dsa::TopTree) {
    let [a, b, c] = [1, 2, 3].map(|byte| vec![byte; set.node_bytes()]);
    SigningKey::from_seeds_with(set, &a, &b, &c, &Default::default()).unwrap()
}

fn make(set: ParameterSet) -> Vec<u8> {
    let (key, tree) = key(set);
    let options = SignOptions {
        randomness: Randomness::Deterministic,
        recompute: false,
        cache: Some(&tree),
        ..Default::default()
    };
    [key.verifying_key().as_bytes(), &key.sign(&message(), &options).unwrap()].concat()
}

#[test]
fn stored_signatures_verify_and_altered_ones_do_not() {
    for &set in ParameterSet::LIMITED {
        let mut stored = std::fs::read(path(set)).unwrap();
        let (key, signature) = stored.split_at_mut(set.public_key_bytes());
        let key = VerifyingKey::from_bytes(set, key).unwrap();
        assert_eq!(key.verify(&message(), signature), Ok(()), "{set}");
        for index in (0..signature.len()).step_by(97) {
            signature[index] ^= 1;
            assert_eq!(key.verify(&message(), signature), Err(Error::BadSignature), "{set}");
            signature[index] ^= 1;
        }
    }
}

#[test]
fn q20_makes_its_stored_key_and_in_a_sweep_its_signature() {
    let set = ParameterSet::SHA2_128S_Q20;
    let stored = std::fs::read(path(set)).unwrap();
    match cairn_sweep::is_on() {
        true => assert!(make(set) == stored),
        false => assert!(stored.starts_with(key(set).0.verifying_key().as_bytes())),
    }
}

#[test]
#[ignore = "takes minutes, and rewrites the stored files"]
fn store_again() {
    for &set in ParameterSet::LIMITED {
        std::fs::write(path(set), make(set)).unwrap();
    }
}
