//! Verification: the root that each signature leads to (FIPS 205, algorithms 13 and 17).
//! All the signatures of a batch go through each step together.

use slh_dsa::{ParameterSet, Recovery};

use crate::batch::{Batch, Kind, MAX_CHAINS, MAX_SIGNATURE_BYTES, Pass, Shader, Site};

/// How many signatures fit in a batch.
pub fn per_batch(set: ParameterSet) -> usize {
    let chains = set.fors_trees() + set.layers() * set.chains();
    (MAX_CHAINS / chains as usize).min(MAX_SIGNATURE_BYTES / set.signature_bytes())
}

pub fn plan(set: ParameterSet, items: &[Recovery]) -> Batch {
    let mut batch = Batch::new(set, &[]);
    let fors_keys: Vec<Site> = items
        .iter()
        .map(|item| Site {
            midstates: batch.add_midstates(item.pk_seed),
            layer: 0,
            tree: item.tree,
            key_pair: item.leaf,
            leaf: 0,
            signature: batch.add_bytes(item.signature),
        })
        .collect();
    plan_fors(&mut batch, set, items, &fors_keys);
    plan_hypertree(&mut batch, set, fors_keys);
    batch
}

fn plan_fors(batch: &mut Batch, set: ParameterSet, items: &[Recovery], keys: &[Site]) {
    let (trees, height) = (set.fors_trees(), set.fors_height());
    let tree_words = (1 + height) * batch.node_words();
    let sites = batch.add_sites(items.iter().zip(keys).flat_map(|(item, &key)| {
        (0..trees).map(move |tree| Site {
            leaf: tree << height | digit(item.fors_digest, height, tree),
            signature: key.signature + tree * tree_words,
            ..key
        })
    }));
    let kind = Kind::ForsTree;
    let leaves = Pass { shader: Shader::Resume, kind, sites, per_site: 1, width: 1, height };
    batch.add_pass(leaves);
    batch.add_pass(Pass { shader: Shader::Climb, ..leaves });

    let (kind, sites) = (Kind::ForsRoots, batch.add_sites(keys.iter().copied()));
    batch.add_pass(Pass { shader: Shader::Compress, kind, sites, width: trees, ..leaves });
}

fn plan_hypertree(batch: &mut Batch, set: ParameterSet, mut places: Vec<Site>) {
    let (chains, height) = (set.chains(), set.tree_height());
    let fors_words = set.fors_trees() * (1 + set.fors_height()) * batch.node_words();
    for place in &mut places {
        (place.leaf, place.key_pair) = (place.key_pair, 0);
        place.signature += fors_words;
    }
    for _ in 0..set.layers() {
        let sites = batch.add_sites(places.iter().copied());
        for (shader, kind, per_site) in [
            (Shader::Resume, Kind::WotsHash, chains),
            (Shader::Compress, Kind::WotsPublicKey, 1),
            (Shader::Climb, Kind::Tree, 1),
        ] {
            batch.add_pass(Pass { shader, kind, sites, per_site, width: chains, height });
        }
        for place in &mut places {
            place.layer += 1;
            (place.tree, place.leaf) = (place.tree >> height, (place.tree % (1 << height)) as u32);
            place.signature += (chains + height) * batch.node_words();
        }
    }
}

/// One digit of algorithm 4, base_2b.
fn digit(bytes: &[u8], width: u32, number: u32) -> u32 {
    let bit = |i: u32| u32::from(bytes[i as usize / 8] >> (7 - i % 8) & 1);
    (number * width..(number + 1) * width).fold(0, |sum, i| sum << 1 | bit(i))
}
