//! Kernels, threads, the cache and the checks change no byte of a signature.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};

use slh_dsa::*;

use crate::fixed_key;

static MESSAGE: LazyLock<Message> = LazyLock::new(|| Message::internal(b"m"));

fn deterministic(resources: Resources) -> SignOptions {
    SignOptions { randomness: Randomness::Deterministic, resources, ..Default::default() }
}

#[test]
fn every_kernel_and_thread_count_gives_the_portable_bytes() {
    let fast = ParameterSet::STANDARD.iter().skip(1).step_by(2);
    for &set in fast.chain(&[ParameterSet::SHA2_128S]) {
        let key = fixed_key(set);
        let signatures = Kernel::available().into_iter().zip(1..).map(|(kernel, threads)| {
            let resources =
                Resources { kernel, threads: NonZeroUsize::new(threads), ..Default::default() };
            key.sign(&MESSAGE, &SignOptions { recompute: threads > 2, ..deterministic(resources) })
                .unwrap()
        });
        let expected = key.sign_deterministic(&MESSAGE);
        assert!(signatures.into_iter().all(|signature| signature == expected), "{set}");
    }
}

#[test]
fn a_cache_is_used_only_if_it_is_whole_and_this_keys() {
    let (set, resources) = (ParameterSet::SHA2_128F, Resources::default());
    let (key, tree) = SigningKey::generate_with(set, &resources).unwrap();
    let (public, bytes) = (key.verifying_key(), tree.to_bytes());
    let read = TopTree::from_bytes(public, &bytes).unwrap();
    let cached = SignOptions { cache: Some(&read), ..deterministic(resources) };
    assert!(key.sign(&MESSAGE, &cached).unwrap() == key.sign_deterministic(&MESSAGE));

    assert!(matches!(fixed_key(set).sign(&MESSAGE, &cached), Err(Error::BadCache(_))));
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1;
        assert!(
            TopTree::from_bytes(public, &changed).is_err()
                && TopTree::from_bytes(public, &bytes[..index]).is_err()
        );
    }
}

#[test]
fn progress_reaches_its_total_and_work_can_be_cancelled() {
    let key = fixed_key(ParameterSet::SHA2_128S);
    let (seen, cancel) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    let watch = |progress| seen.lock().unwrap().push(progress);
    key.sign(&MESSAGE, &deterministic(Resources { progress: Some(&watch), ..Default::default() }))
        .unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(
        seen.is_sorted_by_key(|progress| progress.done)
            && seen[seen.len() - 1].done == seen[0].total
    );

    let stop = |_| cancel.store(true, Ordering::Relaxed);
    let resources =
        Resources { progress: Some(&stop), cancel: Some(&cancel), ..Default::default() };
    assert_eq!(key.sign(&MESSAGE, &deterministic(resources)), Err(Error::Cancelled));
}

#[test]
fn bulk_verdicts_are_those_of_one_at_a_time() {
    let sets = [ParameterSet::SHA2_128F, ParameterSet::SHAKE_128F, ParameterSet::SHA2_128F];
    let keys = sets.map(|set| SigningKey::generate(set).unwrap());
    let good = keys.each_ref().map(|key| key.sign_deterministic(&MESSAGE));
    let mut signatures: Vec<_> = good.iter().cycle().take(60).cloned().collect();
    signatures[7][5000] ^= 1;
    signatures[20].pop();
    signatures.swap(30, 32);
    let pairs = keys.iter().cycle().zip(&signatures);
    let items: Vec<_> = pairs
        .map(|(key, signature)| Signed { key: key.verifying_key(), message: &MESSAGE, signature })
        .collect();

    let verdicts = verify_bulk(&items, &Resources::default()).unwrap();
    assert_eq!((0..60).filter(|&n| verdicts[n].is_err()).collect::<Vec<_>>(), [7, 20, 30, 32]);
    assert!(
        items
            .iter()
            .zip(verdicts)
            .all(|(item, verdict)| item.key.verify(&MESSAGE, item.signature) == verdict)
    );
}
