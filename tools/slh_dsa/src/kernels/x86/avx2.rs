//! 256-bit vectors.

use std::arch::x86_64::*;

use super::rows::{REVERSAL, words, words_mut};
use crate::kernels::vector::{SwapBytes, Vector};
use crate::lanes::Row;

#[derive(Clone, Copy)]
pub struct U32x8(__m256i);

#[derive(Clone, Copy)]
pub struct U64x4(__m256i);

impl Vector for U32x8 {
    const LANES: usize = 8;
    const BITS: u32 = 32;

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm256_set1_epi32(word as i32));
        fn load(rows: &[Row], lane: usize) -> Self =
            Self(_mm256_loadu_si256(words(&rows[0], lane, 8)));
        fn store(self, rows: &mut [Row], lane: usize) =
            _mm256_storeu_si256(words_mut(&mut rows[0], lane, 8), self.0);
        fn add(self, other: Self) -> Self = Self(_mm256_add_epi32(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn shl(self, bits: u32) -> Self =
            Self(_mm256_sllv_epi32(self.0, Self::splat(bits.into()).0));
        fn shr(self, bits: u32) -> Self =
            Self(_mm256_srlv_epi32(self.0, Self::splat(bits.into()).0));
    }
}

impl Vector for U64x4 {
    const LANES: usize = 4;
    const BITS: u32 = 64;

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm256_set1_epi64x(word as i64));
        fn load(rows: &[Row], lane: usize) -> Self = {
            let high = _mm256_cvtepu32_epi64(_mm_loadu_si128(words(&rows[0], lane, 4)));
            let low = _mm256_cvtepu32_epi64(_mm_loadu_si128(words(&rows[1], lane, 4)));
            Self(high).shl(32).or(Self(low))
        };
        fn store(self, rows: &mut [Row], lane: usize) = {
            let halves =
                _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
            let high = _mm256_extracti128_si256::<1>(halves);
            _mm_storeu_si128(words_mut(&mut rows[0], lane, 4), high);
            _mm_storeu_si128(words_mut(&mut rows[1], lane, 4), _mm256_castsi256_si128(halves));
        };
        fn add(self, other: Self) -> Self = Self(_mm256_add_epi64(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn shl(self, bits: u32) -> Self =
            Self(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0));
        fn shr(self, bits: u32) -> Self =
            Self(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0));
    }
}

impl SwapBytes for U64x4 {
    intrinsics! {
        fn swap_bytes(self) -> Self = {
            let order = _mm256_broadcastsi128_si256(_mm_set_epi64x(REVERSAL.0, REVERSAL.1));
            Self(_mm256_shuffle_epi8(self.0, order))
        };
    }
}
