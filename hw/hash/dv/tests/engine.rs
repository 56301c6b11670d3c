//! The RTL against the `sha2` crate and FIPS 205's definitions. The bench holds the model to the
//! RTL throughout.

use cairn_hash_dv::{Bench, MEMORY_BASE, register};
use rand::Rng;
use rom_sys::bindings::*;
use sha2::{Digest, Sha256};

fn started(seed: u64) -> Bench {
    let mut bench = Bench::new(seed);
    bench.write(register!(RESET), 0);
    bench
}

fn hash(bench: &mut Bench, parts: &[&[u8]]) -> Vec<u8> {
    bench.write(register!(BEGIN), kHashPlain);
    for part in parts {
        bench.absorb(part);
    }
    bench.write(register!(FINISH), 0);
    bench.result()
}

/// The engine set up for one random key and address, and the same tweaked hash in software.
struct Tweaked {
    n: usize,
    seed_block: Vec<u8>,
    address_head: Vec<u8>,
}

impl Tweaked {
    fn new(bench: &mut Bench, n: usize, lg_w: u32) -> Self {
        let mut seed_block = bench.random_bytes(n);
        bench.write(register!(CONFIGURE), (n as u32 / 4) | (lg_w << HASH__CONFIGURE__LG_W_bp));
        bench.write(register!(BEGIN), kHashMidstate);
        bench.absorb(&seed_block);
        bench.write(register!(FINISH), 0);
        seed_block.resize(64, 0);

        let (layer, tree): (u8, u64) = bench.rng.r#gen();
        let (kind, key_pair) = (bench.rng.gen_range(0..7), bench.rng.gen_range(0..1u32 << 25));
        bench.write(register!(ADDRESS), u32::from_le_bytes([layer, kind, 0, 0]));
        bench.write(register!(TREE_HIGH), (tree >> 32) as u32);
        bench.write(register!(TREE_LOW), tree as u32);
        bench.write(register!(KEY_PAIR), key_pair);
        let address_head =
            [&[layer][..], &tree.to_be_bytes(), &[kind], &key_pair.to_be_bytes()].concat();
        Self { n, seed_block, address_head }
    }

    fn hash(&self, position: u32, index: u32, nodes: &[u8]) -> Vec<u8> {
        let (position, index) = (position.to_be_bytes(), index.to_be_bytes());
        let input = [&self.seed_block[..], &self.address_head, &position, &index, nodes].concat();
        Sha256::digest(input)[..self.n].to_vec()
    }

    fn climb(&self, leaf: Vec<u8>, index: u32, path: &[u8]) -> Vec<u8> {
        (1..).zip(path.chunks(self.n)).fold(leaf, |node, (height, sibling)| {
            let is_left = index >> (height - 1) & 1 == 0;
            let children = if is_left { [&node, sibling] } else { [sibling, &node] };
            self.hash(height, index >> height, &children.concat())
        })
    }
}

#[test]
fn every_length_is_padded_as_sha256() {
    for seed in 0..4 {
        let mut bench = started(seed);
        for length in 0..=200 {
            let message = bench.random_bytes(length);
            assert_eq!(hash(&mut bench, &[&message]), Sha256::digest(&message)[..], "{length}");
        }
    }
}

