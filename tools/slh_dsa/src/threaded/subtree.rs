//! Nodes computed from the secret seed: nearly all the work of key generation and signing.
//!
//! Each lane walks a subtree of its own, and all take the same steps, so the lanes stay full.

use zeroize::Zeroizing;

use super::work::{Work, accelerated_nodes};
use crate::address::{Address, Kind};
use crate::hash::{Addresses, Hasher};
use crate::lanes::{LANES, Node, Row, Rows};
use crate::{Error, ParameterSet, Subtree, Subtrees, TreeKind};

/// The most hashes in one call of an accelerator, which cannot be cancelled.
const ACCELERATOR_HASHES: u64 = 1 << 25;
/// Less than this is not worth handing to another thread.
const PIECE_HASHES: u64 = 1 << 12;

/// The calls of PRF, F, H and T that one subtree takes.
pub(crate) fn hashes(set: ParameterSet, kind: TreeKind, height: u32) -> u64 {
    let leaf = match kind {
        TreeKind::Xmss => u64::from(set.chains() << set.lg_w()) + 1,
        TreeKind::Fors => 2,
    };
    ((leaf + 1) << height) - 1
}

/// The root of each subtree, from the accelerator or else from all the threads.
pub(crate) fn roots(batch: &Subtrees, work: &Work) -> Result<Vec<Node>, Error> {
    let each = hashes(batch.set, batch.kind, batch.height);
    if let Some(accelerator) = work.accelerator(batch.set) {
        let mut nodes = Vec::with_capacity(batch.roots.len());
        for roots in batch.roots.chunks((ACCELERATOR_HASHES / each).max(1) as usize) {
            let call = || accelerator.subtree_roots(&Subtrees { roots, ..*batch });
            let answer = work.piece(each * roots.len() as u64, call)?;
            nodes.extend(accelerated_nodes(answer, roots.len(), batch.set)?);
        }
        return Ok(nodes);
    }
    let hasher = Hasher::new(batch.set, batch.pk_seed, work.kernel());
    let per_piece = (PIECE_HASHES.div_ceil(each) as usize).next_multiple_of(LANES);
    let pieces: Vec<_> = batch.roots.chunks(per_piece).collect();
    let piece = |number: usize| {
        let part = Subtrees { roots: pieces[number], ..*batch };
        work.piece(each * part.roots.len() as u64, || roots_on_this_thread(&hasher, &part))
    };
    Ok(work.map(pieces.len(), &piece)?.concat())
}

pub(crate) fn roots_on_this_thread(hasher: &Hasher, batch: &Subtrees) -> Vec<Node> {
    let words = batch.set.node_words();
    let sk_seed = Zeroizing::new(Node::from_bytes(batch.sk_seed));
    let sk_seed = Zeroizing::new(sk_seed.0.map(|word| Row([word; LANES])));
    let chain_ends = if batch.kind == TreeKind::Xmss { batch.set.chains() } else { 0 };
    let mut scratch = vec![Row::default(); (2 * batch.height + chain_ends) as usize * words];
    let (mut nodes, mut result) = (Vec::with_capacity(batch.roots.len()), Rows::default());
    for roots in batch.roots.chunks(LANES) {
        let walk = Walk::new(hasher, &sk_seed[..words], batch.kind, batch.height, roots);
        walk.node(batch.height, 0, &mut result[..words], &mut scratch);
        nodes.extend((0..roots.len()).map(|lane| Node::from_lane(&result, lane)));
    }
    nodes
}

/// A subtree in each lane. The addresses are those of its first node at each height, so that one
/// offset, the index within the subtree, serves every lane.
struct Walk<'a> {
    hasher: &'a Hasher,
    sk_seed: &'a [Row],
    secret: Addresses,
    step: Addresses,
    /// For XMSS, where the ends of the chains are compressed.
    public_key: Option<Addresses>,
    /// From height 1.
    parents: Vec<Addresses>,
}

impl<'a> Walk<'a> {
    fn new(
        hasher: &'a Hasher,
        sk_seed: &'a [Row],
        kind: TreeKind,
        height: u32,
        roots: &[Subtree],
    ) -> Self {
        let first_leaves = |address_kind| {
            hasher.addresses(roots.iter().map(|root| {
                let first = root.index << height;
                match kind {
                    TreeKind::Xmss => Address::new(root.layer, root.tree, address_kind, first),
                    TreeKind::Fors => root.address(kind, 0, 0).with_kind(address_kind).at(0, first),
                }
            }))
        };
        let first_nodes =
            |z| hasher.addresses(roots.iter().map(|r| r.address(kind, z, r.index << (height - z))));
        let (secret, step, public_key) = match kind {
            TreeKind::Xmss => (Kind::WotsPrf, Kind::WotsHash, Some(Kind::WotsPublicKey)),
            TreeKind::Fors => (Kind::ForsPrf, Kind::ForsTree, None),
        };
        Self {
            hasher,
            sk_seed,
            secret: first_leaves(secret),
            step: first_leaves(step),
            public_key: public_key.map(first_leaves),
            parents: (1..=height).map(first_nodes).collect(),
        }
    }

    /// Algorithms 9 and 15, xmss_node and fors_node.
    fn node(&self, height: u32, index: u32, result: &mut [Row], scratch: &mut [Row]) {
        if height == 0 {
            return match &self.public_key {
                Some(public_key) => self.xmss_leaf(public_key, index, result, scratch),
                None => self.chain_end([0, 0, index], 1, result),
            };
        }
        let (children, scratch) = scratch.split_at_mut(2 * result.len());
        let (left, right) = children.split_at_mut(result.len());
        self.node(height - 1, 2 * index, left, scratch);
        self.node(height - 1, 2 * index + 1, right, scratch);
        self.hasher
            .at(&self.parents[height as usize - 1], [0, 0, index])
            .compress(children, result);
    }

    /// Algorithm 6, wots_pkGen.
    fn xmss_leaf(&self, public_key: &Addresses, leaf: u32, result: &mut [Row], ends: &mut [Row]) {
        for (chain, end) in (0..).zip(ends.chunks_exact_mut(result.len())) {
            self.chain_end([leaf, chain, 0], self.hasher.set.chain_steps(), end);
        }
        self.hasher.at(public_key, [leaf, 0, 0]).compress(ends, result);
    }

    /// A secret, and F of it `steps` times. The public end overwrites the secret.
    fn chain_end(&self, offset: [u32; 3], steps: u32, value: &mut [Row]) {
        self.hasher.at(&self.secret, offset).derive(self.sk_seed, value);
        self.hasher.at(&self.step, offset).advance(value, steps);
    }
}
