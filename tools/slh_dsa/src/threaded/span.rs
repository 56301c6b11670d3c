//! How signing shares out the work on an XMSS or a FORS tree.
//!
//! A tree is cut in two at one height. The row of nodes there is computed as independent subtrees,
//! and gives the root and the upper part of any path. The leaves under one node give the rest.

use super::subtree;
use crate::hash::Hasher;
use crate::lanes::Node;
use crate::{ParameterSet, Subtree, TreeKind};

/// A row has at most 2^12 nodes in each tree.
pub(crate) const MAX_ROW_LEVELS: u32 = 12;

/// The levels from `bottom` to `top` that lie around each of some leaves.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub kind: TreeKind,
    pub leaves: &'a [Subtree],
    pub bottom: u32,
    top: u32,
}

/// What is known of the way up from one leaf.
#[derive(Clone, Default)]
pub(crate) struct Opening {
    pub path: Vec<Node>,
    pub root: Node,
}

impl<'a> Span<'a> {
    /// From the cut to the roots.
    pub fn upper(set: ParameterSet, kind: TreeKind, leaves: &'a [Subtree]) -> Self {
        // The subtree under the leaf is computed twice, so the cut should be low; but a FORS leaf
        // is so cheap that handling each one singly would cost as much again.
        let (bottom, top) = match (kind, set.tree_height(), set.fors_height()) {
            (TreeKind::Xmss, height, _) => (height.saturating_sub(MAX_ROW_LEVELS), height),
            (TreeKind::Fors, _, height @ ..=9) => (0, height),
            (TreeKind::Fors, _, height) => (height / 2, height),
        };
        Self { kind, leaves, bottom, top }
    }

    /// From the leaves to where this span starts, if that is above them.
    pub fn below(self) -> Option<Self> {
        (self.bottom > 0).then_some(Self { bottom: 0, top: self.bottom, ..self })
    }

    /// The nodes in the bottom row, for each leaf.
    pub fn width(self) -> usize {
        1 << (self.top - self.bottom)
    }

    /// The cost of the bottom row.
    pub fn hashes(self, set: ParameterSet) -> u64 {
        (self.leaves.len() * self.width()) as u64 * subtree::hashes(set, self.kind, self.bottom)
    }

    /// The places of the bottom row.
    pub fn row(self) -> Vec<Subtree> {
        let places = 0..self.leaves.len() * self.width();
        places.map(|position| self.place(self.bottom, position)).collect()
    }

    /// The node at `position` in the row at `height`, which runs on from each leaf's to the next's.
    fn place(self, height: u32, position: usize) -> Subtree {
        let levels = self.top - height;
        let leaf = self.leaves[position >> levels];
        let within = position as u32 & ((1 << levels) - 1);
        Subtree { index: leaf.index >> self.top << levels | within, ..leaf }
    }

    /// Hashes the bottom row up to the top, and notes the siblings on the way from each leaf.
    pub fn fold(self, hasher: &Hasher, mut row: Vec<Node>) -> Vec<Opening> {
        let mut paths = vec![Vec::new(); self.leaves.len()];
        for height in self.bottom..self.top {
            let width = 1 << (self.top - height);
            for ((path, leaf), nodes) in paths.iter_mut().zip(self.leaves).zip(row.chunks(width)) {
                path.push(nodes[((leaf.index >> height) ^ 1) as usize % width]);
            }
            row = hasher.compress_each(&row, 2, |position| {
                let parent = self.place(height + 1, position);
                parent.address(self.kind, height + 1, parent.index)
            });
        }
        paths.into_iter().zip(row).map(|(path, root)| Opening { path, root }).collect()
    }
}
