//! SLH-DSA's hash functions for one key (FIPS 205, section 11), written for plainness.

use sha2::{Digest, Sha256, Sha512};
use shake::{ExtendableOutput, Shake256};
use slh_dsa::{HashFamily, ParameterSet};

/// Only the first n bytes count.
pub type Node = [u8; 32];

#[derive(Clone, Copy)]
pub struct Place {
    pub layer: u8,
    pub tree: u64,
    pub key_pair: u32,
}

pub struct Hashes {
    set: ParameterSet,
    seed: Vec<u8>,
    sha256: Sha256,
    sha512: Sha512,
}

pub fn shake256(parts: &[&[u8]]) -> [u8; 64] {
    let (mut hash, mut output) = (Shake256::default(), [0; _]);
    parts.iter().for_each(|part| shake::Update::update(&mut hash, part));
    hash.finalize_xof_into(&mut output);
    output
}

fn first_node(digest: &[u8]) -> Node {
    *digest.first_chunk().expect("no digest is shorter than a node")
}

fn sha2<D: Digest>(start: D, parts: &[&[u8]]) -> sha2::digest::Output<D> {
    parts.iter().fold(start, |hash, part| hash.chain_update(part)).finalize()
}

impl Hashes {
    pub fn new(set: ParameterSet, seed: &[u8]) -> Self {
        let zeros = &[0; 128][seed.len()..];
        let sha256 = Sha256::new().chain_update(seed).chain_update(&zeros[64..]);
        let sha512 = Sha512::new().chain_update(seed).chain_update(zeros);
        Self { set, seed: seed.to_vec(), sha256, sha512 }
    }

    /// F, H or T, by the number of nodes in `nodes`.
    pub fn node(&self, place: Place, kind: u8, position: u32, index: u32, nodes: &[u8]) -> Node {
        let (layer, tree) = (place.layer, &place.tree.to_be_bytes());
        let tail = [place.key_pair, position, index].map(u32::to_be_bytes);
        let tail = tail.as_flattened();
        let compressed: [&[u8]; _] = [&[layer], tree, &[kind], tail, nodes];
        if self.set.family() == HashFamily::Shake {
            let (layer, kind) = ([0, 0, 0, layer, 0, 0, 0, 0], [0, 0, 0, kind]);
            first_node(&shake256(&[&self.seed, &layer, tree, &kind, tail, nodes]))
        } else if self.seed.len() == 16 || nodes.len() == self.seed.len() {
            first_node(&sha2(self.sha256.clone(), &compressed))
        } else {
            first_node(&sha2(self.sha512.clone(), &compressed))
        }
    }

    /// H_msg, and some bytes more.
    pub fn message(&self, randomizer: &[u8], public_key: &[u8], message: &[u8]) -> Vec<u8> {
        fn mgf1<D: Digest>(seed: &[u8], parts: &[&[u8]]) -> Vec<u8> {
            let inner = sha2(D::new(), parts);
            let block = |counter| sha2(D::new(), &[parts[0], seed, &inner, &[0, 0, 0, counter]]);
            (0..2).flat_map(block).collect()
        }
        let parts = [randomizer, public_key, message];
        match (self.set.family(), self.seed.len()) {
            (HashFamily::Shake, _) => shake256(&parts).to_vec(),
            (_, 16) => mgf1::<Sha256>(&self.seed, &parts),
            _ => mgf1::<Sha512>(&self.seed, &parts),
        }
    }
}
