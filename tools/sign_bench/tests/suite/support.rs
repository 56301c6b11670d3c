use std::mem::offset_of;

use cairn_sign_bench::{Build, Engine, IDENTITY_WORDS, Phase};
use rom_sys::bindings::{SIGN__BEGIN__DETERMINISTIC_bm, SIGN__BEGIN__ONCE_bm, sign_t};
use slh_dsa::{ParameterSet, SigningKey};

pub const ONCE: u32 = SIGN__BEGIN__ONCE_bm;
pub const DETERMINISTIC: u32 = SIGN__BEGIN__DETERMINISTIC_bm;
pub const MESSAGE: &[u8] = b"A stone on a stone on a stone";

pub const WIPE: usize = offset_of!(sign_t, WIPE);
pub const WRITE_KEY: usize = offset_of!(sign_t, WRITE_KEY);
pub const DERIVE_KEY: usize = offset_of!(sign_t, DERIVE_KEY);
pub const PUBLIC_KEY: usize = offset_of!(sign_t, PUBLIC_KEY);
pub const BEGIN: usize = offset_of!(sign_t, BEGIN);
pub const DATA: usize = offset_of!(sign_t, DATA);
pub const FORS_TREE: usize = offset_of!(sign_t, FORS_TREE);
pub const SUBTREE: usize = offset_of!(sign_t, SUBTREE);
pub const OUTPUT: usize = offset_of!(sign_t, OUTPUT);

pub const QUICKEST: [(Build, ParameterSet); 3] = [
    (Build::Masked, ParameterSet::SHAKE_128F),
    (Build::Unmasked, ParameterSet::SHAKE_128F),
    (Build::Unmasked, ParameterSet::SHA2_128F),
];

pub fn identity() -> [u32; IDENTITY_WORDS] {
    std::array::from_fn(|index| 0x9e37_79b9_u32.wrapping_mul(index as u32 + 1))
}

pub fn key(set: ParameterSet) -> SigningKey {
    let seed = |first: u8| -> Vec<u8> {
        (0..set.node_bytes() as u8).map(|it| first.wrapping_add(it).wrapping_mul(167)).collect()
    };
    SigningKey::from_seeds(set, &seed(1), &seed(65), &seed(129)).unwrap()
}

pub fn engine_with(build: Build, key: &SigningKey) -> Engine {
    let mut engine = Engine::new(build, Some(7));
    engine.write_key(key.set(), &key.to_bytes()).unwrap();
    assert_eq!(output(&mut engine), (vec![], Phase::Ready));
    engine
}

/// Of a command that must succeed.
pub fn output(engine: &mut Engine) -> (Vec<u8>, Phase) {
    let (bytes, status) = engine.output().unwrap();
    assert!(!status.error && !status.fault, "{status:?}");
    (bytes, status.phase)
}

/// R, and up to so many parts after it.
pub fn sign(engine: &mut Engine, message: &[u8], flags: u32, parts: usize) -> Vec<u8> {
    engine.begin(message, flags).unwrap();
    let (mut signature, mut phase) = output(engine);
    for _ in 0..parts {
        if phase == Phase::Ready {
            break;
        }
        engine.go_on(phase).unwrap();
        let part;
        (part, phase) = output(engine);
        signature.extend(part);
    }
    signature
}
