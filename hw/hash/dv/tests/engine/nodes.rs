//! Chains and climbs.

use cairn_hash_dv::{Bench, register};
use rand::Rng;
use rom_sys::bindings::*;

use crate::support::*;

/// The engine set up for one random key and address, and the same tweaked hash in software.
struct Tweaked {
    core: u32,
    n: usize,
    seed: Vec<u8>,
    address_head: Vec<u8>,
}

impl Tweaked {
    fn new(bench: &mut Bench, core: u32, n: usize, lg_w: u32) -> Self {
        let seed = bench.random_bytes(n);
        for core in [kCoreSha256, core] {
            configure(bench, core, n, lg_w);
            run_stream(bench, kHashMidstate, &seed);
        }

        let (layer, tree): (u8, u64) = bench.rng.r#gen();
        let (kind, key_pair) = (bench.rng.gen_range(0..7), bench.rng.gen_range(0..1u32 << 25));
        bench.write(register!(ADDRESS), u32::from_le_bytes([layer, kind, 0, 0]));
        bench.write(register!(TREE_HIGH), (tree >> 32) as u32);
        bench.write(register!(TREE_LOW), tree as u32);
        bench.write(register!(KEY_PAIR), key_pair);
        let (tree, key_pair) = (tree.to_be_bytes(), key_pair.to_be_bytes());
        let address_head = match core == kCoreKeccak {
            true => [&[0, 0, 0, layer][..], &[0; 4], &tree, &[0, 0, 0, kind], &key_pair].concat(),
            false => [&[layer][..], &tree, &[kind], &key_pair].concat(),
        };
        Self { core, n, seed, address_head }
    }

    fn hash(&self, position: u32, index: u32, nodes: &[u8]) -> Vec<u8> {
        let is_sha2_f = self.core == kCoreSha512 && nodes.len() == self.n;
        let core = if is_sha2_f { kCoreSha256 } else { self.core };
        let (position, index) = (position.to_be_bytes(), index.to_be_bytes());
        let seed = padded_seed(core, &self.seed);
        let input = [&seed[..], &self.address_head, &position, &index, nodes].concat();
        digest(core, &input)[..self.n].to_vec()
    }

    fn climb(&self, leaf: Vec<u8>, index: u32, path: &[u8]) -> Vec<u8> {
        (1..).zip(path.chunks(self.n)).fold(leaf, |node, (height, sibling)| {
            let is_left = index >> (height - 1) & 1 == 0;
            let children = if is_left { [&node, sibling] } else { [sibling, &node] };
            self.hash(height, index >> height, &children.concat())
        })
    }
}

fn cores_and_sizes() -> impl Iterator<Item = (u32, usize)> + Clone {
    let all = CORES.into_iter().flat_map(|core| (4..=8).map(move |words| (core, 4 * words)));
    all.filter(|&(core, n)| core != kCoreKeccak || n % 8 == 0)
}

#[test]
fn chains_compress_for_every_n_and_w() {
    let shapes = cores_and_sizes().flat_map(|shape| (2..=4).map(move |lg_w| (shape, lg_w)));
    for (seed, ((core, n), lg_w)) in (0..4 * 39).zip(shapes.cycle()) {
        let mut bench = started(seed);
        let tweaked = Tweaked::new(&mut bench, core, n, lg_w);
        let (last, chains) = ((1 << lg_w) - 1, if seed < 39 { 133 } else { 20 });
        let signature = bench.random_bytes(n * chains);
        bench.fetch(&signature);
        bench.write(register!(BEGIN), kHashSeeded | kHashAddressed);
        let mut ends = Vec::new();
        for (chain, node) in (0..).zip(signature.chunks(n)) {
            let start = bench.rng.gen_range(0..=last);
            bench.write(register!(CHAIN), start | chain << HASH__CHAIN__CHAIN_bp);
            let step = |node: Vec<u8>, step| tweaked.hash(chain, step, &node);
            ends.extend((start..last).fold(node.to_vec(), step));
        }
        bench.write(register!(FINISH), 0);
        assert_eq!(
            bench.result()[..n],
            tweaked.hash(0, 0, &ends),
            "core {core}, n {n}, lg w {lg_w}"
        );
        assert_eq!(bench.read(register!(STATUS)), kHashStatusValid);
    }
}

