//! The bulk work that another device can take over. The rest of the algorithm stays on the CPU.

use alloc::string::String;
use alloc::vec::Vec;

use crate::ParameterSet;

/// A device that hashes for key generation, signing and bulk verification.
///
/// Calls come one at a time. It sees SK.seed, and its verdicts in bulk verification are believed;
/// but a signature that it helped to make is verified on the CPU before it is returned.
pub trait Accelerator: Sync {
    /// Whether to use it for this set. The CPU takes the others.
    fn supports(&self, set: ParameterSet) -> bool;

    /// Algorithm 9 or 15, xmss_node or fors_node, for each subtree: n bytes each, in order.
    fn subtree_roots(&self, batch: &Subtrees) -> Result<Vec<u8>, String>;

    /// Algorithm 20 from line 9, without its comparison: the root that each signature leads to,
    /// n bytes each, in order. The keys may differ. All lengths have been checked.
    fn recover_roots(&self, set: ParameterSet, batch: &[Recovery]) -> Result<Vec<u8>, String>;
}

/// What a tree's leaves are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeKind {
    /// WOTS+ public keys.
    Xmss,
    /// Hashes of FORS secrets.
    Fors,
}

/// Subtrees of one key, all of one kind and height.
#[derive(Clone, Copy)]
pub struct Subtrees<'a> {
    /// The key's parameter set.
    pub set: ParameterSet,
    /// SK.seed.
    pub sk_seed: &'a [u8],
    /// PK.seed.
    pub pk_seed: &'a [u8],
    /// What their leaves are.
    pub kind: TreeKind,
    /// z: 0 asks for leaves.
    pub height: u32,
    /// Where their roots are.
    pub roots: &'a [Subtree],
}

/// The place of a node, less its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subtree {
    /// The layer address: 0 for FORS.
    pub layer: u32,
    /// The tree address.
    pub tree: u64,
    /// The key pair address of a FORS key: 0 for XMSS.
    pub key_pair: u32,
    /// i, among the nodes of its height. Those of FORS are numbered across all k trees.
    pub index: u32,
}

/// A signature, with what its message's digest chooses.
#[derive(Clone, Copy, Debug)]
pub struct Recovery<'a> {
    /// PK.seed.
    pub pk_seed: &'a [u8],
    /// md.
    pub fors_digest: &'a [u8],
    /// idx_tree.
    pub tree: u64,
    /// idx_leaf.
    pub leaf: u32,
    /// SIG_FORS and SIG_HT: the signature less its randomizer.
    pub signature: &'a [u8],
}
