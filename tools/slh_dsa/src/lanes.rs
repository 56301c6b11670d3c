//! How values are laid out for hashing sixteen at a time.
//!
//! A [`Row`] holds the same word of sixteen values, one in each lane. Sixteen nodes are n / 4 rows,
//! and nodes are concatenated by concatenating their rows, so nothing moves between lanes.

use alloc::vec::Vec;

use zeroize::DefaultIsZeroes;

/// The most hashes that one call computes.
pub(crate) const LANES: usize = 16;
/// The words in the longest node, and in an address.
pub(crate) const MAX_WORDS: usize = 8;

/// One big-endian word of each lane's value.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Row(pub [u32; LANES]);

impl DefaultIsZeroes for Row {}

/// Room for a node or an address in each lane.
pub(crate) type Rows = [Row; MAX_WORDS];

/// A seed, a chain value or a tree node: n bytes as big-endian words, and then zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node(pub [u32; MAX_WORDS]);

impl DefaultIsZeroes for Node {}

impl Node {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut node = Self::default();
        for (word, bytes) in node.0.iter_mut().zip(bytes.as_chunks().0) {
            *word = u32::from_be_bytes(*bytes);
        }
        node
    }

    /// The bytes of the node, and then zeros.
    pub fn padded_bytes(&self) -> [u8; 4 * MAX_WORDS] {
        let mut bytes = [0; 4 * MAX_WORDS];
        for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *bytes = word.to_be_bytes();
        }
        bytes
    }

    pub fn from_lane(rows: &[Row], lane: usize) -> Self {
        let mut node = Self::default();
        for (word, row) in node.0.iter_mut().zip(rows) {
            *word = row.0[lane];
        }
        node
    }

    pub fn to_lane(self, rows: &mut [Row], lane: usize) {
        for (row, word) in rows.iter_mut().zip(self.0) {
            row.0[lane] = word;
        }
    }
}

/// The nodes in a string of them.
pub(crate) fn read_nodes(bytes: &[u8], node_bytes: usize) -> impl Iterator<Item = Node> {
    bytes.chunks_exact(node_bytes).map(Node::from_bytes)
}

pub(crate) fn append_nodes(bytes: &mut Vec<u8>, nodes: &[Node], node_bytes: usize) {
    for node in nodes {
        bytes.extend_from_slice(&node.padded_bytes()[..node_bytes]);
    }
}
