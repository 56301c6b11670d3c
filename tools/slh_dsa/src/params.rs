//! The parameter sets (section 11). Everything else is derived from the rows of this table.

use std::fmt;

/// The hash functions that a set is built on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HashFamily {
    /// SHA-256, with SHA-512 above 128-bit security (section 11.2).
    Sha2,
    /// SHAKE256 (section 11.1).
    Shake,
}

use HashFamily::{Sha2, Shake};

/// One row of table 2, with its hash family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParameterSet {
    name: &'static str,
    family: HashFamily,
    node_bytes: u8,
    layers: u8,
    tree_height: u8,
    fors_height: u8,
    fors_trees: u8,
    lg_w: u8,
}

#[rustfmt::skip]
#[allow(missing_docs, reason = "each is the set that it names")]
impl ParameterSet {
    //                                                                    n   d   h'  a   k   lg w
    pub const SHA2_128S: Self  = Self::row("SLH-DSA-SHA2-128s",  Sha2,  [16,  7,  9, 12, 14, 4]);
    pub const SHA2_128F: Self  = Self::row("SLH-DSA-SHA2-128f",  Sha2,  [16, 22,  3,  6, 33, 4]);
    pub const SHA2_192S: Self  = Self::row("SLH-DSA-SHA2-192s",  Sha2,  [24,  7,  9, 14, 17, 4]);
    pub const SHA2_192F: Self  = Self::row("SLH-DSA-SHA2-192f",  Sha2,  [24, 22,  3,  8, 33, 4]);
    pub const SHA2_256S: Self  = Self::row("SLH-DSA-SHA2-256s",  Sha2,  [32,  8,  8, 14, 22, 4]);
    pub const SHA2_256F: Self  = Self::row("SLH-DSA-SHA2-256f",  Sha2,  [32, 17,  4,  9, 35, 4]);
    pub const SHAKE_128S: Self = Self::row("SLH-DSA-SHAKE-128s", Shake, [16,  7,  9, 12, 14, 4]);
    pub const SHAKE_128F: Self = Self::row("SLH-DSA-SHAKE-128f", Shake, [16, 22,  3,  6, 33, 4]);
    pub const SHAKE_192S: Self = Self::row("SLH-DSA-SHAKE-192s", Shake, [24,  7,  9, 14, 17, 4]);
    pub const SHAKE_192F: Self = Self::row("SLH-DSA-SHAKE-192f", Shake, [24, 22,  3,  8, 33, 4]);
    pub const SHAKE_256S: Self = Self::row("SLH-DSA-SHAKE-256s", Shake, [32,  8,  8, 14, 22, 4]);
    pub const SHAKE_256F: Self = Self::row("SLH-DSA-SHAKE-256f", Shake, [32, 17,  4,  9, 35, 4]);

    /// Every set.
    pub const ALL: &[Self] = &[
        Self::SHA2_128S, Self::SHA2_128F, Self::SHA2_192S,
        Self::SHA2_192F, Self::SHA2_256S, Self::SHA2_256F,
        Self::SHAKE_128S, Self::SHAKE_128F, Self::SHAKE_192S,
        Self::SHAKE_192F, Self::SHAKE_256S, Self::SHAKE_256F,
    ];
}

impl ParameterSet {
    pub(crate) const fn row(name: &'static str, family: HashFamily, shape: [u8; 6]) -> Self {
        let [node_bytes, layers, tree_height, fors_height, fors_trees, lg_w] = shape;
        Self { name, family, node_bytes, layers, tree_height, fors_height, fors_trees, lg_w }
    }

    /// The set of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|set| set.name.eq_ignore_ascii_case(name))
    }

    /// As the standard spells it, such as `SLH-DSA-SHA2-128s`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The hash functions that it is built on.
    pub const fn family(self) -> HashFamily {
        self.family
    }

    /// n: the size of a seed or a tree node.
    pub const fn node_bytes(self) -> usize {
        self.node_bytes as usize
    }

    /// d: the layers of the hypertree.
    pub const fn layers(self) -> u32 {
        self.layers as u32
    }

    /// h': the height of each XMSS tree.
    pub const fn tree_height(self) -> u32 {
        self.tree_height as u32
    }

    /// a: the height of each FORS tree.
    pub const fn fors_height(self) -> u32 {
        self.fors_height as u32
    }

    /// k: the number of FORS trees.
    pub const fn fors_trees(self) -> u32 {
        self.fors_trees as u32
    }

    /// The bits that one Winternitz chain signs.
    pub const fn lg_w(self) -> u32 {
        self.lg_w as u32
    }

    /// len1 (equation 5.2).
    pub const fn message_chains(self) -> u32 {
        (8 * self.node_bytes as u32).div_ceil(self.lg_w())
    }

    /// len2 (algorithm 1).
    pub const fn checksum_chains(self) -> u32 {
        (self.message_chains() * self.chain_steps()).ilog2() / self.lg_w() + 1
    }

    /// m: the size of the message digest.
    pub const fn digest_bytes(self) -> usize {
        self.fors_digest_bytes()
            + self.tree_index_bits().div_ceil(8) as usize
            + self.tree_height().div_ceil(8) as usize
    }

    /// The size of PK.seed and PK.root.
    pub const fn public_key_bytes(self) -> usize {
        2 * self.node_bytes()
    }

    /// The size of SK.seed, SK.prf and the public key.
    pub const fn private_key_bytes(self) -> usize {
        4 * self.node_bytes()
    }

    /// The size of a signature (figure 17).
    pub const fn signature_bytes(self) -> usize {
        self.node_bytes()
            + self.fors_signature_bytes()
            + self.layers() as usize * self.xmss_signature_bytes()
    }

    /// w - 1.
    pub(crate) const fn chain_steps(self) -> u32 {
        (1 << self.lg_w) - 1
    }

    /// len (equation 5.4).
    pub(crate) const fn chains(self) -> u32 {
        self.message_chains() + self.checksum_chains()
    }

    /// h - h': from 0, with one layer, to 64.
    pub(crate) const fn tree_index_bits(self) -> u32 {
        (self.layers() - 1) * self.tree_height()
    }

    pub(crate) const fn fors_digest_bytes(self) -> usize {
        (self.fors_trees() * self.fors_height()).div_ceil(8) as usize
    }

    pub(crate) const fn fors_signature_bytes(self) -> usize {
        (self.fors_trees() * (self.fors_height() + 1)) as usize * self.node_bytes()
    }

    pub(crate) const fn xmss_signature_bytes(self) -> usize {
        (self.chains() + self.tree_height()) as usize * self.node_bytes()
    }
}

impl fmt::Display for ParameterSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn derived_sizes_are_those_of_table_2() {
        let table = [(30, 7856), (34, 17088), (39, 16224), (42, 35664), (47, 29792), (49, 49856)];
        for (set, sizes) in ParameterSet::ALL.iter().zip(table.iter().cycle()) {
            assert_eq!((set.digest_bytes(), set.signature_bytes()), *sizes, "{set}");
        }
    }

    #[test]
    fn single_layer_shapes_have_the_sizes_of_their_other_implementations() {
        for (shape, sizes) in [
            ([16, 1, 18, 24, 6, 4], (21, 3264)),
            ([16, 1, 22, 24, 6, 2], (21, 3856)),
            ([24, 1, 21, 25, 9, 3], (32, 7752)),
            ([32, 1, 21, 25, 12, 2], (41, 14944)),
        ] {
            let set = ParameterSet::row("test", Sha2, shape);
            assert_eq!((set.digest_bytes(), set.signature_bytes()), sizes);
        }
    }
}
