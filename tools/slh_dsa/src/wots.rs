//! WOTS+, the one-time signature at each leaf of the hypertree (section 5), for many leaves at once.
//! Its key generation is in `subtree`.

use alloc::vec::Vec;

use crate::address::Kind;
use crate::bits::digits;
use crate::hash::{Chain, Hasher};
use crate::lanes::{Node, read_nodes};
use crate::{ParameterSet, Subtree};

/// How far along each chain a signature is: lines 1 to 7 of algorithms 7 and 8.
///
/// The standard shifts the checksum to the top of a byte string and splits that. These are the
/// same digits, taken straight from the number.
fn positions(set: ParameterSet, message: &Node) -> Vec<u32> {
    let mut positions = Vec::with_capacity(set.chains() as usize);
    positions.extend(digits(&message.padded_bytes(), set.lg_w(), set.message_chains()));
    let checksum: u32 = positions.iter().map(|digit| set.chain_steps() - digit).sum();
    let checksum_digit = |i| checksum >> (i * set.lg_w()) & set.chain_steps();
    positions.extend((0..set.checksum_chains()).rev().map(checksum_digit));
    positions
}

/// Algorithm 7, wots_sign, of each message by its leaf: len nodes each.
pub(crate) fn sign(
    hasher: &Hasher,
    sk_seed: &Node,
    leaves: &[Subtree],
    messages: &[Node],
) -> Vec<Node> {
    let set = hasher.set;
    // Secrets are overwritten in place, and the room is reserved so that no copy is left behind.
    let mut chains = Vec::with_capacity(leaves.len() * set.chains() as usize);
    for leaf in leaves {
        let secret = leaf.one_time_key().with_kind(Kind::WotsPrf);
        let derivation = |i| Chain { address: secret.at(i, 0), value: *sk_seed, steps: 1 };
        chains.extend((0..set.chains()).map(derivation));
    }
    hasher.run_chains(&mut chains);
    let keys = chains.chunks_mut(set.chains() as usize).zip(leaves).zip(messages);
    for ((chains, leaf), message) in keys {
        for ((i, chain), position) in (0..).zip(chains).zip(positions(set, message)) {
            (chain.address, chain.steps) = (leaf.one_time_key().at(i, 0), position);
        }
    }
    hasher.run_chains(&mut chains);
    chains.iter().map(|chain| chain.value).collect()
}

/// Algorithm 8, wots_pkFromSig, for each leaf.
pub(crate) fn recover(
    hasher: &Hasher,
    leaves: &[Subtree],
    messages: &[Node],
    signatures: &[&[u8]],
) -> Vec<Node> {
    let set = hasher.set;
    let mut chains = Vec::with_capacity(leaves.len() * set.chains() as usize);
    for ((leaf, message), signature) in leaves.iter().zip(messages).zip(signatures) {
        let starts = read_nodes(signature, set.node_bytes()).zip(positions(set, message));
        chains.extend((0..).zip(starts).map(|(i, (value, position))| Chain {
            address: leaf.one_time_key().at(i, position),
            value,
            steps: set.chain_steps() - position,
        }));
    }
    hasher.run_chains(&mut chains);
    let ends: Vec<Node> = chains.iter().map(|chain| chain.value).collect();
    let address = |i: usize| leaves[i].one_time_key().with_kind(Kind::WotsPublicKey);
    hasher.compress_each(&ends, set.chains() as usize, address)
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
                let message = Node::from_bytes(&vec![byte; n.into()]);
                positions(set, &message).split_off(set.message_chains() as usize)
            };
            assert_eq!(checksum(0x00), largest);
            assert_eq!(checksum(0xff), vec![0; largest.len()]);
        }
    }
}
