//! SHA-256 by the SHA extensions. One stream leaves their unit idle between dependent rounds, so
//! four run interleaved.

use std::arch::x86_64::*;

use super::rows::{words, words_mut};
use crate::kernels::sha2::Compress;
use crate::kernels::sha2_rounds::ROUND_CONSTANTS;
use crate::kernels::vector::{Vector, unroll};
use crate::lanes::Row;

pub struct OneStream;
pub struct FourStreams;

#[derive(Clone, Copy)]
pub struct U32x4(__m128i);

/// One hash as the instructions want it: the first word that a name gives is the highest.
#[derive(Clone, Copy)]
struct Stream {
    abef: __m128i,
    cdgh: __m128i,
    w: [__m128i; 4],
}

impl Compress for OneStream {
    type Word = u32;

    intrinsics! {
        fn compress(state: [u32; 8], block: [u32; 16]) -> [u32; 8] = {
            let [a, b, c, d, e, f, g, h] = state;
            let mut w = [_mm_setzero_si128(); 4];
            unroll!(i in [0 1 2 3] { w[i] = pack(block.as_chunks().0[i]) });
            let [done] = rounds([Stream { abef: pack([f, e, b, a]), cdgh: pack([h, g, d, c]), w }]);
            let ([f, e, b, a], [h, g, d, c]) = (unpack(done.abef), unpack(done.cdgh));
            [a, b, c, d, e, f, g, h]
        };
    }
}

impl Compress for FourStreams {
    type Word = U32x4;

    intrinsics! {
        fn compress(state: [U32x4; 8], block: [U32x4; 16]) -> [U32x4; 8] = {
            let [a, b, c, d, e, f, g, h] = state;
            let (mut abef, mut cdgh) = (transpose([f, e, b, a]), transpose([h, g, d, c]));
            let mut streams = [Stream { abef: a.0, cdgh: a.0, w: [_mm_setzero_si128(); 4] }; 4];
            unroll!(i in [0 1 2 3] {
                (streams[i].abef, streams[i].cdgh) = (abef[i].0, cdgh[i].0);
                let quarter = transpose(block.as_chunks().0[i]);
                unroll!(stream in [0 1 2 3] { streams[stream].w[i] = quarter[stream].0 });
            });
            let done = rounds(streams);
            unroll!(i in [0 1 2 3] { (abef[i].0, cdgh[i].0) = (done[i].abef, done[i].cdgh) });
            let ([f, e, b, a], [h, g, d, c]) = (transpose(abef), transpose(cdgh));
            [a, b, c, d, e, f, g, h]
        };
    }
}

intrinsics! {
    fn pack(words: [u32; 4]) -> __m128i = std::mem::transmute::<[u32; 4], __m128i>(words);
    fn unpack(vector: __m128i) -> [u32; 4] = std::mem::transmute::<__m128i, [u32; 4]>(vector);

    fn transpose(rows: [U32x4; 4]) -> [U32x4; 4] = {
        let [U32x4(a), U32x4(b), U32x4(c), U32x4(d)] = rows;
        let (ab_low, ab_high) = (_mm_unpacklo_epi32(a, b), _mm_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm_unpacklo_epi32(c, d), _mm_unpackhi_epi32(c, d));
        [
            U32x4(_mm_unpacklo_epi64(ab_low, cd_low)),
            U32x4(_mm_unpackhi_epi64(ab_low, cd_low)),
            U32x4(_mm_unpacklo_epi64(ab_high, cd_high)),
            U32x4(_mm_unpackhi_epi64(ab_high, cd_high)),
        ]
    };

    fn four_rounds(stream: &mut Stream, quarter: usize) = {
        let w = &mut stream.w;
        let (oldest, newest) = (quarter % 4, w[(quarter + 3) % 4]);
        if quarter >= 4 {
            let older = _mm_sha256msg1_epu32(w[oldest], w[(quarter + 1) % 4]);
            let seven_back = _mm_alignr_epi8::<4>(newest, w[(quarter + 2) % 4]);
            w[oldest] = _mm_sha256msg2_epu32(_mm_add_epi32(older, seven_back), newest);
        }
        let mut constants = [0; 4];
        unroll!(i in [0 1 2 3] { constants[i] = (ROUND_CONSTANTS[4 * quarter + i] >> 32) as u32 });
        let sums = _mm_add_epi32(w[oldest], pack(constants));
        stream.cdgh = _mm_sha256rnds2_epu32(stream.cdgh, stream.abef, sums);
        let high_sums = _mm_shuffle_epi32::<0b11_10>(sums);
        stream.abef = _mm_sha256rnds2_epu32(stream.abef, stream.cdgh, high_sums);
    };
}

#[cfg_attr(optimised, inline(always))]
fn rounds<const STREAMS: usize>(start: [Stream; STREAMS]) -> [Stream; STREAMS] {
    let mut streams = start;
    unroll!(quarter in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        for stream in &mut streams {
            four_rounds(stream, quarter);
        }
    });
    for (stream, start) in streams.iter_mut().zip(start) {
        stream.abef = U32x4(stream.abef).add(U32x4(start.abef)).0;
        stream.cdgh = U32x4(stream.cdgh).add(U32x4(start.cdgh)).0;
    }
    streams
}

impl Vector for U32x4 {
    const LANES: usize = 4;
    const BITS: u32 = 32;

    intrinsics! {
        fn splat(word: u64) -> Self = Self(_mm_set1_epi32(word as i32));
        fn load(rows: &[Row], lane: usize) -> Self =
            Self(_mm_loadu_si128(words(&rows[0], lane, 4)));
        fn store(self, rows: &mut [Row], lane: usize) =
            _mm_storeu_si128(words_mut(&mut rows[0], lane, 4), self.0);
        fn add(self, other: Self) -> Self = Self(_mm_add_epi32(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm_xor_si128(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(_mm_and_si128(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm_or_si128(self.0, other.0));
        fn shl(self, bits: u32) -> Self =
            Self(_mm_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)));
        fn shr(self, bits: u32) -> Self =
            Self(_mm_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)));
    }
}
