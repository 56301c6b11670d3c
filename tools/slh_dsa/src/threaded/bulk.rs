//! Verification of many signatures at once.

use super::work::{Work, accelerated_nodes};
use crate::lanes::{LANES, Node};
use crate::verify::{recoveries, roots_of_one_key};
use crate::{Error, Resources, Signed};

/// The most signatures in one call of an accelerator.
const ACCELERATOR_SIGNATURES: usize = 4096;

/// What [`crate::VerifyingKey::verify`] would say of each item, in order. Keys and sets may be mixed.
///
/// Signatures by one key share the lanes, so this is quicker than one at a time even on one
/// thread. The outer error is for work that could not be finished.
pub fn verify_bulk(
    items: &[Signed],
    resources: &Resources,
) -> Result<Vec<Result<(), Error>>, Error> {
    let mut verdicts: Vec<_> = items.iter().map(Signed::check_length).collect();
    let mut order: Vec<usize> = (0..items.len()).filter(|&i| verdicts[i].is_ok()).collect();
    order.sort_unstable_by_key(|&i| (items[i].key.set().name(), items[i].key.as_bytes()));
    let sorted: Vec<Signed> = order.iter().map(|&i| items[i]).collect();

    let work = Work::start(resources, sorted.len() as u64)?;
    let mut roots = Vec::with_capacity(sorted.len());
    for of_one_set in sorted.chunk_by(|a, b| a.key.set() == b.key.set()) {
        roots.extend(roots_of_one_set(of_one_set, &work)?);
    }
    for (i, root) in order.into_iter().zip(roots) {
        verdicts[i] = items[i].judge(root);
    }
    Ok(verdicts)
}

fn roots_of_one_set(items: &[Signed], work: &Work) -> Result<Vec<Node>, Error> {
    let set = items[0].key.set();
    if let Some(accelerator) = work.accelerator(set) {
        let mut roots = Vec::with_capacity(items.len());
        for items in items.chunks(ACCELERATOR_SIGNATURES) {
            let digests = work.map(items.len(), &|i| Ok(items[i].digest()))?;
            let call = || accelerator.recover_roots(set, &recoveries(items, &digests));
            roots.extend(accelerated_nodes(
                work.piece(items.len() as u64, call)?,
                items.len(),
                set,
            )?);
        }
        return Ok(roots);
    }
    let pieces: Vec<_> =
        items.chunk_by(|a, b| a.key == b.key).flat_map(|items| items.chunks(LANES)).collect();
    let piece = |i: usize| {
        work.piece(pieces[i].len() as u64, || roots_of_one_key(pieces[i], work.kernel()))
    };
    Ok(work.map(pieces.len(), &piece)?.concat())
}
