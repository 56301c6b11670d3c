//! XMSS trees (section 6), and the layers of them that sign a FORS key (section 7).

use crate::ParameterSet;
use crate::address::{Address, Kind};
use crate::hash::{Hasher, Node};
use crate::merkle::{Forest, climb};
use crate::wots;

/// One leaf of one XMSS tree.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub tree: u64,
    pub leaf: u32,
}

impl Position {
    /// The address of the tree and the leaf in it, for each layer from the bottom.
    fn ascent(self, set: ParameterSet) -> impl Iterator<Item = (Address, u32)> {
        let parent = move |child: &Self| {
            let leaf = (child.tree % (1 << set.tree_height())) as u32;
            Some(Self { tree: child.tree >> set.tree_height(), leaf })
        };
        (0..set.layers())
            .zip(std::iter::successors(Some(self), parent))
            .map(|(layer, position)| (Address::new(layer, position.tree), position.leaf))
    }
}

fn xmss_tree<'a>(
    hasher: &'a Hasher,
    tree: Address,
    sk_seed: &'a [u8],
) -> Forest<'a, impl Fn(u32) -> Node> {
    Forest {
        hasher,
        address: tree.of_key_pair(Kind::Tree, 0),
        leaf: move |leaf| wots::public_key(hasher, tree.of_key_pair(Kind::WotsHash, leaf), sk_seed),
        serial_height: 0,
    }
}

/// Algorithm 11, xmss_pkFromSig.
fn xmss_recover(
    hasher: &Hasher,
    tree: Address,
    leaf: u32,
    message: &[u8],
    signature: &[u8],
) -> Node {
    let (chains, path) = signature.split_at(hasher.set.chains() as usize * hasher.set.node_bytes());
    let node = wots::recover(hasher, tree.of_key_pair(Kind::WotsHash, leaf), message, chains);
    climb(hasher, tree.of_key_pair(Kind::Tree, 0), leaf, node, path)
}

/// PK.root: the work of algorithm 18.
pub(crate) fn root(hasher: &Hasher, sk_seed: &[u8]) -> Node {
    let top = Address::new(hasher.set.layers() - 1, 0);
    xmss_tree(hasher, top, sk_seed).node(hasher.set.tree_height(), 0)
}

/// Algorithm 12, ht_sign, with algorithm 10, xmss_sign, as its loop body. Appends to `signature`.
pub(crate) fn sign(
    hasher: &Hasher,
    position: Position,
    sk_seed: &[u8],
    mut node: Node,
    signature: &mut Vec<u8>,
) {
    for (tree, leaf) in position.ascent(hasher.set) {
        let start = signature.len();
        wots::sign(hasher, tree.of_key_pair(Kind::WotsHash, leaf), sk_seed, &node, signature);
        signature.extend(
            xmss_tree(hasher, tree, sk_seed).authentication_path(leaf, hasher.set.tree_height()),
        );
        node = xmss_recover(hasher, tree, leaf, &node, &signature[start..]);
    }
}

/// Algorithm 13, ht_verify, up to its comparison with PK.root.
pub(crate) fn recover(hasher: &Hasher, position: Position, node: Node, signature: &[u8]) -> Node {
    let layers = signature.chunks_exact(hasher.set.xmss_signature_bytes());
    position
        .ascent(hasher.set)
        .zip(layers)
        .fold(node, |node, ((tree, leaf), layer)| xmss_recover(hasher, tree, leaf, &node, layer))
}