#[test]
fn ranges_words_and_digests_join_at_any_byte() {
    for seed in 0..200 {
        let mut bench = started(seed);
        let inner = hash(&mut bench, &[b"inner"]);
        let mut message = Vec::new();
        bench.write(register!(BEGIN), kHashPlain);
        for _ in 0..bench.rng.gen_range(1..12) {
            let length = bench.rng.gen_range(0..150);
            let (bytes, word) = (bench.random_bytes(length), bench.rng.r#gen::<u32>());
            match bench.rng.gen_range(0..4) {
                0 => {
                    bench.write(register!(ABSORB_WORD), word);
                    message.extend(word.to_be_bytes());
                }
                1 => {
                    bench.write(register!(ABSORB_DIGEST), 0);
                    message.extend(&inner);
                }
                _ => {
                    bench.absorb(&bytes);
                    message.extend(bytes);
                }
            }
        }
        bench.write(register!(FINISH), 0);
        assert_eq!(bench.result(), Sha256::digest(&message)[..], "seed {seed}");
    }
}

#[test]
fn a_midstate_is_one_block_filled_with_zeros() {
    for length in 1..=64 {
        let mut bench = started(length as u64);
        let (mut block, tail) = (bench.random_bytes(length), bench.random_bytes(70));
        bench.write(register!(BEGIN), kHashMidstate);
        bench.absorb(&block);
        bench.write(register!(FINISH), 0);
        bench.write(register!(BEGIN), kHashSeeded);
        bench.absorb(&tail);
        bench.write(register!(FINISH), 0);
        block.resize(64, 0);
        assert_eq!(bench.result(), Sha256::digest([block, tail].concat())[..], "{length}");
    }
}

#[test]
fn chains_compress_for_every_n_and_w() {
    let shapes = (4..=8).flat_map(|words| (2..=4).map(move |lg_w| (4 * words, lg_w)));
    for (seed, (n, lg_w)) in (0..).zip(shapes.cycle().take(60)) {
        let mut bench = started(seed);
        let tweaked = Tweaked::new(&mut bench, n, lg_w);
        let (last, chains) = ((1 << lg_w) - 1, if seed < 15 { 133 } else { 20 });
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
        assert_eq!(bench.result()[..n], tweaked.hash(0, 0, &ends), "n {n}, lg w {lg_w}");
        assert_eq!(bench.read(register!(STATUS)), kHashStatusValid);
    }
}

#[test]
fn paths_climb_for_every_n_and_height() {
    let shapes = (4..=8).flat_map(|words| (0..=25).map(move |height| (4 * words, height)));
    for (seed, (n, height)) in (0..).zip(shapes) {
        let mut bench = started(seed);
        let tweaked = Tweaked::new(&mut bench, n, 4);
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
        assert_eq!(bench.result()[..n], node, "n {n}, height {height}");
    }
}

#[test]
fn a_long_message_takes_65_cycles_a_block() {
    let cycles = |blocks: usize| {
        let mut bench = started(0);
        hash(&mut bench, &[&vec![0; 64 * blocks]]);
        bench.cycles
    };
    assert_eq!(cycles(1124) - cycles(100), 65 * 1024);
    assert!(cycles(1024) <= 66 * 1024, "with its padding and commands");
}

#[test]
fn reset_hides_the_last_result() {
    let mut bench = started(0);
    assert_ne!(hash(&mut bench, &[b"abc"]), [0; 32]);
    bench.write(register!(RESET), 0);
    assert_eq!(bench.result(), [0; 32]);
    assert_eq!(bench.read(register!(STATUS)), kHashStatusEmpty);
}

#[test]
fn an_error_hides_every_result_until_reset() {
    let configure = register!(CONFIGURE);
    let mistakes: [(&str, &[(u32, u32)]); 7] = [
        ("a failed fetch", &[(register!(SOURCE), 0), (register!(FETCH), 1)]),
        ("no operands", &[(register!(CHAIN), 0)]),
        ("n of 12", &[(configure, 0x43)]),
        ("n of 36", &[(configure, 0x49)]),
        ("lg w of 5", &[(configure, 0x54)]),
        ("an absent core", &[(configure, 0x144)]),
        (
            "a digit past w",
            &[
                (configure, 0x24),
                (register!(SOURCE), MEMORY_BASE),
                (register!(FETCH), 4),
                (register!(CHAIN), 4),
            ],
        ),
    ];
    for (mistake, commands) in mistakes {
        let mut bench = started(1);
        hash(&mut bench, &[&[7; 16]]);
        commands.iter().for_each(|&(offset, value)| bench.write(offset, value));
        assert_eq!(hash(&mut bench, &[b"abc"]), [0; 32], "{mistake}");
        assert_eq!(bench.read(register!(STATUS)), kHashStatusError, "{mistake}");
        bench.write(register!(RESET), 0);
        assert_eq!(hash(&mut bench, &[b"abc"]), Sha256::digest(b"abc")[..], "{mistake}");
    }
}

#[test]
fn the_checksum_tells_apart_digits_with_the_same_sum_and_twin_addresses() {
    let checksum = |offset: u32, digits: [u32; 2]| {
        let mut bench = started(0);
        bench.store(&[0; 64]);
        bench.write(register!(SOURCE), MEMORY_BASE + offset);
        bench.write(register!(FETCH), 8);
        digits.iter().for_each(|&digit| bench.write(register!(CHAIN), digit));
        bench.read(register!(CHECKSUM))
    };
    let mut sums: Vec<u32> = (0..16).map(|digit| checksum(0, [digit, 15 - digit])).collect();
    sums.push(checksum(32, [0, 15]));
    sums.sort_unstable();
    sums.dedup();
    assert_eq!(sums.len(), 17);
}

/// The assertions are the bench's: every answer and fetch is the model's, and nothing hangs.
#[test]
fn the_model_matches_the_rtl_on_any_traffic() {
    let mut valid_results = 0;
    for seed in 0..200 {
        let mut bench = started(seed);
        let contents = bench.random_bytes(4096);
        bench.store(&contents);
        for _ in 0..150 {
            let offset = match bench.rng.gen_range(0..40) {
                0 => 4 * bench.rng.gen_range(0..1024),
                1 => 4 * bench.rng.gen_range(16..36),
                _ => 4 * bench.rng.gen_range(0..16),
            };
            let mut value: u32 = bench.rng.r#gen();
            if offset == register!(SOURCE) {
                value = MEMORY_BASE + value % 4200;
            } else if offset == register!(FETCH) {
                value &= !HASH__FETCH__WORDS_bm | 0x7f;
            } else if offset == register!(CONFIGURE) && bench.rng.gen_bool(0.9) {
                value = bench.rng.gen_range(4..=8) | bench.rng.gen_range(2..=4) << 4;
            }
            if bench.rng.gen_bool(0.1) {
                bench.try_read(offset);
                valid_results += usize::from(bench.result() != [0; 32]);
            } else {
                bench.try_write(offset, value);
            }
        }
        // An error hides the digest, so show it through one more hash.
        bench.write(register!(RESET), 0);
        bench.write(register!(ABSORB_DIGEST), 0);
        bench.write(register!(FINISH), 0);
        bench.result();
    }
    assert!(valid_results > 100, "only {valid_results} results were not hidden by an error");
}
