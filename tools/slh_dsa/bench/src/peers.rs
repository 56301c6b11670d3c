//! The other implementations. Those that follow FIPS 205 and can be linked must give our bytes.

use std::process::Command;

use slh_dsa::{Message, ParameterSet};

use crate::cairn;
use crate::timing::{MESSAGE, Times, time};

type Peer = (&'static str, fn(ParameterSet) -> Times);

pub const ALL: [Peer; 5] = [
    ("OpenSSL", openssl),
    ("slh-dsa", rust_crypto),
    ("pqcrypto-sphincsplus", pqcrypto),
    ("purecrypto", pure_crypto),
    ("PyCryptodome", pycryptodome),
];

fn index(set: ParameterSet) -> usize {
    ParameterSet::STANDARD.iter().position(|&known| known == set).expect("a standard set")
}

fn assert_ours(set: ParameterSet, signature: &[u8]) {
    let message = Message::pure(MESSAGE, &[]).expect("no context");
    assert!(cairn::key(set).sign_deterministic(&message) == signature, "{set} differs");
}

/// The numbers on the last line that a command prints, from the right.
fn numbers(command: &mut Command) -> Vec<f64> {
    let output = command.output().expect("the peer starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    text.trim().rsplit([':', ' ']).map_while(|word| word.parse().ok()).collect()
}

fn openssl(set: ParameterSet) -> Times {
    let rates =
        numbers(Command::new("openssl").args(["speed", "-seconds", "1", "-mr", set.name()]));
    [1e3 / rates[1], 1e3 / rates[0]]
}

fn pycryptodome(set: ParameterSet) -> Times {
    let python = std::env::var_os("PEER_PYTHON").expect("run.sh sets PEER_PYTHON");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/pycryptodome.py");
    let times = numbers(Command::new(python).args([script, "time", set.name()]));
    [times[1], times[0]]
}

fn pure_crypto(set: ParameterSet) -> Times {
    use purecrypto::slhdsa::{ParamSet::*, PrivateKey};
    #[rustfmt::skip]
    let theirs = [
        Sha2_128s, Sha2_128f, Sha2_192s, Sha2_192f, Sha2_256s, Sha2_256f,
        Shake_128s, Shake_128f, Shake_192s, Shake_192f, Shake_256s, Shake_256f,
    ];
    let key =
        PrivateKey::from_bytes(theirs[index(set)], &cairn::key(set).to_bytes()).expect("our key");
    let (public, mut signature) = (key.public_key(), Vec::new());
    let signing = time(|| signature = key.sign_deterministic(MESSAGE, &[]).expect("a signature"));
    assert_ours(set, &signature);
    [signing, time(|| assert!(public.verify(&signature, MESSAGE, &[])))]
}

fn rust_crypto(set: ParameterSet) -> Times {
    use rustcrypto::{
        Sha2_128f, Sha2_128s, Sha2_192f, Sha2_192s, Sha2_256f, Sha2_256s, Shake128f, Shake128s,
        Shake192f, Shake192s, Shake256f, Shake256s, SigningKey, VerifyingKey,
    };
    fn times<P: rustcrypto::ParameterSet>(set: slh_dsa::ParameterSet) -> Times {
        let key = SigningKey::<P>::try_from(&cairn::key(set).to_bytes()[..]).expect("our key");
        let (public, mut signature): (&VerifyingKey<P>, _) = (key.as_ref(), None);
        let signing = time(|| signature = key.try_sign_with_context(MESSAGE, &[], None).ok());
        let signature = signature.expect("a signature");
        assert_ours(set, &signature.to_bytes());
        [signing, time(|| public.try_verify_with_context(MESSAGE, &[], &signature).expect("valid"))]
    }
    #[rustfmt::skip]
    let all = [
        times::<Sha2_128s>, times::<Sha2_128f>, times::<Sha2_192s>, times::<Sha2_192f>,
        times::<Sha2_256s>, times::<Sha2_256f>, times::<Shake128s>, times::<Shake128f>,
        times::<Shake192s>, times::<Shake192f>, times::<Shake256s>, times::<Shake256f>,
    ];
    all[index(set)](set)
}

/// SPHINCS+ 3.1: the same work as FIPS 205, but other bytes.
fn pqcrypto(set: ParameterSet) -> Times {
    macro_rules! each {
        ($($name:ident)*) => {
            [$(|| {
                use pqcrypto_sphincsplus::$name::*;
                let ((public, secret), mut signature) = (keypair(), None);
                let signing = time(|| signature = Some(detached_sign(MESSAGE, &secret)));
                let signature = signature.expect("a signature");
                [signing, time(|| verify_detached_signature(&signature, MESSAGE, &public).expect("valid"))]
            }),*]
        };
    }
    let all: [fn() -> Times; 12] = each! {
        sphincssha2128ssimple sphincssha2128fsimple sphincssha2192ssimple sphincssha2192fsimple
        sphincssha2256ssimple sphincssha2256fsimple sphincsshake128ssimple sphincsshake128fsimple
        sphincsshake192ssimple sphincsshake192fsimple sphincsshake256ssimple sphincsshake256fsimple
    };
    all[index(set)]()
}
