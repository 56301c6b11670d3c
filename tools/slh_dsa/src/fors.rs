//! FORS, the few-time signature of the message digest (section 8). Its trees are built in `subtree`.

use alloc::vec::Vec;

use crate::address::Kind;
use crate::bits::digits;
use crate::hash::{Chain, Hasher};
use crate::lanes::Node;
use crate::merkle::climb;
use crate::{ParameterSet, Recovery, Subtree, TreeKind};

/// The leaf that the digest picks in each tree of the key under an XMSS leaf.
pub(crate) fn chosen_leaves(
    set: ParameterSet,
    digest: &[u8],
    tree: u64,
    key_pair: u32,
) -> impl Iterator<Item = Subtree> {
    let indices = digits(digest, set.fors_height(), set.fors_trees());
    (0..).zip(indices).map(move |(number, index): (u32, _)| Subtree {
        layer: 0,
        tree,
        key_pair,
        index: number << set.fors_height() | index,
    })
}

/// Algorithm 14, fors_skGen, for each leaf.
pub(crate) fn secrets(hasher: &Hasher, sk_seed: &Node, leaves: &[Subtree]) -> Vec<Node> {
    one_step(hasher, Kind::ForsPrf, leaves, |_| *sk_seed)
}

/// The public key over each k roots: lines 21 to 24 of algorithm 17.
pub(crate) fn public_keys(hasher: &Hasher, leaves: &[Subtree], roots: &[Node]) -> Vec<Node> {
    let trees = hasher.set.fors_trees() as usize;
    let address =
        |i: usize| leaves[i * trees].address(TreeKind::Fors, 0, 0).with_kind(Kind::ForsRoots);
    hasher.compress_each(roots, trees, address)
}

/// Algorithm 17, fors_pkFromSig, for each signature.
pub(crate) fn recover(hasher: &Hasher, batch: &[Recovery]) -> Vec<Node> {
    let (set, n) = (hasher.set, hasher.set.node_bytes());
    let (mut leaves, mut revealed, mut paths) = (Vec::new(), Vec::new(), Vec::new());
    for item in batch {
        leaves.extend(chosen_leaves(set, item.fors_digest, item.tree, item.leaf));
        let trees = item.signature[..set.fors_signature_bytes()]
            .chunks_exact((1 + set.fors_height() as usize) * n);
        revealed.extend(trees.clone().map(|tree| &tree[..n]));
        paths.extend(trees.map(|tree| &tree[n..]));
    }
    let nodes = one_step(hasher, Kind::ForsTree, &leaves, |i| Node::from_bytes(revealed[i]));
    public_keys(hasher, &leaves, &climb(hasher, TreeKind::Fors, &leaves, nodes, &paths))
}

/// PRF or F at each leaf.
fn one_step(
    hasher: &Hasher,
    kind: Kind,
    leaves: &[Subtree],
    value: impl Fn(usize) -> Node,
) -> Vec<Node> {
    let chain = |(i, leaf): (usize, &Subtree)| {
        let address = leaf.address(TreeKind::Fors, 0, 0).with_kind(kind).at(0, leaf.index);
        Chain { address, value: value(i), steps: 1 }
    };
    let mut chains: Vec<Chain> = leaves.iter().enumerate().map(chain).collect();
    hasher.run_chains(&mut chains);
    chains.iter().map(|chain| chain.value).collect()
}
