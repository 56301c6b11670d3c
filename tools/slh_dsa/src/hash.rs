//! The six hash functions of section 4.1, as section 11 builds them.

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256, Sha512};
use shake::{ExtendableOutput, Shake256};

use crate::address::Address;
use crate::{HashFamily, Message, ParameterSet};

const MAX_NODE_BYTES: usize = 32;

/// n bytes: a seed, a chain value or a tree node.
#[derive(Clone)]
pub(crate) struct Node {
    bytes: [u8; MAX_NODE_BYTES],
    len: usize,
}

impl Node {
    pub fn new(value: &[u8]) -> Self {
        let mut bytes = [0; MAX_NODE_BYTES];
        bytes[..value.len()].copy_from_slice(value);
        Self { bytes, len: value.len() }
    }
}

impl std::ops::Deref for Node {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl zeroize::Zeroize for Node {
    fn zeroize(&mut self) {
        self.bytes.zeroize();
    }
}

/// A hash that has absorbed PK.seed. SHA-2 pads the seed to a block, so a copy saves a compression.
#[derive(Clone)]
enum Midstate {
    Sha256(Sha256),
    Sha512(Sha512),
    Shake(Shake256),
}

/// The hash functions of one key.
pub(crate) struct Hasher {
    pub set: ParameterSet,
    for_one_node: Midstate,
    for_many_nodes: Midstate,
}

impl Hasher {
    pub fn new(set: ParameterSet, pk_seed: &[u8]) -> Self {
        let padding = |block_bytes: usize| vec![0; block_bytes - pk_seed.len()];
        let for_one_node = match set.family() {
            HashFamily::Sha2 => Midstate::Sha256(absorb(Sha256::new(), &[pk_seed, &padding(64)])),
            HashFamily::Shake => Midstate::Shake(absorb(Shake256::default(), &[pk_seed])),
        };
        let for_many_nodes = if uses_sha512(set) {
            Midstate::Sha512(absorb(Sha512::new(), &[pk_seed, &padding(128)]))
        } else {
            for_one_node.clone()
        };
        Self { set, for_one_node, for_many_nodes }
    }

    /// PRF, which is F of the secret seed in every set.
    pub fn prf(&self, address: Address, sk_seed: &[u8]) -> Node {
        self.f(address, sk_seed)
    }

    /// F: one step of a chain, or a FORS leaf.
    pub fn f(&self, address: Address, value: &[u8]) -> Node {
        self.finish(&self.for_one_node, address, value, &[])
    }

    /// H: the parent of two nodes.
    pub fn h(&self, address: Address, left: &[u8], right: &[u8]) -> Node {
        self.finish(&self.for_many_nodes, address, left, right)
    }

    /// T_l: many nodes compressed to one.
    pub fn t(&self, address: Address, nodes: &[u8]) -> Node {
        self.finish(&self.for_many_nodes, address, nodes, &[])
    }

    fn finish(&self, midstate: &Midstate, address: Address, first: &[u8], second: &[u8]) -> Node {
        let n = self.set.node_bytes();
        let compressed = [&address.compressed(), first, second];
        match midstate {
            Midstate::Sha256(hash) => Node::new(&absorb(hash.clone(), &compressed).finalize()[..n]),
            Midstate::Sha512(hash) => Node::new(&absorb(hash.clone(), &compressed).finalize()[..n]),
            Midstate::Shake(hash) => {
                squeeze_node(absorb(hash.clone(), &[address.bytes(), first, second]), n)
            }
        }
    }
}

/// PRF_msg: the randomizer R.
pub(crate) fn prf_msg(
    set: ParameterSet,
    sk_prf: &[u8],
    opt_rand: &[u8],
    message: &Message,
) -> Node {
    let n = set.node_bytes();
    let input = [opt_rand, message.prefix(), message.body()];
    match set.family() {
        HashFamily::Shake => {
            squeeze_node(absorb(absorb(Shake256::default(), &[sk_prf]), &input), n)
        }
        HashFamily::Sha2 if uses_sha512(set) => mac_node::<Hmac<Sha512>>(sk_prf, &input, n),
        HashFamily::Sha2 => mac_node::<Hmac<Sha256>>(sk_prf, &input, n),
    }
}

/// H_msg: the m bytes that choose what a signature reveals.
pub(crate) fn h_msg(set: ParameterSet, r: &[u8], public_key: &[u8], message: &Message) -> Vec<u8> {
    let input = [r, public_key, message.prefix(), message.body()];
    let pk_seed = &public_key[..set.node_bytes()];
    let m = set.digest_bytes();
    match set.family() {
        HashFamily::Shake => absorb(Shake256::default(), &input).finalize_boxed(m).into(),
        HashFamily::Sha2 if uses_sha512(set) => {
            mgf1::<Sha512>(&[r, pk_seed, &absorb(Sha512::new(), &input).finalize()].concat(), m)
        }
        HashFamily::Sha2 => {
            mgf1::<Sha256>(&[r, pk_seed, &absorb(Sha256::new(), &input).finalize()].concat(), m)
        }
    }
}

/// Security categories 3 and 5 (section 11.2.2).
fn uses_sha512(set: ParameterSet) -> bool {
    set.family() == HashFamily::Sha2 && set.node_bytes() > 16
}

fn absorb<H: shake::Update>(mut hash: H, parts: &[&[u8]]) -> H {
    for part in parts {
        hash.update(part);
    }
    hash
}

fn squeeze_node(hash: Shake256, len: usize) -> Node {
    let mut bytes = [0; MAX_NODE_BYTES];
    hash.finalize_xof_into(&mut bytes[..len]);
    Node { bytes, len }
}

fn mac_node<M: Mac + KeyInit + shake::Update>(key: &[u8], input: &[&[u8]], len: usize) -> Node {
    let mac = M::new_from_slice(key).expect("HMAC takes a key of any size");
    Node::new(&absorb(mac, input).finalize().as_bytes()[..len])
}

/// RFC 8017, appendix B.2.1.
fn mgf1<H: Digest>(seed: &[u8], len: usize) -> Vec<u8> {
    let block = |i: u32| H::new_with_prefix(seed).chain_update(i.to_be_bytes()).finalize();
    (0..).flat_map(block).take(len).collect()
}
