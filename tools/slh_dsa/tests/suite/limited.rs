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

fn make(set: ParameterSet) -> Vec<u8> {
    let [a, b, c] = [1, 2, 3].map(|byte| vec![byte; set.node_bytes()]);
    let (key, tree) = SigningKey::from_seeds_with(set, &a, &b, &c, &Default::default()).unwrap();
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
fn q20_signs_its_stored_signature() {
    let set = ParameterSet::SHA2_128S_Q20;
    assert!(make(set) == std::fs::read(path(set)).unwrap());
}

#[test]
#[ignore = "takes minutes, and rewrites the stored files"]
fn store_again() {
    for &set in ParameterSet::LIMITED {
        std::fs::write(path(set), make(set)).unwrap();
    }
}
