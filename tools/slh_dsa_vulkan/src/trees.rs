//! Key generation and signing: the roots of subtrees (FIPS 205, algorithms 9 and 15).

use slh_dsa::{Subtree, Subtrees, TreeKind};

use crate::batch::{Batch, Kind, MAX_CHAINS, MAX_SITES, Pass, Shader, Site};

/// How many of the job's subtrees fit in a batch; 0 if not even one does.
pub fn per_batch(job: &Subtrees) -> usize {
    let per_leaf = match job.kind {
        TreeKind::Xmss => job.set.chains() as usize,
        TreeKind::Fors => 1,
    };
    (MAX_CHAINS / per_leaf).unbounded_shr(job.height).min(MAX_SITES)
}

/// All the leaves, and then one pass for each level above them.
pub fn plan(job: &Subtrees, roots: &[Subtree]) -> Batch {
    let mut batch = Batch::new(job.set, job.sk_seed);
    let midstates = batch.add_midstates(job.pk_seed);
    let sites = batch.add_sites(roots.iter().map(|root| Site {
        midstates,
        layer: root.layer,
        tree: root.tree,
        key_pair: root.key_pair,
        leaf: root.index << job.height,
        signature: 0,
    }));
    let mut add = |shader, kind, per_site, width, height| {
        batch.add_pass(Pass { shader, kind, sites, per_site, width, height });
    };

    let (leaves, chains) = (1 << job.height, job.set.chains());
    let tree = match job.kind {
        TreeKind::Xmss => {
            add(Shader::Derive, Kind::WotsHash, leaves * chains, chains, 0);
            add(Shader::Compress, Kind::WotsPublicKey, leaves, chains, 0);
            Kind::Tree
        }
        TreeKind::Fors => {
            add(Shader::Derive, Kind::ForsTree, leaves, 1, 0);
            Kind::ForsTree
        }
    };
    for height in 1..=job.height {
        add(Shader::Compress, tree, leaves >> height, 2, height);
    }
    batch
}
