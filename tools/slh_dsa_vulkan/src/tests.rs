//! The device against the portable kernel.

use std::sync::LazyLock;

use slh_dsa::*;

use crate::Vulkan;

static DEVICE: LazyLock<std::result::Result<Vulkan, crate::Error>> =
    LazyLock::new(|| Vulkan::open(0));

pub(crate) fn device_or_skip() -> Option<&'static Vulkan> {
    match &*DEVICE {
        Ok(device) => Some(device),
        Err(error @ (crate::Error::NoLoader(_) | crate::Error::NoDevice)) => {
            println!("SKIPPED: {error}");
            None
        }
        Err(error) => panic!("{error}"),
    }
}

fn assert_same_bytes(set: ParameterSet) {
    let Some(device) = device_or_skip() else { return };
    let accelerated = Resources { accelerator: Some(device), ..Resources::default() };
    let (message, seed) = (&Message::internal(b"m"), vec![7; set.node_bytes()]);
    let [(key, signature), expected] =
        [accelerated, Resources { kernel: Kernel::PORTABLE, ..Resources::default() }].map(
            |resources| {
                let (key, _) =
                    SigningKey::from_seeds_with(set, &seed, &seed, &seed, &resources).unwrap();
                let options = SignOptions {
                    randomness: Randomness::Deterministic,
                    recompute: false,
                    cache: None,
                    resources,
                };
                (key.verifying_key().clone(), key.sign(message, &options).unwrap())
            },
        );
    assert!((&key, &signature) == (&expected.0, &expected.1));

    let mut altered = signature.clone();
    altered[signature.len() / 2] ^= 1;
    let stranger = VerifyingKey::from_bytes(set, &vec![1; set.public_key_bytes()]).unwrap();
    let copies = cairn_sweep::either(3, 30);
    let items = [(&key, &signature), (&key, &altered), (&stranger, &signature)];
    let items = items.map(|(key, signature)| Signed { key, message, signature }).repeat(copies);
    let verdicts = verify_bulk(&items, &accelerated).unwrap();
    assert_eq!(
        verdicts.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, false, false].repeat(copies)
    );
}

#[test]
fn sha2_128s() {
    assert_same_bytes(ParameterSet::SHA2_128S);
}

#[test]
fn sha2_192f() {
    assert_same_bytes(ParameterSet::SHA2_192F);
}

#[test]
fn sha2_256f() {
    assert_same_bytes(ParameterSet::SHA2_256F);
}

#[test]
fn shake_stays_on_the_cpu() {
    assert_same_bytes(ParameterSet::SHAKE_128F);
}

#[test]
fn the_stored_signatures_of_the_limited_sets_verify() {
    let Some(device) = device_or_skip() else { return };
    let message = &Message::pure(b"cairn", b"").unwrap();
    for &set in ParameterSet::LIMITED.iter().filter(|&&set| device.supports(set)) {
        let stored = std::fs::read(format!("../slh_dsa/tests/stored/{set}.bin")).unwrap();
        let (key, signature) = stored.split_at(set.public_key_bytes());
        let item = Signed { key: &VerifyingKey::from_bytes(set, key).unwrap(), message, signature };
        let resources = Resources { accelerator: Some(device), ..Resources::default() };
        assert_eq!(verify_bulk(&[item], &resources), Ok(vec![Ok(())]), "{set}");
    }
}
