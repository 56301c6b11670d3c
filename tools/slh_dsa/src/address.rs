//! ADRS: what makes every hash call in a key distinct (section 4.2).

use crate::lanes::Node;
use crate::{HashFamily, Subtree, TreeKind};

/// The values of the type word.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    WotsHash = 0,
    WotsPublicKey = 1,
    Tree = 2,
    ForsTree = 3,
    ForsRoots = 4,
    WotsPrf = 5,
    ForsPrf = 6,
}

/// Each method returns a changed copy, where the standard changes one address in place.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    layer: u32,
    tree: u64,
    kind: Kind,
    key_pair: u32,
    chain_or_height: u32,
    step_or_index: u32,
}

impl Address {
    pub fn new(layer: u32, tree: u64, kind: Kind, key_pair: u32) -> Self {
        Self { layer, tree, kind, key_pair, chain_or_height: 0, step_or_index: 0 }
    }

    /// setTypeAndClear, but keeping the key pair, as all of its callers do.
    pub fn with_kind(self, kind: Kind) -> Self {
        Self::new(self.layer, self.tree, kind, self.key_pair)
    }

    /// The last two words: a chain and a step in it, or a height and an index at that height.
    pub fn at(self, chain_or_height: u32, step_or_index: u32) -> Self {
        Self { chain_or_height, step_or_index, ..self }
    }

    /// Eight words that end with what the family hashes: all 32 bytes of ADRS for SHAKE, and the 22
    /// of ADRSc for SHA2 (section 11.2). The last three words are the same in both.
    pub fn words(self, family: HashFamily) -> Node {
        let Self { layer, tree, kind, key_pair, chain_or_height, step_or_index } = self;
        let [a, b, c, d] = match family {
            HashFamily::Shake => [layer, (tree >> 32) as u32, tree as u32, kind as u32],
            HashFamily::Sha2 => [
                0,
                layer << 8 | (tree >> 56) as u32,
                (tree >> 24) as u32,
                (tree as u32) << 8 | kind as u32,
            ],
        };
        Node([a, 0, b, c, d, key_pair, chain_or_height, step_or_index])
    }
}

impl Subtree {
    /// The address of the node at this height and index in the same tree.
    pub(crate) fn address(&self, kind: TreeKind, height: u32, index: u32) -> Address {
        let kind = if kind == TreeKind::Xmss { Kind::Tree } else { Kind::ForsTree };
        Address::new(self.layer, self.tree, kind, self.key_pair).at(height, index)
    }

    /// The address of the one-time key at this XMSS leaf.
    pub(crate) fn one_time_key(&self) -> Address {
        Address::new(self.layer, self.tree, Kind::WotsHash, self.index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_field_is_cut_short() {
        let address = Address::new(0x15, 0xf1f2_f3f4_f5f6_f7f8, Kind::ForsTree, 0x01a2_a3a4)
            .at(25, 0x17b2_b3b4);
        assert_eq!(
            hex::encode(address.words(HashFamily::Shake).padded_bytes()),
            "0000001500000000f1f2f3f4f5f6f7f80000000301a2a3a40000001917b2b3b4"
        );
        assert_eq!(
            hex::encode(&address.words(HashFamily::Sha2).padded_bytes()[10..]),
            "15f1f2f3f4f5f6f7f80301a2a3a40000001917b2b3b4"
        );
    }
}
