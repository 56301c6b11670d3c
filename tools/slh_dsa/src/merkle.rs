//! The tree arithmetic that XMSS and FORS share. They differ only in their leaves and addresses.

use alloc::vec::Vec;

use crate::hash::Hasher;
use crate::lanes::Node;
use crate::{Subtree, TreeKind};

/// From each leaf's node to its root, along its path: the loops of algorithms 11 and 17.
pub(crate) fn climb(
    hasher: &Hasher,
    kind: TreeKind,
    leaves: &[Subtree],
    mut nodes: Vec<Node>,
    paths: &[&[u8]],
) -> Vec<Node> {
    let n = hasher.set.node_bytes();
    let mut pairs = Vec::with_capacity(2 * leaves.len());
    for height in 0..paths.first().map_or(0, |path| (path.len() / n) as u32) {
        pairs.clear();
        for ((leaf, &node), path) in leaves.iter().zip(&nodes).zip(paths) {
            let sibling = Node::from_bytes(&path[height as usize * n..][..n]);
            pairs.extend(if leaf.index >> height & 1 == 0 {
                [node, sibling]
            } else {
                [sibling, node]
            });
        }
        nodes = hasher.compress_each(&pairs, 2, |i| {
            leaves[i].address(kind, height + 1, leaves[i].index >> (height + 1))
        });
    }
    nodes
}
