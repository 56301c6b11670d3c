//! Verification (section 9.3).

use alloc::vec::Vec;

use crate::bits::low_bits;
use crate::hash::Hasher;
use crate::lanes::Node;
use crate::message_hash::h_msg;
use crate::{Error, Kernel, Message, ParameterSet, Recovery, VerifyingKey};
use crate::{check_length, fors, hypertree};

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

impl VerifyingKey {
    /// Algorithm 20, slh_verify_internal, or 24 or 25, as the message chooses.
    pub fn verify(&self, message: &Message, signature: &[u8]) -> Result<(), Error> {
        Signed { key: self, message, signature }.verify(Kernel::default())
    }
}

pub(crate) fn roots_of_one_key(items: &[Signed], kernel: Kernel) -> Vec<Node> {
    let digests: Vec<_> = items.iter().map(Signed::digest).collect();
    let hasher = Hasher::new(items[0].key.set(), items[0].key.seed(), kernel);
    recover_roots(&hasher, &recoveries(items, &digests))
}

/// Algorithm 20 from line 9: the root that each signature leads to.
pub(crate) fn recover_roots(hasher: &Hasher, batch: &[Recovery]) -> Vec<Node> {
    hypertree::recover(hasher, batch, fors::recover(hasher, batch))
}

pub(crate) fn recoveries<'a>(items: &[Signed<'a>], digests: &'a [Vec<u8>]) -> Vec<Recovery<'a>> {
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

    pub(crate) fn check_length(&self) -> Result<(), Error> {
        check_length("signature", self.signature, self.key.set().signature_bytes())
    }

    pub(crate) fn digest(&self) -> Vec<u8> {
        let set = self.key.set();
        h_msg(set, &self.signature[..set.node_bytes()], self.key.as_bytes(), self.message)
    }

    pub(crate) fn judge(&self, root: Node) -> Result<(), Error> {
        if root == self.key.root() { Ok(()) } else { Err(Error::BadSignature) }
    }
}
