use slh_dsa::{Error, Message, ParameterSet, PreHash, SigningKey, VerifyingKey};

use crate::fixed_key;

const SET: ParameterSet = ParameterSet::SHA2_128F;

#[test]
fn a_signature_holds_only_in_its_own_domain_and_context() {
    let key = fixed_key(SET);
    let messages = [
        Message::internal(b"m"),
        Message::pure(b"m", b"").unwrap(),
        Message::pure(b"m", &[7; 255]).unwrap(),
        Message::prehash(PreHash::Sha256, b"m", b"").unwrap(),
        Message::prehash(PreHash::Sha256, b"m", &[7; 255]).unwrap(),
    ];
    for signed in &messages {
        let signature = key.sign_deterministic(signed);
        for claimed in &messages {
            assert_eq!(key.verifying_key().verify(claimed, &signature).is_ok(), claimed == signed);
        }
    }
}

#[test]
fn a_context_of_256_bytes_is_refused() {
    assert_eq!(Message::pure(b"m", &[0; 256]), Err(Error::ContextTooLong(256)));
    assert_eq!(Message::prehash(PreHash::Sha256, b"m", &[0; 256]), Err(Error::ContextTooLong(256)));
}

#[test]
fn a_signature_a_byte_short_or_long_or_changed_is_refused() {
    let (key, message) = (fixed_key(SET), Message::internal(b""));
    let good = key.sign_deterministic(&message);
    let verify = |signature: &[u8]| key.verifying_key().verify(&message, signature);
    assert_eq!(verify(&good), Ok(()));
    for wrong in [&[], &good[..good.len() - 1], &[&good[..], &[0]].concat()] {
        assert!(matches!(verify(wrong), Err(Error::Length { .. })));
    }
    for index in (0..good.len()).step_by(499).chain([good.len() - 1]) {
        let mut changed = good.clone();
        changed[index] ^= 1;
        assert_eq!(verify(&changed), Err(Error::BadSignature), "byte {index}");
    }
}

#[test]
fn keys_and_signatures_of_all_zeros_or_ones_are_refused() {
    for &set in ParameterSet::ALL {
        for byte in [0x00, 0xff] {
            let key = VerifyingKey::from_bytes(set, &vec![byte; set.public_key_bytes()]).unwrap();
            let result = key.verify(&Message::internal(b""), &vec![byte; set.signature_bytes()]);
            assert_eq!(result, Err(Error::BadSignature));
        }
    }
}

#[test]
fn inputs_of_the_wrong_size_are_refused() {
    assert!(VerifyingKey::from_bytes(SET, &[0; 33]).is_err());
    assert!(SigningKey::from_bytes(SET, &[0; 63]).is_err());
    assert!(SigningKey::from_seeds(SET, &[0; 16], &[0; 15], &[0; 17]).is_err());
    assert!(Message::from_digest(PreHash::Sha512, &[0; 32], b"").is_err());
    assert!(fixed_key(SET).sign_with_randomness(&Message::internal(b""), &[0; 17]).is_err());
}

#[test]
fn new_keys_and_hedged_signatures_differ() {
    let [key, other] = [(); 2].map(|()| SigningKey::generate(SET).unwrap());
    assert_ne!(key.verifying_key(), other.verifying_key());
    let message = Message::pure(b"m", b"").unwrap();
    let [first, second] = [(); 2].map(|()| key.sign_hedged(&message).unwrap());
    assert!(first != second);
    assert_eq!(key.verifying_key().verify(&message, &second), Ok(()));
}

#[test]
fn any_number_of_threads_gives_the_same_signature() {
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fixed_key(SET).sign_deterministic(&Message::internal(b"m")))
    });
    assert!(one == five);
}
