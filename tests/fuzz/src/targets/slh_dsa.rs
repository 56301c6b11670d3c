//! SLH-DSA keys and signatures. Only exact lengths decode, and only the genuine signature verifies.
//!
//! An input is the number of a parameter set, then a public key and a signature.

use std::sync::LazyLock;

use cairn::slh_dsa::{Error, Message, ParameterSet, SigningKey, VerifyingKey};
use cases::Holder;

use crate::Reply;

const MESSAGE: &[u8] = b"a message";

static GENUINE: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let input = |set: ParameterSet, key: &[u8], signature: &[u8]| {
        let number = ParameterSet::ALL.iter().position(|&known| known == set).expect("a set");
        [&[number as u8], key, signature].concat()
    };
    let quick = cases::slh(Holder::Owner);
    let mut inputs =
        vec![input(ParameterSet::SHA2_128S, &quick.public_key(), &quick.sign(MESSAGE))];
    for set in [ParameterSet::SHA2_128F, ParameterSet::SHAKE_128F] {
        let key = SigningKey::from_seeds(set, &[1; 16], &[2; 16], &[3; 16]).expect("n is 16");
        let signature = key.sign_deterministic(&Message::internal(MESSAGE));
        inputs.push(input(set, key.verifying_key().as_bytes(), &signature));
    }
    inputs
});

pub fn run(input: &[u8]) -> Reply {
    let (&number, rest) = input.split_first().ok_or("no set")?;
    let index = usize::from(number) % ParameterSet::ALL.len();
    let set = ParameterSet::ALL[index];
    for bytes in [rest, &rest[..rest.len().min(set.private_key_bytes())]] {
        let private = SigningKey::from_bytes(set, bytes).map(|key| key.to_bytes().to_vec());
        let fits = bytes.len() == set.private_key_bytes();
        assert_eq!(private.ok().as_deref(), fits.then_some(bytes));
    }

    let (key_bytes, signature) = rest.split_at(rest.len().min(set.public_key_bytes()));
    let key = VerifyingKey::from_bytes(set, key_bytes);
    assert_eq!(key.is_ok(), key_bytes.len() == set.public_key_bytes());
    let (key, message) = (key?, Message::internal(MESSAGE));
    assert_eq!(key.as_bytes(), key_bytes);

    let verdict = key.verify(&message, signature);
    let is_genuine = |known: &Vec<u8>| usize::from(known[0]) == index && known[1..] == *rest;
    assert_eq!(verdict.is_ok(), GENUINE.iter().any(is_genuine));
    if signature.len() != set.signature_bytes() {
        assert_ne!(verdict, Err(Error::BadSignature), "the length is the reason");
    }
    // This takes the sets that have no seed past the check of the length.
    if !GENUINE.iter().any(|known| usize::from(known[0]) == index) {
        let mut fitted = signature.to_vec();
        fitted.resize(set.signature_bytes(), 0);
        assert_eq!(key.verify(&message, &fitted), Err(Error::BadSignature));
    }
    Ok(verdict?)
}

pub fn seeds() -> Vec<Vec<u8>> {
    GENUINE.clone()
}
