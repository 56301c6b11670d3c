//! Every kernel that this CPU can run, against RustCrypto's hashes of the same bytes.

use ::sha2::{Digest, Sha256, Sha512};
use shake::{ExtendableOutput, Shake256, Update};

use super::{Call, Kernel, Seed};
use crate::lanes::{LANES, Node, Row, Rows};
use crate::{HashFamily, ParameterSet};

/// One of each hash family and node size.
fn sets() -> impl Iterator<Item = ParameterSet> {
    ParameterSet::STANDARD.iter().copied().step_by(2)
}

fn noise(rows: usize, salt: u8) -> Vec<Row> {
    let bytes = Shake256::default().chain([salt]).finalize_boxed(rows * 4 * LANES);
    let words = bytes.as_chunks().0;
    let row = |row| Row(std::array::from_fn(|lane| u32::from_be_bytes(words[row * LANES + lane])));
    (0..rows).map(row).collect()
}

fn lane_bytes(rows: &[Row], lane: usize) -> Vec<u8> {
    rows.iter().flat_map(|row| row.0[lane].to_be_bytes()).collect()
}

/// Section 11, as it is written.
fn expected(set: ParameterSet, pk_seed: &[u8], address: Node, input: &[u8]) -> Vec<u8> {
    let (n, address) = (set.node_bytes(), address.padded_bytes());
    let padded = |block: usize| [pk_seed, &vec![0; block - n], &address[10..], input].concat();
    match set.family() {
        HashFamily::Shake => {
            Shake256::default().chain([pk_seed, &address, input].concat()).finalize_boxed(n).into()
        }
        HashFamily::Sha2 if n > 16 && input.len() > n => Sha512::digest(padded(128))[..n].to_vec(),
        HashFamily::Sha2 => Sha256::digest(padded(64))[..n].to_vec(),
    }
}

/// Calls `check` for each kernel and set, with a call on each of these numbers of lanes.
fn for_each_call(lane_counts: &[usize], check: impl Fn(Kernel, ParameterSet, &[u8], &Call)) {
    let mut addresses: Rows = noise(8, 0).try_into().ok().unwrap();
    // Leaves room for the offset and the steps.
    addresses[5..].iter_mut().flat_map(|row| &mut row.0).for_each(|word| *word &= !0xe0);
    for (kernel, set) in Kernel::available().into_iter().flat_map(|k| sets().map(move |s| (k, s))) {
        let pk_seed = lane_bytes(&noise(set.node_words(), 1), 0);
        let seed = &Seed::new(set, &pk_seed);
        for &lanes in lane_counts {
            let call = Call { seed, addresses: &addresses, offset: [3, 5, 7], lanes };
            check(kernel, set, &pk_seed, &call);
        }
    }
}

fn address(call: &Call, lane: usize, step: u32) -> Node {
    let mut address = Node::from_lane(call.addresses, lane);
    address.0[5..].iter_mut().zip(call.offset).for_each(|(word, offset)| *word += offset);
    address.0[7] += step;
    address
}

#[test]
fn chains_agree_on_any_number_of_lanes() {
    for_each_call(&Vec::from_iter(1..=LANES), |kernel, set, pk_seed, call| {
        let start = noise(set.node_words(), 2);
        for (steps, in_place) in [(1, false), (3, true), (15, false)] {
            let mut value = noise(set.node_words(), if in_place { 2 } else { 3 });
            kernel.functions(set).0.chain(call, (!in_place).then_some(&start), &mut value, steps);
            for lane in 0..call.lanes {
                let f = |x: Vec<u8>, step| expected(set, pk_seed, address(call, lane, step), &x);
                let end = (0..steps).fold(lane_bytes(&start, lane), f);
                assert_eq!(lane_bytes(&value, lane), end, "{kernel:?} {set} lane {lane}");
            }
        }
    });
}

/// The lengths put the padding at every place in a block that whole nodes can.
#[test]
fn hashes_agree_at_every_length() {
    for_each_call(&[1, 2, 3, 5, 10, 16], |kernel, set, pk_seed, call| {
        for nodes in (2..20).chain([133]) {
            let input = noise(nodes * set.node_words(), 4);
            let mut output = noise(set.node_words(), 5);
            kernel.functions(set).1.hash(call, &input, &mut output);
            for lane in 0..call.lanes {
                let hash =
                    expected(set, pk_seed, address(call, lane, 0), &lane_bytes(&input, lane));
                assert_eq!(lane_bytes(&output, lane), hash, "{kernel:?} {set} {nodes} nodes");
            }
        }
    });
}

#[test]
fn kernels_that_cannot_run_here_are_named() {
    let available: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    assert_eq!(available.last(), Some(&Kernel::default().name()));
    for name in ["avx2", "sha-ni", "avx512"].iter().filter(|name| !available.contains(name)) {
        println!("SKIPPED: this CPU cannot run the {name} kernel");
    }
}
