//! Verification (section 9.3), of one signature or of many.

use crate::bits::low_bits;
use crate::hash::Hasher;
use crate::lanes::{LANES, Node};
use crate::message_hash::h_msg;
use crate::work::{Work, accelerated_nodes};
use crate::{Error, Kernel, Message, ParameterSet, Recovery, Resources, VerifyingKey};
use crate::{check_length, fors, hypertree};

/// The most signatures in one call of an accelerator.
const ACCELERATOR_SIGNATURES: usize = 4096;

/// A signature to check.
#[derive(Clone, Copy, Debug)]
pub struct Signed<'a> {
    /// Whose it should be.
    pub key: &'a VerifyingKey,
    /// What it should be over.
    pub message: &'a Message<'a>,
    /// The signature.
    pub signature: &'a [u8],
}

/// What [`VerifyingKey::verify`] would say of each item, in order. Keys and sets may be mixed.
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

fn roots_of_one_key(items: &[Signed], kernel: Kernel) -> Vec<Node> {
    let digests: Vec<_> = items.iter().map(Signed::digest).collect();
    let hasher = Hasher::new(items[0].key.set(), items[0].key.seed(), kernel);
    recover_roots(&hasher, &recoveries(items, &digests))
}

/// Algorithm 20 from line 9: the root that each signature leads to.
pub(crate) fn recover_roots(hasher: &Hasher, batch: &[Recovery]) -> Vec<Node> {
    hypertree::recover(hasher, batch, fors::recover(hasher, batch))
}

fn recoveries<'a>(items: &[Signed<'a>], digests: &'a [Vec<u8>]) -> Vec<Recovery<'a>> {
    let recovery = |(item, digest): (&Signed<'a>, &'a Vec<u8>)| {
        let set = item.key.set();
        let (fors_digest, tree, leaf) = split_digest(set, digest);
        let signature = &item.signature[set.node_bytes()..];
        Recovery { pk_seed: item.key.seed(), fors_digest, tree, leaf, signature }
    };
    items.iter().zip(digests).map(recovery).collect()
}

/// md, idx_tree and idx_leaf: lines 6 to 10 of algorithm 19.
pub(crate) fn split_digest(set: ParameterSet, digest: &[u8]) -> (&[u8], u64, u32) {
    let (fors_digest, indices) = digest.split_at(set.fors_digest_bytes());
    let (tree, leaf) = indices.split_at(set.tree_index_bits().div_ceil(8) as usize);
    (fors_digest, low_bits(tree, set.tree_index_bits()), low_bits(leaf, set.tree_height()) as u32)
}

impl Signed<'_> {
    /// Algorithm 20, slh_verify_internal.
    pub(crate) fn verify(self, kernel: Kernel) -> Result<(), Error> {
        self.check_length()?;
        self.judge(roots_of_one_key(&[self], kernel)[0])
    }

    fn check_length(&self) -> Result<(), Error> {
        check_length("signature", self.signature, self.key.set().signature_bytes())
    }

    fn digest(&self) -> Vec<u8> {
        let set = self.key.set();
        h_msg(set, &self.signature[..set.node_bytes()], self.key.as_bytes(), self.message)
    }

    fn judge(&self, root: Node) -> Result<(), Error> {
        if root == self.key.root() { Ok(()) } else { Err(Error::BadSignature) }
    }
}
