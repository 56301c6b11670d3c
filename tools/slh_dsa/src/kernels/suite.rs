//! The hash functions as compiled for one instruction set, and how a call chooses among them.

use super::call::{Call, Function};
use super::keccak::Shake;
use super::sha2::Sha2;
use super::sha2_rounds::Rounds;
use crate::lanes::Row;

pub(crate) type Chain = unsafe fn(&Call, Option<&[Row]>, &mut [Row], u32, usize);
pub(crate) type Hash = unsafe fn(&Call, &[Row], &mut [Row], usize);

/// A compiled [`Function`] method, which needs the CPU features that it was compiled for.
#[derive(Clone, Copy)]
pub(super) struct Entry<F> {
    pub(super) run: F,
    pub(super) lanes: usize,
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
#[cfg(all(feature = "std", target_arch = "x86_64"))]
pub(super) use entry;

/// One entry for throughput, and one that is quicker when few lanes are in use.
#[derive(Clone, Copy)]
pub(crate) struct Choice<F> {
    pub(super) wide: Entry<F>,
    pub(super) narrow: Entry<F>,
    pub(super) narrow_up_to: usize,
}

impl<F: Copy> Choice<F> {
    pub(super) const fn only(entry: Entry<F>) -> Self {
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
pub(super) struct Suite {
    pub(super) name: &'static str,
    pub(super) sha256_chain: Choice<Chain>,
    pub(super) sha256: Choice<Hash>,
    pub(super) sha512: Choice<Hash>,
    pub(super) shake_chain: Choice<Chain>,
    pub(super) shake: Choice<Hash>,
}

pub(super) static PORTABLE: Suite = Suite {
    name: "portable",
    sha256_chain: Choice::only(entry!(chain, Sha2<Rounds<u32>>)),
    sha256: Choice::only(entry!(hash, Sha2<Rounds<u32>>)),
    sha512: Choice::only(entry!(hash, Sha2<Rounds<u64>>)),
    shake_chain: Choice::only(entry!(chain, Shake<u64>)),
    shake: Choice::only(entry!(hash, Shake<u64>)),
};
