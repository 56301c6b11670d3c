//! An SLH-DSA-SHA2-128s signer for tests, a thousand times faster than a real one.
//!
//! A verifier can tell only that the top tree is the key's. So everything below it is filler, and
//! the top tree signs whatever root that filler leads to. The signatures are valid by FIPS 205; the
//! key is worthless after a few, which no test minds.

use sha2::{Digest, Sha256};

pub const SIGNATURE_BYTES: usize = 7856;

const LAYERS: u8 = 7;
const TREE_HEIGHT: u32 = 9;
const FORS_TREES: u32 = 14;
const FORS_HEIGHT: u32 = 12;
const CHAINS: u32 = 35;
const CHAIN_END: u32 = 15;

const WOTS_HASH: u8 = 0;
const WOTS_PUBLIC_KEY: u8 = 1;
const TREE: u8 = 2;
const FORS_TREE: u8 = 3;
const FORS_ROOTS: u8 = 4;

pub type Node = [u8; 16];

#[derive(Clone, Copy)]
struct Place {
    layer: u8,
    tree: u64,
    key_pair: u32,
}

const TOP: Place = Place { layer: LAYERS - 1, tree: 0, key_pair: 0 };

pub struct QuickSlh {
    seed: Node,
    seeded: Sha256,
    /// The top tree, leaves first.
    levels: Vec<Vec<Node>>,
}

fn digits(node: &Node) -> impl Iterator<Item = u32> {
    let nibbles = node.map(|byte| [u32::from(byte >> 4), u32::from(byte & 15)]);
    let checksum: u32 = nibbles.as_flattened().iter().map(|digit| CHAIN_END - digit).sum();
    nibbles.into_iter().flatten().chain([8, 4, 0].map(|shift| checksum >> shift & 15))
}

/// Appends a node that is unlike those before it.
fn filler(signature: &mut Vec<Node>) -> Node {
    let last = u128::from_le_bytes(signature[signature.len() - 1]);
    let node = last.wrapping_mul(0x2d99_7879_26d4_6932_a4c1_f326_80f7_0c55).wrapping_add(1);
    signature.push(node.to_le_bytes());
    node.to_le_bytes()
}

impl QuickSlh {
    pub fn new(seed: Node) -> Self {
        let seeded = Sha256::new().chain_update(seed).chain_update([0; 48]);
        let mut key = Self { seed, seeded, levels: Vec::new() };
        let leaf = |key_pair| {
            let starts = (0..CHAINS).map(|_| (0, key.seed));
            key.wots_public_key(Place { key_pair, ..TOP }, starts)
        };
        let mut levels = vec![(0..1 << TREE_HEIGHT).map(leaf).collect::<Vec<_>>()];
        for height in 1..=TREE_HEIGHT {
            let pairs = (0..).zip(levels[levels.len() - 1].chunks(2));
            levels.push(
                pairs.map(|(index, pair)| key.hash(TOP, TREE, height, index, pair)).collect(),
            );
        }
        key.levels = levels;
        key
    }

    pub fn public_key(&self) -> [u8; 32] {
        bytemuck::cast([self.seed, self.levels[TREE_HEIGHT as usize][0]])
    }

    fn hash(&self, place: Place, kind: u8, position: u32, index: u32, nodes: &[Node]) -> Node {
        let mut hash = self.seeded.clone();
        hash.update([place.layer]);
        hash.update(place.tree.to_be_bytes());
        hash.update([kind]);
        hash.update([place.key_pair, position, index].map(u32::to_be_bytes).as_flattened());
        hash.update(nodes.as_flattened());
        *hash.finalize().first_chunk().expect("a digest is longer than a node")
    }

    fn chain(&self, place: Place, chain: u32, steps: std::ops::Range<u32>, node: Node) -> Node {
        steps.fold(node, |node, step| self.hash(place, WOTS_HASH, chain, step, &[node]))
    }

    fn wots_public_key(&self, place: Place, starts: impl Iterator<Item = (u32, Node)>) -> Node {
        let end = |(chain, (digit, node))| self.chain(place, chain, digit..CHAIN_END, node);
        self.hash(place, WOTS_PUBLIC_KEY, 0, 0, &(0..).zip(starts).map(end).collect::<Vec<_>>())
    }

    fn climb(&self, place: Place, kind: u8, leaf: (u32, Node), signature: &mut Vec<Node>) -> Node {
        let (index, node) = leaf;
        let heights = 1..=if kind == TREE { TREE_HEIGHT } else { FORS_HEIGHT };
        heights.fold(node, |node, height| {
            let mut pair = [node, filler(signature)];
            pair.rotate_left((index >> (height - 1) & 1) as usize);
            self.hash(place, kind, height, index >> height, &pair)
        })
    }

    /// Signs M′, the message with its domain prefix.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.sign_with(message, 0)
    }

    /// The same, but the top tree's first chain with an even digit is taken `extra_steps` further.
    /// With one step, that is what a forger can make of a genuine signature, and it is one flipped
    /// bit from valid.
    pub fn sign_with(&self, message: &[u8], extra_steps: u32) -> Vec<u8> {
        let randomizer: Node = *Sha256::digest(message).first_chunk().expect("16 bytes");
        let inner = Sha256::digest([&randomizer[..], &self.public_key(), message].concat());
        let digest = Sha256::digest([&randomizer[..], &self.seed, &inner, &[0; 4]].concat());
        self.sign_digest(randomizer, &digest, extra_steps)
    }

    /// Signs as if H_msg had given `digest`.
    pub fn sign_digest(&self, randomizer: Node, digest: &[u8], mut extra_steps: u32) -> Vec<u8> {
        let bits = |start: u32, count: u32| {
            let bit = |at: u32| u64::from(digest[at as usize / 8] >> (7 - at % 8) & 1);
            (start..start + count).fold(0, |value, at| value << 1 | bit(at))
        };
        let mut place = Place { layer: 0, tree: bits(170, 54), key_pair: bits(231, 9) as u32 };
        let mut signature = vec![randomizer];

        let fors_root = |tree: u32| {
            let index = tree << FORS_HEIGHT | bits(tree * FORS_HEIGHT, FORS_HEIGHT) as u32;
            let leaf = self.hash(place, FORS_TREE, 0, index, &[filler(&mut signature)]);
            self.climb(place, FORS_TREE, (index, leaf), &mut signature)
        };
        let roots: Vec<Node> = (0..FORS_TREES).map(fors_root).collect();
        let mut node = self.hash(place, FORS_ROOTS, 0, 0, &roots);

        while place.layer < TOP.layer {
            let starts = digits(&node).map(|digit| (digit, filler(&mut signature)));
            let leaf = (place.key_pair, self.wots_public_key(place, starts));
            node = self.climb(Place { key_pair: 0, ..place }, TREE, leaf, &mut signature);
            let key_pair = place.tree as u32 % (1 << TREE_HEIGHT);
            place = Place { layer: place.layer + 1, tree: place.tree >> TREE_HEIGHT, key_pair };
        }

        for (chain, digit) in (0..).zip(digits(&node)) {
            let extra = if digit % 2 == 0 { std::mem::take(&mut extra_steps) } else { 0 };
            signature.push(self.chain(place, chain, 0..digit + extra, self.seed));
        }
        let sibling = |height: usize| self.levels[height][place.key_pair as usize >> height ^ 1];
        signature.extend((0..TREE_HEIGHT as usize).map(sibling));
        signature.into_flattened()
    }
}
