//! The trees of one private key, and the signature of a digest (section 9.2).

use zeroize::Zeroizing;

use super::span::{Opening, Span};
use super::subtree;
use super::work::Work;
use crate::hash::Hasher;
use crate::lanes::{Node, append_nodes};
use crate::verify::split_digest;
use crate::{Error, ParameterSet, Subtree, Subtrees, TreeKind, fors, hypertree, wots};

/// The leaves that a digest chooses.
pub(crate) struct Plan {
    set: ParameterSet,
    fors: Vec<Subtree>,
    /// One in each layer, from the bottom.
    xmss: Vec<Subtree>,
}

impl Plan {
    pub fn new(set: ParameterSet, digest: &[u8]) -> Self {
        let (fors_digest, tree, leaf) = split_digest(set, digest);
        let xmss = (0..set.layers()).map(|layer| hypertree::leaf_above(set, tree, leaf, layer));
        let fors = fors::chosen_leaves(set, fors_digest, tree, leaf).collect();
        Self { set, fors, xmss: xmss.collect() }
    }

    /// What [`Builder::sign`] reports as progress.
    pub fn hashes_to_sign(&self, top_row_is_known: bool) -> u64 {
        let xmss = if top_row_is_known { self.lower_layers() } else { self.all_layers() };
        let spans =
            [Some(self.forest()), self.forest().below(), Some(xmss), self.all_layers().below()];
        spans.iter().flatten().map(|span| span.hashes(self.set)).sum()
    }

    /// What [`Builder::signed_nodes`] reports as progress.
    pub fn hashes_to_recompute(&self) -> u64 {
        self.forest().hashes(self.set) + self.lower_layers().hashes(self.set)
    }

    fn forest(&self) -> Span<'_> {
        Span::upper(self.set, TreeKind::Fors, &self.fors)
    }

    fn all_layers(&self) -> Span<'_> {
        Span::upper(self.set, TreeKind::Xmss, &self.xmss)
    }

    fn lower_layers(&self) -> Span<'_> {
        Span::upper(self.set, TreeKind::Xmss, &self.xmss[..self.xmss.len() - 1])
    }
}

/// A signature that nothing has checked yet.
pub(crate) struct Draft {
    /// SIG_FORS and SIG_HT. After a fault they would help a forger, so they are wiped.
    pub bytes: Zeroizing<Vec<u8>>,
    /// What the one-time key of each layer signed, from the bottom.
    pub signed_nodes: Vec<Node>,
    pub root: Node,
}

pub(crate) struct Builder<'a> {
    hasher: Hasher,
    sk_seed: &'a [u8],
    pk_seed: &'a [u8],
    work: &'a Work<'a>,
}

impl<'a> Builder<'a> {
    pub fn new(set: ParameterSet, sk_seed: &'a [u8], pk_seed: &'a [u8], work: &'a Work) -> Self {
        Self { hasher: Hasher::new(set, pk_seed, work.kernel()), sk_seed, pk_seed, work }
    }

    /// The bottom row of a span.
    pub fn row(&self, span: Span) -> Result<Vec<Node>, Error> {
        subtree::roots(&self.subtrees(span.kind, span.bottom, &span.row()), self.work)
    }

    /// Whether the secret gives the first node of the top tree's row.
    pub fn leads_to(&self, top_row: &[Node]) -> bool {
        let first = [hypertree::top_leaf(self.hasher.set)];
        let height = Span::upper(self.hasher.set, TreeKind::Xmss, &first).bottom;
        let subtrees = self.subtrees(TreeKind::Xmss, height, &first);
        subtree::roots_on_this_thread(&self.hasher, &subtrees) == top_row[..1]
    }

    /// Algorithm 19 from line 14, with algorithms 16, 12 and 10: fors_sign, ht_sign and xmss_sign.
    ///
    /// The standard finds each root by verifying the signature under it. Here the roots come with
    /// the paths, so all the layers are built at once.
    pub fn sign(&self, plan: &Plan, top_row: Option<&[Node]>) -> Result<Draft, Error> {
        let forest = self.open(plan.forest(), self.row(plan.forest())?)?;
        let row = match top_row {
            Some(top_row) => [&self.row(plan.lower_layers())?, top_row].concat(),
            None => self.row(plan.all_layers())?,
        };
        let layers = self.open(plan.all_layers(), row)?;
        let (top, lower) = layers.split_last().expect("a set has a layer");
        let signed_nodes = self.nodes_to_sign(plan, &forest, lower);

        let (set, sk_seed) = (plan.set, Zeroizing::new(Node::from_bytes(self.sk_seed)));
        let secrets = Zeroizing::new(fors::secrets(&self.hasher, &sk_seed, &plan.fors));
        let chains = Zeroizing::new(wots::sign(&self.hasher, &sk_seed, &plan.xmss, &signed_nodes));
        let revealed = secrets.chunks(1).chain(chains.chunks(set.chains() as usize));
        let mut bytes = Zeroizing::new(Vec::with_capacity(set.signature_bytes()));
        for (revealed, opening) in revealed.zip(forest.iter().chain(&layers)) {
            append_nodes(&mut bytes, revealed, set.node_bytes());
            append_nodes(&mut bytes, &opening.path, set.node_bytes());
        }
        Ok(Draft { bytes, signed_nodes, root: top.root })
    }

