//! An SLH-DSA signer for tests, thousands of times faster than a real one.
//!
//! A verifier can tell only that the top tree is the key's. So everything below it is filler, and
//! the top tree signs whatever root that filler leads to. Of a tall top tree only the first leaves
//! are real, and R is chosen to land on one. The signatures are valid by FIPS 205, and cost a
//! verifier what any others do; the key is worthless after a few, which no test minds.

use std::ops::Range;

use sha2::{Digest, Sha256};
use slh_dsa::ParameterSet;

use crate::slh_hash::{Hashes, Node, Place};

const MAX_REAL_HEIGHT: u32 = 9;

const WOTS_HASH: u8 = 0;
const WOTS_PUBLIC_KEY: u8 = 1;
const TREE: u8 = 2;
const FORS_TREE: u8 = 3;
const FORS_ROOTS: u8 = 4;

pub struct QuickKey {
    set: ParameterSet,
    n: usize,
    seed: Node,
    hashes: Hashes,
    /// The start of each level of the top tree, leaves first.
    levels: Vec<Vec<Node>>,
}

/// `count` bits of a big-endian string.
fn bits(bytes: &[u8], start: u32, count: u32) -> u64 {
    let bit = |at: u32| u64::from(bytes[at as usize / 8] >> (7 - at % 8) & 1);
    (start..start + count).fold(0, |value, at| value << 1 | bit(at))
}

/// Appends a node that is unlike those before it.
fn filler(signature: &mut Vec<Node>) -> Node {
    let [last, _]: [u128; 2] = bytemuck::cast(signature[signature.len() - 1]);
    let next = last.wrapping_mul(0x2d99_7879_26d4_6932_a4c1_f326_80f7_0c55).wrapping_add(1);
    let node = bytemuck::cast([next, next.swap_bytes()]);
    signature.push(node);
    node
}

impl QuickKey {
    /// The first n bytes of `seed` are PK.seed, and every chain's secret too.
    pub fn new(set: ParameterSet, seed: [u8; 32]) -> Self {
        let n = set.node_bytes();
        let hashes = Hashes::new(set, &seed[..n]);
        let mut key = Self { set, n, seed, hashes, levels: Vec::new() };
        let top = Place { layer: set.layers() as u8 - 1, tree: 0, key_pair: 0 };
        let leaf = |key_pair| {
            key.wots_public_key(Place { key_pair, ..top }, (0..set.chains()).map(|_| (0, seed)))
        };
        let mut level: Vec<Node> =
            (0..1 << set.tree_height().min(MAX_REAL_HEIGHT)).map(leaf).collect();
        for height in 1..=set.tree_height() {
            level.resize(level.len().max(2), seed);
            let parent = |(index, pair)| key.hash(top, TREE, height, index, pair);
            let parents = (0..).zip(level.chunks(2)).map(parent).collect();
            key.levels.push(std::mem::replace(&mut level, parents));
        }
        key.levels.push(level);
        key
    }

    pub fn public_key(&self) -> Vec<u8> {
        self.joined(&[self.seed, self.levels[self.set.tree_height() as usize][0]])
    }

    fn joined(&self, nodes: &[Node]) -> Vec<u8> {
        nodes.iter().flat_map(|node| &node[..self.n]).copied().collect()
    }

    fn hash(&self, place: Place, kind: u8, position: u32, index: u32, nodes: &[Node]) -> Node {
        self.hashes.node(place, kind, position, index, &self.joined(nodes))
    }

    fn chain_end(&self) -> u32 {
        (1 << self.set.lg_w()) - 1
    }

    fn digits(&self, node: &Node) -> Vec<u32> {
        let lg_w = self.set.lg_w();
        let count = 8 * self.n as u32 / lg_w;
        let mut digits: Vec<u32> = (0..count).map(|i| bits(node, i * lg_w, lg_w) as u32).collect();
        let checksum: u32 = digits.iter().map(|digit| self.chain_end() - digit).sum();
        let places = (0..self.set.chains() - count).rev();
        digits.extend(places.map(|i| checksum >> (i * lg_w) & self.chain_end()));
        digits
    }

    fn chain(&self, place: Place, chain: u32, steps: Range<u32>, node: Node) -> Node {
        let next =
            |node: Node, step| self.hashes.node(place, WOTS_HASH, chain, step, &node[..self.n]);
        steps.fold(node, next)
    }

