//! Finds the kernels that this CPU can run.

use alloc::vec::Vec;
use core::fmt;

use super::call::{Call, Seed};
use super::suite::{Chain, Choice, Hash, PORTABLE, Suite};
use crate::lanes::{LANES, Rows};
use crate::{HashFamily, ParameterSet};

/// A choice of instructions to hash with. All give the same bytes. The default is the fastest.
#[derive(Clone, Copy)]
pub struct Kernel(&'static Suite);

/// Those beside the portable one that this CPU can run, the fastest last. A [`Kernel`] comes from
/// nowhere else.
fn faster() -> &'static [Suite] {
    cfg_select! {
        all(feature = "std", target_arch = "x86_64") => {
            static AVAILABLE: std::sync::OnceLock<Vec<Suite>> = std::sync::OnceLock::new();
            AVAILABLE.get_or_init(super::x86::available)
        }
        _ => &[],
    }
}

impl Kernel {
    /// Plain Rust, for any target.
    pub const PORTABLE: Self = Self(&PORTABLE);

    /// Those that this CPU can run, from the portable one to the fastest.
    pub fn available() -> Vec<Self> {
        [&PORTABLE].into_iter().chain(faster()).map(Self).collect()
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
        core::hint::black_box(value);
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
        faster().last().map_or(Self::PORTABLE, Self)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
