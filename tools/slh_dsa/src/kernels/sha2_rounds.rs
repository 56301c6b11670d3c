//! The rounds of SHA-256 and SHA-512 (FIPS 180-4 sections 6.2.2 and 6.4.2), on any vector.

use core::marker::PhantomData;

use super::sha2::Compress;
use super::vector::{Vector, unroll};

/// The compression function in plain word operations.
pub struct Rounds<V>(PhantomData<V>);

impl<V: Vector> Compress for Rounds<V> {
    type Word = V;

    #[cfg_attr(optimised, inline(always))]
    fn compress(start: [V; 8], mut block: [V; 16]) -> [V; 8] {
        let rounds = if V::BITS == 32 { 64 } else { 80 };
        let constants = ROUND_CONSTANTS[..rounds].as_chunks().0;
        let mut state = start;
        sixteen_rounds::<V, false>(&mut state, &mut block, &constants[0]);
        // These stand outside the loop so that constant padding simplifies their schedule.
        sixteen_rounds::<V, true>(&mut state, &mut block, &constants[1]);
        for constants in &constants[2..] {
            sixteen_rounds::<V, true>(&mut state, &mut block, constants);
        }
        unroll!(i in [0 1 2 3 4 5 6 7] { state[i] = state[i].add(start[i]) });
        state
    }
}

#[cfg_attr(optimised, inline(always))]
fn sixteen_rounds<V: Vector, const EXTEND: bool>(
    state: &mut [V; 8],
    w: &mut [V; 16],
    constants: &[u64; 16],
) {
    // Σ0, Σ1, σ0 and σ1 (sections 4.1.2 and 4.1.3).
    let [big0, big1, small0, small1] = match V::BITS {
        32 => [[2, 13, 22], [6, 11, 25], [7, 18, 3], [17, 19, 10]],
        _ => [[28, 34, 39], [14, 18, 41], [1, 8, 7], [19, 61, 6]],
    };
    unroll!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
        if EXTEND {
            let older = w[i].add(small_sigma(w[(i + 1) % 16], small0)).add(w[(i + 9) % 16]);
            w[i] = older.add(small_sigma(w[(i + 14) % 16], small1));
        }
        let [a, b, c, d, e, f, g, h] = *state;
        let constant = V::splat(constants[i] >> (64 - V::BITS));
        let t1 = h.add(constant.add(w[i])).add(e.choose(f, g)).add(big_sigma(e, big1));
        let t2 = big_sigma(a, big0).add(a.majority(b, c));
        *state = [t1.add(t2), a, b, c, d.add(t1), e, f, g];
    });
}

#[cfg_attr(optimised, inline(always))]
fn big_sigma<V: Vector>(x: V, [first, second, third]: [u32; 3]) -> V {
    x.rotr(first).xor3(x.rotr(second), x.rotr(third))
}

#[cfg_attr(optimised, inline(always))]
fn small_sigma<V: Vector>(x: V, [first, second, shift]: [u32; 3]) -> V {
    x.rotr(first).xor3(x.rotr(second), x.shr(shift))
}

/// The fractions of the cube roots of the first 80 primes. SHA-256 takes the top halves of 64.
#[rustfmt::skip]
pub const ROUND_CONSTANTS: [u64; 80] = [
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc,
    0x3956c25bf348b538, 0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118,
    0xd807aa98a3030242, 0x12835b0145706fbe, 0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2,
    0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235, 0xc19bf174cf692694,
    0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5,
    0x983e5152ee66dfab, 0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4,
    0xc6e00bf33da88fc2, 0xd5a79147930aa725, 0x06ca6351e003826f, 0x142929670a0e6e70,
    0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed, 0x53380d139d95b3df,
    0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30,
    0xd192e819d6ef5218, 0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8,
    0x19a4c116b8d2d0c8, 0x1e376c085141ab53, 0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8,
    0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373, 0x682e6ff3d6b2b8a3,
    0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b,
    0xca273eceea26619c, 0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178,
    0x06f067aa72176fba, 0x0a637dc5a2c898a6, 0x113f9804bef90dae, 0x1b710b35131c471b,
    0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc, 0x431d67c49c100d4c,
    0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817,
];
