//! The layers of XMSS trees (section 6) that sign a FORS key (section 7).

use alloc::vec::Vec;

use crate::hash::Hasher;
use crate::lanes::Node;
use crate::merkle::climb;
use crate::{ParameterSet, Recovery, Subtree, TreeKind, wots};

/// The leaf of `layer` that lies above a leaf of the bottom layer.
pub(crate) fn leaf_above(set: ParameterSet, tree: u64, leaf: u32, layer: u32) -> Subtree {
    let number =
        (u128::from(tree) << set.tree_height() | u128::from(leaf)) >> (layer * set.tree_height());
    let index = number as u32 & ((1 << set.tree_height()) - 1);
    Subtree { layer, tree: (number >> set.tree_height()) as u64, key_pair: 0, index }
}

/// The first leaf of the top tree.
pub(crate) fn top_leaf(set: ParameterSet) -> Subtree {
    leaf_above(set, 0, 0, set.layers() - 1)
}

/// Algorithm 13, ht_verify, up to its comparison with PK.root, from each FORS key in `nodes`.
/// The loop body is algorithm 11, xmss_pkFromSig.
pub(crate) fn recover(hasher: &Hasher, batch: &[Recovery], mut nodes: Vec<Node>) -> Vec<Node> {
    let set = hasher.set;
    for layer in 0..set.layers() {
        let start = set.fors_signature_bytes() + layer as usize * set.xmss_signature_bytes();
        let (chains, paths): (Vec<_>, Vec<_>) = (batch.iter())
            .map(|item| &item.signature[start..][..set.xmss_signature_bytes()])
            .map(|part| part.split_at(set.chains() as usize * set.node_bytes()))
            .unzip();
        let leaves: Vec<_> =
            batch.iter().map(|item| leaf_above(set, item.tree, item.leaf, layer)).collect();
        nodes = wots::recover(hasher, &leaves, &nodes, &chains);
        nodes = climb(hasher, TreeKind::Xmss, &leaves, nodes, &paths);
    }
    nodes
}