    fn wots_public_key(&self, place: Place, starts: impl Iterator<Item = (u32, Node)>) -> Node {
        let end = |(chain, (digit, node))| self.chain(place, chain, digit..self.chain_end(), node);
        self.hash(place, WOTS_PUBLIC_KEY, 0, 0, &(0..).zip(starts).map(end).collect::<Vec<_>>())
    }

    fn climb(&self, place: Place, kind: u8, leaf: (u32, Node), signature: &mut Vec<Node>) -> Node {
        let (index, node) = leaf;
        let top = if kind == TREE { self.set.tree_height() } else { self.set.fors_height() };
        (1..=top).fold(node, |node, height| {
            let mut pair = [node, filler(signature)];
            pair.rotate_left((index >> (height - 1) & 1) as usize);
            self.hash(place, kind, height, index >> height, &pair)
        })
    }

    /// The key pair that a digest chooses. Each index is the low bits of its bytes.
    fn first_place(&self, digest: &[u8]) -> Place {
        let (tree_bits, leaf_bits) = (self.set.tree_index_bits(), self.set.tree_height());
        let tree_end = 8 * self.set.fors_digest_bytes() as u32 + tree_bits.next_multiple_of(8);
        let leaf_end = tree_end + leaf_bits.next_multiple_of(8);
        let key_pair = bits(digest, leaf_end - leaf_bits, leaf_bits) as u32;
        Place { layer: 0, tree: bits(digest, tree_end - tree_bits, tree_bits), key_pair }
    }

    /// Signs M′, the message with its domain prefix.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.sign_with(message, 0)
    }

    /// The same, but the top tree's first chain with an even digit is taken `extra_steps` further.
    /// With one step, that is what a forger can make of a genuine signature, and it is one flipped
    /// bit from valid.
    pub fn sign_with(&self, message: &[u8], extra_steps: u32) -> Vec<u8> {
        let (mut randomizer, public_key) = (Sha256::digest(message), self.public_key());
        loop {
            let digest = self.hashes.message(&randomizer[..self.n], &public_key, message);
            if self.first_place(&digest).key_pair >> MAX_REAL_HEIGHT == 0 {
                return self.sign_digest(randomizer.into(), &digest, extra_steps);
            }
            randomizer = Sha256::digest(randomizer);
        }
    }

    /// Signs as if H_msg had given `digest`, which must choose a real leaf.
    pub(crate) fn sign_digest(
        &self,
        randomizer: Node,
        digest: &[u8],
        mut extra_steps: u32,
    ) -> Vec<u8> {
        let (fors_height, tree_height) = (self.set.fors_height(), self.set.tree_height());
        let mut place = self.first_place(digest);
        let mut signature = vec![randomizer];

        let fors_root = |tree: u32| {
            let index = tree << fors_height | bits(digest, tree * fors_height, fors_height) as u32;
            let leaf = self.hash(place, FORS_TREE, 0, index, &[filler(&mut signature)]);
            self.climb(place, FORS_TREE, (index, leaf), &mut signature)
        };
        let roots: Vec<Node> = (0..self.set.fors_trees()).map(fors_root).collect();
        let mut node = self.hash(place, FORS_ROOTS, 0, 0, &roots);

        for layer in 1..self.set.layers() as u8 {
            let starts =
                self.digits(&node).into_iter().map(|digit| (digit, filler(&mut signature)));
            let leaf = (place.key_pair, self.wots_public_key(place, starts));
            node = self.climb(Place { key_pair: 0, ..place }, TREE, leaf, &mut signature);
            let key_pair = place.tree as u32 % (1 << tree_height);
            place = Place { layer, tree: place.tree >> tree_height, key_pair };
        }

        for (chain, digit) in (0..).zip(self.digits(&node)) {
            let extra = if digit % 2 == 0 { std::mem::take(&mut extra_steps) } else { 0 };
            signature.push(self.chain(place, chain, 0..digit + extra, self.seed));
        }
        let sibling = |height: usize| self.levels[height][place.key_pair as usize >> height ^ 1];
        signature.extend((0..tree_height as usize).map(sibling));
        self.joined(&signature)
    }
}
