//! The part of signing and verifying that follows H_msg (section 9).

use crate::ParameterSet;
use crate::address::{Address, Kind};
use crate::bits::low_bits;
use crate::fors;
use crate::hash::{Hasher, Node};
use crate::hypertree::{self, Position};

/// What a digest chooses: lines 6 to 13 of algorithm 19.
struct Choice<'a> {
    fors_digest: &'a [u8],
    fors_key: Address,
    position: Position,
}

impl<'a> Choice<'a> {
    fn new(set: ParameterSet, digest: &'a [u8]) -> Self {
        let (fors_digest, indices) = digest.split_at(set.fors_digest_bytes());
        let (tree, leaf) = indices.split_at(set.tree_index_bits().div_ceil(8) as usize);
        let tree = low_bits(tree, set.tree_index_bits());
        let leaf = low_bits(leaf, set.tree_height()) as u32;
        let fors_key = Address::new(0, tree).of_key_pair(Kind::ForsTree, leaf);
        Self { fors_digest, fors_key, position: Position { tree, leaf } }
    }
}

/// Algorithm 19 from line 6: a signature, less its randomizer.
pub(crate) fn sign_digest(hasher: &Hasher, sk_seed: &[u8], digest: &[u8]) -> Vec<u8> {
    let Choice { fors_digest, fors_key, position } = Choice::new(hasher.set, digest);
    let mut signature = Vec::with_capacity(hasher.set.signature_bytes());
    fors::sign(hasher, fors_key, sk_seed, fors_digest, &mut signature);
    let fors_public_key = fors::recover(hasher, fors_key, fors_digest, &signature);
    hypertree::sign(hasher, position, sk_seed, fors_public_key, &mut signature);
    signature
}

/// Algorithm 20 from line 9: the root that a signature, less its randomizer, leads to.
pub(crate) fn recover_root(hasher: &Hasher, digest: &[u8], signature: &[u8]) -> Node {
    let Choice { fors_digest, fors_key, position } = Choice::new(hasher.set, digest);
    let (fors_part, hypertree_part) = signature.split_at(hasher.set.fors_signature_bytes());
    let fors_public_key = fors::recover(hasher, fors_key, fors_digest, fors_part);
    hypertree::recover(hasher, position, fors_public_key, hypertree_part)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::HashFamily::{Sha2, Shake};

    const FIRST: u8 = 0x00;
    const LAST: u8 = 0xff;

    #[test]
    fn every_set_reaches_its_first_and_last_leaves() {
        let tallest = ParameterSet::row("test", Sha2, [32, 1, 21, 25, 12, 2]);
        for &set in ParameterSet::ALL.iter().chain([&tallest]) {
            let position = |byte| Choice::new(set, &vec![byte; set.digest_bytes()]).position;
            assert_eq!((position(FIRST).tree, position(FIRST).leaf), (0, 0), "{set}");
            assert_eq!(u128::from(position(LAST).tree) + 1, 1 << set.tree_index_bits(), "{set}");
            assert_eq!(position(LAST).leaf + 1, 1 << set.tree_height(), "{set}");
        }
    }

    // No message can be found with these digests, so they are given directly.
    #[test]
    fn signatures_at_the_first_and_last_leaves_lead_to_the_root() {
        for set in [
            ParameterSet::SHAKE_128F,
            ParameterSet::SHA2_192F,
            ParameterSet::SHA2_256F,
            ParameterSet::row("one layer, w = 4", Sha2, [16, 1, 9, 9, 6, 2]),
            ParameterSet::row("one layer, w = 8", Shake, [24, 1, 5, 7, 9, 3]),
        ] {
            let sk_seed = vec![1; set.node_bytes()];
            let hasher = Hasher::new(set, &vec![2; set.node_bytes()]);
            let root = hypertree::root(&hasher, &sk_seed);
            for byte in [FIRST, LAST] {
                let mut digest = vec![byte; set.digest_bytes()];
                let signature = sign_digest(&hasher, &sk_seed, &digest);
                assert_eq!(set.node_bytes() + signature.len(), set.signature_bytes(), "{set}");
                assert_eq!(*recover_root(&hasher, &digest, &signature), *root, "{set}");
                digest[set.digest_bytes() - 1] ^= 1;
                assert_ne!(*recover_root(&hasher, &digest, &signature), *root, "{set}");
            }
        }
    }
}
