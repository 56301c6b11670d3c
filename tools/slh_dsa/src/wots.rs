//! WOTS+, the one-time signature at each leaf of the hypertree (section 5).
//! Every `address` here has the type WOTS_HASH and names one key pair.

use std::ops::Range;

use zeroize::Zeroizing;

use crate::ParameterSet;
use crate::address::{Address, Kind};
use crate::bits::digits;
use crate::hash::{Hasher, Node};

/// Algorithm 5, chain.
fn chain(hasher: &Hasher, address: Address, index: u32, start: &[u8], steps: Range<u32>) -> Node {
    // A value below the one that a signature reveals is as secret as the key.
    let mut value = Zeroizing::new(Node::new(start));
    for step in steps {
        *value = hasher.f(address.at(index, step), &value);
    }
    Node::clone(&value)
}

/// A chain's value after `steps` steps from its secret: the loop body of algorithms 6 and 7.
fn chain_from_secret(
    hasher: &Hasher,
    address: Address,
    sk_seed: &[u8],
    index: u32,
    steps: u32,
) -> Node {
    let secret = Zeroizing::new(hasher.prf(address.with_kind(Kind::WotsPrf).at(index, 0), sk_seed));
    chain(hasher, address, index, &secret, 0..steps)
}

/// How far along each chain a signature is: lines 1 to 7 of algorithms 7 and 8.
///
/// The standard shifts the checksum to the top of a byte string and splits that. These are the
/// same digits, taken straight from the number.
fn positions(set: ParameterSet, message: &[u8]) -> Vec<u32> {
    let mut positions: Vec<u32> = digits(message, set.lg_w(), set.message_chains()).collect();
    let checksum: u32 = positions.iter().map(|digit| set.chain_steps() - digit).sum();
    let checksum_digit = |i| checksum >> (i * set.lg_w()) & set.chain_steps();
    positions.extend((0..set.checksum_chains()).rev().map(checksum_digit));
    positions
}

fn compress(hasher: &Hasher, address: Address, chain_ends: impl Iterator<Item = Node>) -> Node {
    let mut bytes = Vec::with_capacity(hasher.set.chains() as usize * hasher.set.node_bytes());
    chain_ends.for_each(|end| bytes.extend_from_slice(&end));
    hasher.t(address.with_kind(Kind::WotsPublicKey), &bytes)
}

/// Algorithm 6, wots_pkGen.
pub(crate) fn public_key(hasher: &Hasher, address: Address, sk_seed: &[u8]) -> Node {
    let end = |index| chain_from_secret(hasher, address, sk_seed, index, hasher.set.chain_steps());
    compress(hasher, address, (0..hasher.set.chains()).map(end))
}

/// Algorithm 7, wots_sign. Appends to `signature`.
pub(crate) fn sign(
    hasher: &Hasher,
    address: Address,
    sk_seed: &[u8],
    message: &[u8],
    signature: &mut Vec<u8>,
) {
    for (index, position) in (0..).zip(positions(hasher.set, message)) {
        signature.extend_from_slice(&chain_from_secret(hasher, address, sk_seed, index, position));
    }
}

/// Algorithm 8, wots_pkFromSig.
pub(crate) fn recover(hasher: &Hasher, address: Address, message: &[u8], signature: &[u8]) -> Node {
    let set = hasher.set;
    let starts = signature.chunks_exact(set.node_bytes()).zip(positions(set, message));
    let end = |(index, (value, position))| {
        chain(hasher, address, index, value, position..set.chain_steps())
    };
    compress(hasher, address, (0..).zip(starts).map(end))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::HashFamily;

    #[test]
    fn the_checksum_has_its_extreme_values_at_every_width() {
        // The largest is len1 * (w - 1): 192, 448 and 480.
        for (n, lg_w, largest) in
            [(16, 2, &[3, 0, 0, 0][..]), (24, 3, &[7, 0, 0]), (16, 4, &[1, 14, 0])]
        {
            let set = ParameterSet::row("test", HashFamily::Sha2, [n, 1, 4, 4, 4, lg_w]);
            let checksum = |byte| {
                positions(set, &vec![byte; n.into()]).split_off(set.message_chains() as usize)
            };
            assert_eq!(checksum(0x00), largest);
            assert_eq!(checksum(0xff), vec![0; largest.len()]);
        }
    }
}
