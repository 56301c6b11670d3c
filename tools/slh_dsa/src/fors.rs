//! FORS, the few-time signature of the message digest (section 8).
//! Every `address` here has the type FORS_TREE and names one key pair.

use zeroize::Zeroizing;

use crate::ParameterSet;
use crate::address::{Address, Kind};
use crate::bits::digits;
use crate::hash::{Hasher, Node};
use crate::merkle::{Forest, climb};

/// Algorithm 14, fors_skGen.
fn secret(hasher: &Hasher, address: Address, sk_seed: &[u8], leaf: u32) -> Zeroizing<Node> {
    Zeroizing::new(hasher.prf(address.with_kind(Kind::ForsPrf).at(0, leaf), sk_seed))
}

/// The leaf that the digest picks in each tree, numbered across all the trees.
fn chosen_leaves(set: ParameterSet, digest: &[u8]) -> impl Iterator<Item = u32> {
    let indices = digits(digest, set.fors_height(), set.fors_trees());
    (0..).zip(indices).map(move |(tree, index): (u32, _)| tree << set.fors_height() | index)
}

/// Algorithm 16, fors_sign. Appends to `signature`.
pub(crate) fn sign(
    hasher: &Hasher,
    address: Address,
    sk_seed: &[u8],
    digest: &[u8],
    signature: &mut Vec<u8>,
) {
    let forest = Forest {
        hasher,
        address,
        leaf: |leaf| hasher.f(address.at(0, leaf), &secret(hasher, address, sk_seed, leaf)),
        serial_height: 8,
    };
    for leaf in chosen_leaves(hasher.set, digest) {
        signature.extend_from_slice(&secret(hasher, address, sk_seed, leaf));
        signature.extend(forest.authentication_path(leaf, hasher.set.fors_height()));
    }
}

/// Algorithm 17, fors_pkFromSig.
pub(crate) fn recover(hasher: &Hasher, address: Address, digest: &[u8], signature: &[u8]) -> Node {
    let n = hasher.set.node_bytes();
    let trees = signature.chunks_exact((1 + hasher.set.fors_height() as usize) * n);
    let mut roots = Vec::new();
    for (leaf, tree) in chosen_leaves(hasher.set, digest).zip(trees) {
        let (revealed, path) = tree.split_at(n);
        let node = hasher.f(address.at(0, leaf), revealed);
        roots.extend_from_slice(&climb(hasher, address, leaf, node, path));
    }
    hasher.t(address.with_kind(Kind::ForsRoots), &roots)
}
