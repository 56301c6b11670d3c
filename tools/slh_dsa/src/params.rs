//! The parameter sets (section 11). Everything else is derived from the rows of this table.

use core::fmt;

/// The hash functions that a set is built on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HashFamily {
    /// SHA-256, with SHA-512 above 128-bit security (section 11.2).
    Sha2,
    /// SHAKE256 (section 11.1).
    Shake,
}

use HashFamily::{Sha2, Shake};

/// The longest context string.
pub const MAX_CONTEXT_BYTES: usize = u8::MAX as usize;

/// One row of table 2, or a limited-signature set, with its hash family.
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
    signature_cap: Option<u64>,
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

    // q20 is Kölbl and Philipoom's (ePrint 2022/1725); the others are from the draft of SP 800-230.
    pub const SHA2_128S_Q20: Self  = Self::row("SLH-DSA-SHA2-128s-q20",  Sha2,  [16, 1, 18, 24,  6, 4]).capped(20);
    pub const SHA2_128_24: Self    = Self::row("SLH-DSA-SHA2-128-24",    Sha2,  [16, 1, 22, 24,  6, 2]).capped(24);
    pub const SHA2_192_24: Self    = Self::row("SLH-DSA-SHA2-192-24",    Sha2,  [24, 1, 21, 25,  9, 3]).capped(24);
    pub const SHA2_256_24: Self    = Self::row("SLH-DSA-SHA2-256-24",    Sha2,  [32, 1, 21, 25, 12, 2]).capped(24);
    pub const SHAKE_128S_Q20: Self = Self::row("SLH-DSA-SHAKE-128s-q20", Shake, [16, 1, 18, 24,  6, 4]).capped(20);
    pub const SHAKE_128_24: Self   = Self::row("SLH-DSA-SHAKE-128-24",   Shake, [16, 1, 22, 24,  6, 2]).capped(24);
    pub const SHAKE_192_24: Self   = Self::row("SLH-DSA-SHAKE-192-24",   Shake, [24, 1, 21, 25,  9, 3]).capped(24);
    pub const SHAKE_256_24: Self   = Self::row("SLH-DSA-SHAKE-256-24",   Shake, [32, 1, 21, 25, 12, 2]).capped(24);

    /// Every set: those of [`Self::STANDARD`], then those of [`Self::LIMITED`].
    pub const ALL: &[Self] = &[
        Self::SHA2_128S, Self::SHA2_128F, Self::SHA2_192S,
        Self::SHA2_192F, Self::SHA2_256S, Self::SHA2_256F,
        Self::SHAKE_128S, Self::SHAKE_128F, Self::SHAKE_192S,
        Self::SHAKE_192F, Self::SHAKE_256S, Self::SHAKE_256F,
        Self::SHA2_128S_Q20, Self::SHA2_128_24, Self::SHA2_192_24, Self::SHA2_256_24,
        Self::SHAKE_128S_Q20, Self::SHAKE_128_24, Self::SHAKE_192_24, Self::SHAKE_256_24,
    ];
    /// The twelve sets of FIPS 205.
    pub const STANDARD: &[Self] = Self::ALL.split_at(12).0;
    /// The eight sets with a cap on signatures. None is a final standard.
    pub const LIMITED: &[Self] = Self::ALL.split_at(12).1;
}

impl ParameterSet {
    pub(crate) const fn row(name: &'static str, family: HashFamily, shape: [u8; 6]) -> Self {
        let [node_bytes, layers, tree_height, fors_height, fors_trees, lg_w] = shape;
        Self {
            name,
            family,
            node_bytes,
            layers,
            tree_height,
            fors_height,
            fors_trees,
            lg_w,
            signature_cap: None,
        }
    }

    const fn capped(self, lg_signatures: u32) -> Self {
        Self { signature_cap: Some(1 << lg_signatures), ..self }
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

    /// The most signatures that one key may make. The caller must count them: this crate keeps no
    /// state. A standard set has none, as its limit of 2^64 is out of reach.
    pub const fn signature_cap(self) -> Option<u64> {
        self.signature_cap
    }

    /// Whether FIPS 205 defines it.
    pub const fn is_standard(self) -> bool {
        self.signature_cap.is_none()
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
    pub const fn chain_steps(self) -> u32 {
        (1 << self.lg_w) - 1
    }

    /// len (equation 5.4).
    pub const fn chains(self) -> u32 {
        self.message_chains() + self.checksum_chains()
    }

    /// h - h': from 0, with one layer, to 64.
    pub const fn tree_index_bits(self) -> u32 {
        (self.layers() - 1) * self.tree_height()
    }

    /// The size of md, the part of the digest that FORS signs.
    pub const fn fors_digest_bytes(self) -> usize {
        (self.fors_trees() * self.fors_height()).div_ceil(8) as usize
    }

    pub(crate) const fn node_words(self) -> usize {
        self.node_bytes() / 4
    }

    /// Security categories 3 and 5 (section 11.2.2).
    pub(crate) const fn uses_sha512(self) -> bool {
        matches!(self.family, Sha2) && self.node_bytes > 16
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
        for (set, sizes) in ParameterSet::STANDARD.iter().zip(table.iter().cycle()) {
            assert_eq!((set.digest_bytes(), set.signature_bytes()), *sizes, "{set}");
        }
    }

    #[test]
    fn limited_sets_have_the_sizes_of_their_other_implementations() {
        let table = [(21, 3264, 20), (21, 3856, 24), (32, 7752, 24), (41, 14944, 24)];
        for (set, &(digest, signature, lg_cap)) in
            ParameterSet::LIMITED.iter().zip(table.iter().cycle())
        {
            assert_eq!((set.digest_bytes(), set.signature_bytes()), (digest, signature), "{set}");
            assert_eq!(set.signature_cap(), Some(1 << lg_cap), "{set}");
        }
    }
}
