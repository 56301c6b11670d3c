//! The tree arithmetic that XMSS and FORS share. They differ only in their leaves and addresses.

use rayon::prelude::*;

use crate::address::Address;
use crate::hash::{Hasher, Node};

/// A row of trees whose leaves are numbered straight through, as those of FORS are.
pub(crate) struct Forest<'a, Leaf> {
    pub hasher: &'a Hasher,
    pub address: Address,
    pub leaf: Leaf,
    /// Subtrees of this height or less are too little work to share between threads.
    pub serial_height: u32,
}

impl<Leaf: Fn(u32) -> Node + Sync> Forest<'_, Leaf> {
    /// Algorithms 9 and 15, xmss_node and fors_node.
    pub fn node(&self, height: u32, index: u32) -> Node {
        if height == 0 {
            return (self.leaf)(index);
        }
        let child = |side| self.node(height - 1, 2 * index + side);
        let (left, right) = if height > self.serial_height {
            rayon::join(|| child(0), || child(1))
        } else {
            (child(0), child(1))
        };
        self.hasher.h(self.address.at(height, index), &left, &right)
    }

    /// The siblings on the way up from a leaf: the loops of algorithms 10 and 16.
    pub fn authentication_path(&self, leaf: u32, tree_height: u32) -> Vec<u8> {
        let sibling = |height| self.node(height, (leaf >> height) ^ 1).to_vec();
        (0..tree_height).into_par_iter().flat_map_iter(sibling).collect()
    }
}

/// From a leaf to its root: the loops of algorithms 11 and 17.
pub(crate) fn climb(
    hasher: &Hasher,
    address: Address,
    index: u32,
    leaf: Node,
    path: &[u8],
) -> Node {
    let siblings = (0..).zip(path.chunks_exact(hasher.set.node_bytes()));
    siblings.fold(leaf, |node, (height, sibling): (u32, _)| {
        let parent = address.at(height + 1, index >> (height + 1));
        match index >> height & 1 {
            0 => hasher.h(parent, &node, sibling),
            _ => hasher.h(parent, sibling, &node),
        }
    })
}
