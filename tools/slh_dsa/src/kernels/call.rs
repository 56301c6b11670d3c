//! What a kernel is asked to do.

use super::vector::Vector;
use crate::lanes::{Row, Rows};
use crate::{HashFamily, ParameterSet};

/// The fractions of the square roots of the first 8 primes. SHA-256 takes the top halves.
#[rustfmt::skip]
const INITIAL_STATE: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];

/// PK.seed, in the form that each hash starts from.
#[derive(Default)]
pub(crate) struct Seed {
    pub(super) sha256: [u32; 8],
    pub(super) sha512: [u64; 8],
    pub(super) shake: [u64; 4],
}

impl Seed {
    pub fn new(set: ParameterSet, pk_seed: &[u8]) -> Self {
        let mut block = [0; 128];
        block[..pk_seed.len()].copy_from_slice(pk_seed);
        let mut seed = Self::default();
        if set.family() == HashFamily::Shake {
            seed.shake = core::array::from_fn(|i| u64::from_le_bytes(block.as_chunks().0[i]));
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
    pub(super) fn address<V: Vector>(&self, row: usize, lane: usize) -> V {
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
pub(super) trait Function {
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
