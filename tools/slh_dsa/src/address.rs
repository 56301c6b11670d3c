//! ADRS: what makes every hash call in a key distinct (section 4.2).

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
pub(crate) struct Address([u8; 32]);

impl Address {
    /// An address within one XMSS tree.
    pub fn new(layer: u32, tree: u64) -> Self {
        let mut address = Self([0; 32]).with_word(0, layer);
        address.0[8..16].copy_from_slice(&tree.to_be_bytes());
        address
    }

    /// setTypeAndClear, then setKeyPairAddress (table 1).
    pub fn of_key_pair(self, kind: Kind, key_pair: u32) -> Self {
        self.with_word(5, key_pair).with_kind(kind)
    }

    /// setTypeAndClear, but keeping the key pair, as all of its callers do.
    pub fn with_kind(self, kind: Kind) -> Self {
        self.with_word(4, kind as u32).at(0, 0)
    }

    /// The last two words: a chain and a step in it, or a height and an index at that height.
    pub fn at(self, chain_or_height: u32, step_or_index: u32) -> Self {
        self.with_word(6, chain_or_height).with_word(7, step_or_index)
    }

    pub fn bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// ADRSc, for the SHA2 sets (section 11.2).
    pub fn compressed(&self) -> [u8; 22] {
        let mut bytes = [0; 22];
        bytes[0] = self.0[3];
        bytes[1..9].copy_from_slice(&self.0[8..16]);
        bytes[9..].copy_from_slice(&self.0[19..]);
        bytes
    }

    fn with_word(mut self, index: usize, value: u32) -> Self {
        self.0[4 * index..][..4].copy_from_slice(&value.to_be_bytes());
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_field_is_cut_short() {
        let address = Address::new(0x15, 0xf1f2_f3f4_f5f6_f7f8)
            .of_key_pair(Kind::ForsTree, 0x01a2_a3a4)
            .at(25, 0x17b2_b3b4);
        assert_eq!(
            hex::encode(address.bytes()),
            "0000001500000000f1f2f3f4f5f6f7f80000000301a2a3a40000001917b2b3b4"
        );
        assert_eq!(
            hex::encode(address.compressed()),
            "15f1f2f3f4f5f6f7f80301a2a3a40000001917b2b3b4"
        );
    }
}
