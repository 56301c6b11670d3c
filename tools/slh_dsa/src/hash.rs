//! The many-lane hash interface: F, PRF, H and T of section 4.1, for one key.
//!
//! Work that is the same in every lane uses rows directly. Uneven work gives a list, which is
//! spread over the lanes here.

use alloc::vec;
use alloc::vec::Vec;

use zeroize::Zeroize;

use crate::address::Address;
use crate::kernels::{self, Call, Choice, Seed};
use crate::lanes::{LANES, Node, Row, Rows};
use crate::{Kernel, ParameterSet};

pub(crate) struct Hasher {
    pub set: ParameterSet,
    seed: Seed,
    for_one_node: Choice<kernels::Chain>,
    for_many_nodes: Choice<kernels::Hash>,
}

/// An address in each of some lanes.
#[derive(Default)]
pub(crate) struct Addresses {
    rows: Rows,
    lanes: usize,
}

/// F, to be applied `steps` times. PRF is one step of F from SK.seed, in every set.
pub(crate) struct Chain {
    pub address: Address,
    pub value: Node,
    pub steps: u32,
}

impl Hasher {
    pub fn new(set: ParameterSet, pk_seed: &[u8], kernel: Kernel) -> Self {
        let (for_one_node, for_many_nodes) = kernel.functions(set);
        Self { set, seed: Seed::new(set, pk_seed), for_one_node, for_many_nodes }
    }

    pub fn addresses(&self, each: impl IntoIterator<Item = Address>) -> Addresses {
        let mut addresses = Addresses::default();
        for address in each {
            address.words(self.set.family()).to_lane(&mut addresses.rows, addresses.lanes);
            addresses.lanes += 1;
        }
        addresses
    }

    /// These addresses, with `offset` added to their key pair and their last two words.
    pub fn at<'a>(&'a self, addresses: &'a Addresses, offset: [u32; 3]) -> Lanes<'a> {
        let Addresses { rows, lanes } = addresses;
        Lanes {
            hasher: self,
            call: Call { seed: &self.seed, addresses: rows, offset, lanes: *lanes },
        }
    }

    /// Algorithm 5, chain, for each of `chains`: its value is replaced with its end.
    ///
    /// The longest start first, and a lane whose chain ends takes the next. Only the numbers of
    /// steps, which are public, decide the order.
    pub fn run_chains(&self, chains: &mut [Chain]) {
        let (words, family) = (self.set.node_words(), self.set.family());
        let mut waiting: Vec<&mut Chain> = chains.iter_mut().filter(|c| c.steps > 0).collect();
        waiting.sort_unstable_by_key(|chain| chain.steps);
        let (mut addresses, mut values) = (Addresses::default(), Rows::default());
        let mut running: Vec<&mut Chain> = Vec::with_capacity(LANES);
        loop {
            while running.len() < self.for_one_node.width()
                && let Some(chain) = waiting.pop()
            {
                chain.address.words(family).to_lane(&mut addresses.rows, running.len());
                chain.value.to_lane(&mut values, running.len());
                running.push(chain);
            }
            let Some(steps) = running.iter().map(|chain| chain.steps).min() else { break };
            addresses.lanes = running.len();
            self.at(&addresses, [0; 3]).advance(&mut values[..words], steps);
            for lane in (0..running.len()).rev() {
                running[lane].steps -= steps;
                addresses.rows[7].0[lane] += steps;
                if running[lane].steps == 0 {
                    running.swap_remove(lane).value = Node::from_lane(&values, lane);
                    for row in addresses.rows.iter_mut().chain(&mut values) {
                        row.0[lane] = row.0[running.len()];
                    }
                }
            }
        }
        // An idle lane may hold a step of a secret chain.
        values.zeroize();
    }

    /// H or T of each run of `count` nodes. `address` is given the run's number.
    pub fn compress_each(
        &self,
        nodes: &[Node],
        count: usize,
        address: impl Fn(usize) -> Address,
    ) -> Vec<Node> {
        let words = self.set.node_words();
        let (mut input, mut output) = (vec![Row::default(); count * words], Rows::default());
        let mut results = Vec::with_capacity(nodes.len() / count);
        for runs in nodes.chunks(count * LANES) {
            for (lane, run) in runs.chunks_exact(count).enumerate() {
                for (node, rows) in run.iter().zip(input.chunks_exact_mut(words)) {
                    node.to_lane(rows, lane);
                }
            }
            let addresses =
                self.addresses((results.len()..).take(runs.len() / count).map(&address));
            self.at(&addresses, [0; 3]).compress(&input, &mut output[..words]);
            results.extend((0..addresses.lanes).map(|lane| Node::from_lane(&output, lane)));
        }
        results
    }
}

/// The hash functions, at an address in each lane.
pub(crate) struct Lanes<'a> {
    hasher: &'a Hasher,
    call: Call<'a>,
}

impl Lanes<'_> {
    /// PRF.
    pub fn derive(&self, sk_seed: &[Row], secret: &mut [Row]) {
        self.hasher.for_one_node.chain(&self.call, Some(sk_seed), secret, 1);
    }

    /// F, `steps` times, in place. The step in the address counts up.
    pub fn advance(&self, value: &mut [Row], steps: u32) {
        self.hasher.for_one_node.chain(&self.call, None, value, steps);
    }

    /// H or T.
    pub fn compress(&self, nodes: &[Row], result: &mut [Row]) {
        self.hasher.for_many_nodes.hash(&self.call, nodes, result);
    }
}