    /// [`Draft::signed_nodes`] alone. Nothing signs the top tree's root, so that tree is left out.
    pub fn signed_nodes(&self, plan: &Plan) -> Result<Vec<Node>, Error> {
        let fold = |span: Span| Ok::<_, Error>(span.fold(&self.hasher, self.row(span)?));
        Ok(self.nodes_to_sign(plan, &fold(plan.forest())?, &fold(plan.lower_layers())?))
    }

    fn nodes_to_sign(&self, plan: &Plan, forest: &[Opening], lower: &[Opening]) -> Vec<Node> {
        let roots: Vec<Node> = forest.iter().map(|tree| tree.root).collect();
        let mut nodes = fors::public_keys(&self.hasher, &plan.fors, &roots);
        nodes.extend(lower.iter().map(|tree| tree.root));
        nodes
    }

    /// Each leaf's whole path and its root, given the bottom row of the upper span.
    fn open(&self, upper: Span, row: Vec<Node>) -> Result<Vec<Opening>, Error> {
        let mut openings = upper.fold(&self.hasher, row);
        if let Some(lower) = upper.below() {
            for (opening, start) in
                openings.iter_mut().zip(lower.fold(&self.hasher, self.row(lower)?))
            {
                opening.path.splice(..0, start.path);
            }
        }
        Ok(openings)
    }

    fn subtrees<'b>(&'b self, kind: TreeKind, height: u32, roots: &'b [Subtree]) -> Subtrees<'b> {
        let Self { sk_seed, pk_seed, .. } = self;
        Subtrees { set: self.hasher.set, sk_seed, pk_seed, kind, height, roots }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::HashFamily::{Sha2, Shake};
    use crate::verify::recover_roots;
    use crate::{Recovery, Resources, SigningKey};

    const FIRST: u8 = 0x00;
    const LAST: u8 = 0xff;

    #[test]
    fn every_set_reaches_its_first_and_last_leaves() {
        for &set in ParameterSet::ALL {
            let plan = |byte| Plan::new(set, &vec![byte; set.digest_bytes()]);
            for (layer, (first, last)) in (1..).zip(plan(FIRST).xmss.iter().zip(plan(LAST).xmss)) {
                assert_eq!((first.tree, first.index), (0, 0), "{set}");
                let trees = 1 << ((set.layers() - layer) * set.tree_height());
                assert_eq!(u128::from(last.tree) + 1, trees, "{set}");
                assert_eq!(last.index + 1, 1 << set.tree_height(), "{set}");
            }
        }
    }

    // No message can be found with these digests, so they are given directly.
    #[test]
    fn signatures_at_the_first_and_last_leaves_lead_to_the_root() {
        for set in [
            ParameterSet::SHAKE_128F,
            ParameterSet::SHA2_192F,
            ParameterSet::SHA2_256F,
            ParameterSet::row("one layer, w = 4, both trees cut", Sha2, [16, 1, 13, 11, 6, 2]),
            ParameterSet::row("one layer, w = 8", Shake, [24, 1, 5, 7, 9, 3]),
        ] {
            let (seed, resources) = (vec![1; set.node_bytes()], Resources::default());
            let (key, top) =
                SigningKey::from_seeds_with(set, &seed, &seed, &seed, &resources).unwrap();
            let work = Work::start(&resources, 0).unwrap();
            let builder = Builder::new(set, &seed, &seed, &work);
            let recover = |digest: &[u8], signature: &[u8]| {
                let (fors_digest, tree, leaf) = split_digest(set, digest);
                let item = Recovery { pk_seed: &seed, fors_digest, tree, leaf, signature };
                recover_roots(&builder.hasher, &[item])[0]
            };
            for (byte, top_row) in [(FIRST, None), (LAST, top.row_for(key.verifying_key()).ok())] {
                let mut digest = vec![byte; set.digest_bytes()];
                let draft = builder.sign(&Plan::new(set, &digest), top_row).unwrap();
                assert_eq!(set.node_bytes() + draft.bytes.len(), set.signature_bytes(), "{set}");
                assert_eq!(recover(&digest, &draft.bytes), key.verifying_key().root(), "{set}");
                digest[set.digest_bytes() - 1] ^= 1;
                assert_ne!(recover(&digest, &draft.bytes), key.verifying_key().root(), "{set}");
            }
        }
    }
}
