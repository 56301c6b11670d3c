//! Vectors with rotations and three-input logic: 512 bits wide, and 128 for a lane or two.

use std::arch::x86_64::*;

use super::rows::{REVERSAL, words, words_mut};
use crate::kernels::vector::{SwapBytes, Vector};
use crate::lanes::Row;

// A truth table is its function of these three columns.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;
const XOR3: i32 = A ^ B ^ C;
const CHOOSE: i32 = (A & B) | (!A & C);
const MAJORITY: i32 = (A & B) | (A & C) | (B & C);
const CHI: i32 = A ^ (!B & C);

#[derive(Clone, Copy)]
pub struct U32x16(__m512i);

#[derive(Clone, Copy)]
pub struct U64x8(__m512i);

#[derive(Clone, Copy)]
pub struct U64x2(__m128i);

/// The operations that differ only in their intrinsics' names.
macro_rules! operations {
    ($add:ident $xor:ident $and:ident $or:ident $shl:ident $shr:ident $rotr:ident $logic:ident) => {
        intrinsics! {
            fn add(self, other: Self) -> Self = Self($add(self.0, other.0));
            fn xor(self, other: Self) -> Self = Self($xor(self.0, other.0));
            fn and(self, other: Self) -> Self = Self($and(self.0, other.0));
            fn or(self, other: Self) -> Self = Self($or(self.0, other.0));
            fn shl(self, bits: u32) -> Self = Self($shl(self.0, Self::splat(bits.into()).0));
            fn shr(self, bits: u32) -> Self = Self($shr(self.0, Self::splat(bits.into()).0));
            fn rotr(self, bits: u32) -> Self = Self($rotr(self.0, Self::splat(bits.into()).0));
            fn xor3(self, b: Self, c: Self) -> Self = Self($logic::<XOR3>(self.0, b.0, c.0));
            fn choose(self, b: Self, c: Self) -> Self = Self($logic::<CHOOSE>(self.0, b.0, c.0));
            fn majority(self, b: Self, c: Self) -> Self =
                Self($logic::<MAJORITY>(self.0, b.0, c.0));
            fn chi(self, b: Self, c: Self) -> Self = Self($logic::<CHI>(self.0, b.0, c.0));
        }
    };
}

impl Vector for U32x16 {
    const LANES: usize = 16;
    const BITS: u32 = 32;

    operations! {
        _mm512_add_epi32 _mm512_xor_epi32 _mm512_and_epi32 _mm512_or_epi32
        _mm512_sllv_epi32 _mm512_srlv_epi32 _mm512_rorv_epi32 _mm512_ternarylogic_epi32
    }

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm512_set1_epi32(word as i32));
        fn load(rows: &[Row], lane: usize) -> Self =
            Self(_mm512_loadu_si512(words(&rows[0], lane, 16)));
        fn store(self, rows: &mut [Row], lane: usize) =
            _mm512_storeu_si512(words_mut(&mut rows[0], lane, 16), self.0);
    }
}

impl Vector for U64x8 {
    const LANES: usize = 8;
    const BITS: u32 = 64;

    operations! {
        _mm512_add_epi64 _mm512_xor_epi64 _mm512_and_epi64 _mm512_or_epi64
        _mm512_sllv_epi64 _mm512_srlv_epi64 _mm512_rorv_epi64 _mm512_ternarylogic_epi64
    }

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm512_set1_epi64(word as i64));
        fn load(rows: &[Row], lane: usize) -> Self = {
            let high = _mm512_cvtepu32_epi64(_mm256_loadu_si256(words(&rows[0], lane, 8)));
            let low = _mm512_cvtepu32_epi64(_mm256_loadu_si256(words(&rows[1], lane, 8)));
            Self(high).shl(32).or(Self(low))
        };
        fn store(self, rows: &mut [Row], lane: usize) = {
            let high = _mm512_cvtepi64_epi32(self.shr(32).0);
            _mm256_storeu_si256(words_mut(&mut rows[0], lane, 8), high);
            _mm256_storeu_si256(words_mut(&mut rows[1], lane, 8), _mm512_cvtepi64_epi32(self.0));
        };
    }
}

impl SwapBytes for U64x8 {
    intrinsics! {
        fn swap_bytes(self) -> Self = {
            let order = _mm512_broadcast_i32x4(_mm_set_epi64x(REVERSAL.0, REVERSAL.1));
            Self(_mm512_shuffle_epi8(self.0, order))
        };
    }
}

impl Vector for U64x2 {
    const LANES: usize = 2;
    const BITS: u32 = 64;

    operations! {
        _mm_add_epi64 _mm_xor_si128 _mm_and_si128 _mm_or_si128
        _mm_sllv_epi64 _mm_srlv_epi64 _mm_rorv_epi64 _mm_ternarylogic_epi64
    }

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm_set1_epi64x(word as i64));
        fn load(rows: &[Row], lane: usize) -> Self = {
            let high = _mm_loadu_si64(words(&rows[0], lane, 2));
            Self(_mm_unpacklo_epi32(_mm_loadu_si64(words(&rows[1], lane, 2)), high))
        };
        fn store(self, rows: &mut [Row], lane: usize) = {
            let high = _mm_cvtepi64_epi32(self.shr(32).0);
            _mm_storeu_si64(words_mut(&mut rows[0], lane, 2), high);
            _mm_storeu_si64(words_mut(&mut rows[1], lane, 2), _mm_cvtepi64_epi32(self.0));
        };
    }
}

impl SwapBytes for U64x2 {
    intrinsics! {
        fn swap_bytes(self) -> Self =
            Self(_mm_shuffle_epi8(self.0, _mm_set_epi64x(REVERSAL.0, REVERSAL.1)));
    }
}
