use std::error::Error as _;

use slh_dsa::signature::rand_core::{TryCryptoRng, TryRng, utils};
use slh_dsa::signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
use slh_dsa::{Error, Message, ParameterSet, Resources, Signature, SigningKey};

const SET: ParameterSet = ParameterSet::SHA2_128F;

/// Gives these bytes, and then fails.
struct Tape<'a>(&'a [u8]);

impl TryRng for Tape<'_> {
    type Error = std::io::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        std::io::Read::read_exact(&mut self.0, bytes)
    }
}

impl TryCryptoRng for Tape<'_> {}

#[test]
fn a_key_comes_from_the_callers_rng() {
    let seeds = [[1; 16], [2; 16], [3; 16]].concat();
    let generate =
        |tape| SigningKey::generate_from_rng(SET, &mut Tape(tape), &Resources::default());
    assert_eq!(generate(&seeds).unwrap().0.to_bytes(), crate::fixed_key(SET).to_bytes());
    assert!(matches!(generate(&seeds[1..]), Err(Error::Randomness(_))));
}

#[test]
fn the_traits_sign_the_pure_message_with_the_callers_rng() {
    let key = crate::fixed_key(SET);
    let expected = key.sign_with_randomness(&Message::pure(b"m", b"").unwrap(), &[7; 16]).unwrap();
    assert!(key.try_sign_with_rng(&mut Tape(&[7; 16]), b"m").unwrap().to_vec() == expected);
    assert!(key.try_sign_with_rng(&mut Tape(&[]), b"m").is_err());
    assert!(key.try_sign(b"m").unwrap() != key.try_sign(b"m").unwrap());
}

#[test]
fn a_refusal_keeps_its_cause() {
    let key = crate::fixed_key(SET);
    let (public, signature) = (Keypair::verifying_key(&key), key.try_sign(b"m").unwrap());
    let cause = |message: &[u8], signature: &Signature| {
        let error = Verifier::verify(&public, message, signature).err()?;
        Some(error.source().unwrap().downcast_ref::<Error>().unwrap().clone())
    };
    assert_eq!(cause(b"m", &signature), None);
    assert_eq!(cause(b"n", &signature), Some(Error::BadSignature));
    assert!(matches!(cause(b"m", &[0; 9][..].into()), Some(Error::Length { found: 9, .. })));
}