#[test]
fn paths_climb_for_every_n_and_height() {
    let shapes = cores_and_sizes().flat_map(|shape| (0..=25).map(move |height| (shape, height)));
    for (seed, ((core, n), height)) in (0..).zip(shapes) {
        let mut bench = started(seed);
        let tweaked = Tweaked::new(&mut bench, core, n, 4);
        let last_leaf = (1u32 << height) - 1;
        let leaves = [0, last_leaf, bench.rng.gen_range(0..=last_leaf)];

        let mut roots = Vec::new();
        bench.write(register!(BEGIN), kHashSeeded | kHashAddressed);
        for (tree, leaf) in [0, 34, 11].into_iter().zip(leaves) {
            let (index, nodes) = (tree << height | leaf, bench.random_bytes(n * (height + 1)));
            bench.fetch(&nodes);
            bench.write(register!(INDEX), index);
            bench.write(register!(CLIMB), height as u32 | HASH__CLIMB__FORS_bm);
            roots.extend(tweaked.climb(tweaked.hash(0, index, &nodes[..n]), index, &nodes[n..]));
        }
        bench.write(register!(FINISH), 0);

        // Straight on from that result, without reading it first.
        let mut node = tweaked.hash(0, 0, &roots);
        for leaf in leaves {
            let path = bench.random_bytes(n * height);
            bench.fetch(&path);
            bench.write(register!(INDEX), leaf);
            bench.write(register!(CLIMB), height as u32);
            node = tweaked.climb(node, leaf, &path);
        }
        assert_eq!(bench.result()[..n], node, "core {core}, n {n}, height {height}");
    }
}

#[test]
fn a_chain_step_takes_the_documented_cycles() {
    let per_step = |(core, n): (u32, usize)| {
        let [short, long] = [10, 0].map(|start| {
            let mut bench = started(0);
            Tweaked::new(&mut bench, core, n, 4);
            bench.fetch(&vec![0; n]);
            bench.write(register!(CHAIN), start);
            bench.result();
            bench.cycles()
        });
        cycles_each(short, long, 10)
    };
    let shapes = [(kCoreSha256, 16), (kCoreSha512, 32), (kCoreKeccak, 16), (kCoreKeccak, 32)];
    assert_eq!(shapes.map(per_step), [[33.0, 66.0], [33.0, 66.0], [13.0, 25.0], [13.0, 25.0]]);
}

#[test]
fn a_level_of_a_tree_takes_the_documented_cycles() {
    let per_level = |(core, n): (u32, usize)| {
        let [short, long] = [5, 15].map(|height| {
            let mut bench = started(0);
            Tweaked::new(&mut bench, core, n, 4);
            bench.fetch(&vec![0; n * (height + 1)]);
            bench.write(register!(INDEX), 0);
            bench.write(register!(CLIMB), height as u32 | HASH__CLIMB__FORS_bm);
            bench.result();
            bench.cycles()
        });
        cycles_each(short, long, 10)
    };
    let shapes = [(kCoreSha256, 16), (kCoreSha512, 32), (kCoreKeccak, 16), (kCoreKeccak, 32)];
    assert_eq!(shapes.map(per_level), [[33.0, 66.0], [48.0, 92.0], [13.0, 25.0], [13.0, 25.0]]);
}

/// The bench also holds `alert_o` low in every cycle.
#[test]
fn no_power_up_state_changes_a_result_or_raises_the_alert() {
    for (seed, (core, n)) in (0..52).zip(cores_and_sizes().cycle()) {
        let mut bench = Bench::new(seed);
        bench.power_up_at_random();
        bench.write(register!(RESET), 0);
        let tweaked = Tweaked::new(&mut bench, core, n, 4);
        let nodes = bench.random_bytes(3 * n);
        bench.fetch(&nodes);
        bench.write(register!(CHAIN), 14);
        bench.write(register!(INDEX), 2);
        bench.write(register!(CLIMB), 2);
        let root = tweaked.climb(tweaked.hash(0, 14, &nodes[..n]), 2, &nodes[n..]);
        let result = (0..n as u32).step_by(4).map(|at| bench.read(register!(RESULT) + at));
        assert_eq!(result.flat_map(u32::to_le_bytes).collect::<Vec<_>>(), root, "seed {seed}");
    }
}
