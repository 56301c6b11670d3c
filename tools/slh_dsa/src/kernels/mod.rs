//! The many-lane hash functions, for each instruction set. All of the crate's `unsafe` is here.
//!
//! `sha2`, `sha2_rounds` and `keccak` are written once, over [`vector::Vector`]. They branch and
//! index only on lengths and lane numbers, never on a value that is hashed.

#![allow(unsafe_code)]

mod keccak;
mod sha2;
mod sha2_rounds;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::LazyLock;

use self::keccak::Shake;
use self::sha2::Sha2;
use self::sha2_rounds::{INITIAL_STATE, Rounds};
use self::vector::Vector;
use crate::lanes::{LANES, Row, Rows};
use crate::{HashFamily, ParameterSet};

/// A choice of instructions to hash with. All give the same bytes. The default is the fastest.
#[derive(Clone, Copy)]
pub struct Kernel(&'static Suite);

/// Only what this CPU can run, the fastest last. A [`Kernel`] comes from nowhere else.
static AVAILABLE: LazyLock<Vec<Suite>> = LazyLock::new(|| {
    #[cfg(target_arch = "x86_64")]
    let faster = x86::available();
    #[cfg(not(target_arch = "x86_64"))]
    let faster = [];
    [PORTABLE].into_iter().chain(faster).collect()
});

impl Kernel {
    /// Plain Rust, for any target.
    pub const PORTABLE: Self = Self(&PORTABLE);

    /// Those that this CPU can run, from the portable one to the fastest.
    pub fn available() -> Vec<Self> {
        AVAILABLE.iter().map(Self).collect()
    }

    /// `portable`, `avx2`, `sha-ni` or `avx512`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Computes F about `count` times with every lane full, and says how many times. The time that
    /// this takes is a floor for any work of as many hashes.
    pub fn spin(self, set: ParameterSet, count: u64) -> u64 {
        let (seed, addresses, mut value) = (&Seed::default(), &Rows::default(), Rows::default());
        let call = Call { seed, addresses, offset: [0; 3], lanes: LANES };
        let calls = count.div_ceil(256 * LANES as u64);
        for _ in 0..calls {
            self.functions(set).0.chain(&call, None, &mut value[..set.node_words()], 256);
        }
        std::hint::black_box(value);
        calls * 256 * LANES as u64
    }

    /// What a set computes F and PRF with, and what it computes H and T with.
    pub(crate) fn functions(self, set: ParameterSet) -> (Choice<Chain>, Choice<Hash>) {
        let suite = self.0;
        match set.family() {
            HashFamily::Shake => (suite.shake_chain, suite.shake),
            HashFamily::Sha2 if set.uses_sha512() => (suite.sha256_chain, suite.sha512),
            HashFamily::Sha2 => (suite.sha256_chain, suite.sha256),
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        AVAILABLE.last().map_or(Self::PORTABLE, Self)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// PK.seed, in the form that each hash starts from.
#[derive(Default)]
pub(crate) struct Seed {
    sha256: [u32; 8],
    sha512: [u64; 8],
    shake: [u64; 4],
}

impl Seed {
    pub fn new(set: ParameterSet, pk_seed: &[u8]) -> Self {
        let mut block = [0; 128];
        block[..pk_seed.len()].copy_from_slice(pk_seed);
        let mut seed = Self::default();
        if set.family() == HashFamily::Shake {
            seed.shake = std::array::from_fn(|i| u64::from_le_bytes(block.as_chunks().0[i]));
            return seed;
        }
        seed.sha256 = INITIAL_STATE.map(|word| (word >> 32) as u32);
        ::sha2::block_api::compress256(&mut seed.sha256, &block.as_chunks().0[..1]);
        if set.uses_sha512() {
            seed.sha512 = INITIAL_STATE;
            ::sha2::block_api::compress512(&mut seed.sha512, &[block]);
        }
        seed
    }
}

/// What every hash call takes.
pub(crate) struct Call<'a> {
    pub seed: &'a Seed,
    pub addresses: &'a Rows,
    /// Added to the last three words of every address, which saves rewriting the rows.
    pub offset: [u32; 3],
    /// The lanes in use. The others may be overwritten with anything.
    pub lanes: usize,
}

impl Call<'_> {
    /// The address word that starts at `row`.
    #[cfg_attr(optimised, inline(always))]
    fn address<V: Vector>(&self, row: usize, lane: usize) -> V {
        let [key_pair, high, low] = self.offset;
        let offset = match (row + V::ROWS, V::ROWS) {
            (6, _) => key_pair.into(),
            (7, _) => high.into(),
            (8, _) => u64::from(high) << 32 | u64::from(low),
            _ => 0,
        };
        V::load(&self.addresses[row..], lane).add(V::splat(offset))
    }
}

/// The tweakable hashes on the lanes from `lane` to `lane + LANES`.
trait Function {
    const LANES: usize;

    /// See [`Choice::chain`]. A node has `WORDS` rows.
    fn chain<const WORDS: usize>(
        call: &Call,
        start: Option<&[Row]>,
        value: &mut [Row],
        steps: u32,
        lane: usize,
    );

    /// See [`Choice::hash`].
    fn hash(call: &Call, input: &[Row], output: &mut [Row], lane: usize);
}

pub(crate) type Chain = unsafe fn(&Call, Option<&[Row]>, &mut [Row], u32, usize);
pub(crate) type Hash = unsafe fn(&Call, &[Row], &mut [Row], usize);

/// A compiled [`Function`] method, which needs the CPU features that it was compiled for.
#[derive(Clone, Copy)]
struct Entry<F> {
    run: F,
    lanes: usize,
}

/// Makes the [`Entry`] of a [`Function`]'s `chain` or `hash`, compiled with the given features.
macro_rules! entry {
    (chain, $function:ty $(, $features:literal)?) => {{
        $(#[target_feature(enable = $features)])?
        fn run(call: &Call, start: Option<&[Row]>, value: &mut [Row], steps: u32, lane: usize) {
            match value.len() {
                4 => <$function>::chain::<4>(call, start, value, steps, lane),
                6 => <$function>::chain::<6>(call, start, value, steps, lane),
                _ => <$function>::chain::<8>(call, start, value, steps, lane),
            }
        }
        Entry::<Chain> { run, lanes: <$function>::LANES }
    }};
    (hash, $function:ty $(, $features:literal)?) => {{
        $(#[target_feature(enable = $features)])?
        fn run(call: &Call, input: &[Row], output: &mut [Row], lane: usize) {
            <$function>::hash(call, input, output, lane)
        }
        Entry::<Hash> { run, lanes: <$function>::LANES }
    }};
}
#[cfg(target_arch = "x86_64")]
use entry;

/// One entry for throughput, and one that is quicker when few lanes are in use.
#[derive(Clone, Copy)]
pub(crate) struct Choice<F> {
    wide: Entry<F>,
    narrow: Entry<F>,
    narrow_up_to: usize,
}

impl<F: Copy> Choice<F> {
    const fn only(entry: Entry<F>) -> Self {
        Self { wide: entry, narrow: entry, narrow_up_to: 0 }
    }

    /// The lanes that cost no more than one.
    pub fn width(&self) -> usize {
        self.wide.lanes
    }

    /// Calls `run` with an entry and a first lane until `lanes` are covered.
    #[cfg_attr(optimised, inline(always))]
    fn cover(&self, lanes: usize, mut run: impl FnMut(F, usize)) {
        let mut lane = 0;
        while lane < lanes {
            let entry = if lanes - lane > self.narrow_up_to { &self.wide } else { &self.narrow };
            run(entry.run, lane);
            lane += entry.lanes;
        }
    }
}

impl Choice<Chain> {
    /// F, `steps` times over, from `start` or else from `value`. Each step adds one to the last
    /// word of the address, which must not carry out of its low byte before the last.
    pub fn chain(&self, call: &Call, start: Option<&[Row]>, value: &mut [Row], steps: u32) {
        // SAFETY: a `Choice` leaves this module only from a `Kernel`, whose features the CPU has.
        self.cover(call.lanes, |run, lane| unsafe { run(call, start, value, steps, lane) });
    }
}

impl Choice<Hash> {
    /// H or T of the nodes in `input`. `output` has the rows of one node.
    pub fn hash(&self, call: &Call, input: &[Row], output: &mut [Row]) {
        // SAFETY: a `Choice` leaves this module only from a `Kernel`, whose features the CPU has.
        self.cover(call.lanes, |run, lane| unsafe { run(call, input, output, lane) });
    }
}

#[derive(Clone, Copy)]
struct Suite {
    name: &'static str,
    sha256_chain: Choice<Chain>,
    sha256: Choice<Hash>,
    sha512: Choice<Hash>,
    shake_chain: Choice<Chain>,
    shake: Choice<Hash>,
}

static PORTABLE: Suite = Suite {
    name: "portable",
    sha256_chain: Choice::only(entry!(chain, Sha2<Rounds<u32>>)),
    sha256: Choice::only(entry!(hash, Sha2<Rounds<u32>>)),
    sha512: Choice::only(entry!(hash, Sha2<Rounds<u64>>)),
    shake_chain: Choice::only(entry!(chain, Shake<u64>)),
    shake: Choice::only(entry!(hash, Shake<u64>)),
};
