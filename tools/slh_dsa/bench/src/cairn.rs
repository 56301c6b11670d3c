//! Cairn's own figures.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use slh_dsa::*;

use crate::timing::{MESSAGE, Times, time};

pub fn key(set: ParameterSet) -> SigningKey {
    let [a, b, c] = [1, 2, 3].map(|byte| vec![byte; set.node_bytes()]);
    SigningKey::from_seeds(set, &a, &b, &c).expect("the seeds fit")
}

fn message() -> Message<'static> {
    Message::pure(MESSAGE, &[]).expect("no context")
}

fn on_threads(threads: usize) -> Resources<'static> {
    Resources { threads: NonZeroUsize::new(threads), ..Resources::default() }
}

fn sign(key: &SigningKey, resources: Resources) -> Vec<u8> {
    let options = SignOptions {
        randomness: Randomness::Deterministic,
        recompute: false,
        cache: None,
        resources,
    };
    key.sign(&message(), &options).expect("a signature")
}

pub fn times(set: ParameterSet) -> Times {
    let key = key(set);
    let signature = sign(&key, on_threads(1));
    let verify = || key.verifying_key().verify(&message(), &signature).expect("it is valid");
    [time(|| sign(&key, on_threads(1))), time(verify)]
}

/// As many calls of F as there are hashes, with every lane full. Longer hashes cost more.
pub fn floor(set: ParameterSet) -> Times {
    let (count, signing) = (Cell::new(0), AtomicU64::new(0));
    let each = time(|| count.set(Kernel::default().spin(set, 1 << 18))) / count.get() as f64;
    let note = |progress: Progress| signing.store(progress.total, Ordering::Relaxed);
    sign(&key(set), Resources { progress: Some(&note), ..Resources::default() });
    let layer = set.chains() * set.chain_steps() / 2 + 1 + set.tree_height();
    let verifying = set.fors_trees() * (set.fors_height() + 1) + 1 + set.layers() * layer;
    [signing.into_inner() as f64 * each, f64::from(verifying) * each]
}

/// Each kernel, two threads, and verification in bulk.
pub fn print_rows(set: ParameterSet) {
    let key = key(set);
    let (signature, message) = (&sign(&key, on_threads(1)), &message());
    let batch = [Signed { key: key.verifying_key(), message, signature }; 64];
    for kernel in Kernel::available() {
        let resources = Resources { kernel, ..on_threads(1) };
        let [one, many] = [1, 64].map(|n| time(|| verify_bulk(&batch[..n], &resources)) / n as f64);
        let signing = time(|| sign(&key, resources));
        println!("| Cairn's `{}` kernel | {signing:.1} | {one:.3} | {many:.3} |", kernel.name());
    }
    println!("| Cairn on two threads | {:.1} | | |", time(|| sign(&key, on_threads(2))));
}
