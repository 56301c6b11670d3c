//! F, H and T over SHAKE256 (FIPS 205 section 11.1, FIPS 202), in any number of lanes.

use core::marker::PhantomData;

use super::call::{Call, Function};
use super::vector::{SwapBytes, Vector, unroll};
use crate::lanes::Row;

const RATE_WORDS: usize = 17;
/// SHAKE's suffix and the first bit of the padding, in the word after the input.
const PADDING_START: u64 = 0x1f;
/// The last bit of the padding, in the last word of the rate.
const PADDING_END: u64 = 1 << 63;

/// The tweakable hashes over Keccak-f\[1600\].
pub struct Shake<V>(PhantomData<V>);

impl<V: SwapBytes> Function for Shake<V> {
    const LANES: usize = V::LANES;

    #[cfg_attr(optimised, inline(always))]
    fn chain<const WORDS: usize>(
        call: &Call,
        start: Option<&[Row]>,
        value: &mut [Row],
        steps: u32,
        lane: usize,
    ) {
        let n = WORDS / 2;
        let mut block = [V::splat(0); 25];
        block[..8].copy_from_slice(&head(call, n, lane));
        let start = &start.unwrap_or(value)[..WORDS];
        unroll!(i in [0 1 2 3] {
            if i < n {
                block[n + 4 + i] = V::load(&start[2 * i..], lane).swap_bytes();
            }
        });
        block[2 * n + 4] = V::splat(PADDING_START);
        block[RATE_WORDS - 1] = V::splat(PADDING_END);

        for _ in 0..steps {
            // Outside the loop, the first round skips the zeros and the last what is not output.
            let mut state = round(block, ROUND_CONSTANTS[0]);
            for &constant in &ROUND_CONSTANTS[1..23] {
                state = round(state, constant);
            }
            block[n + 4..2 * n + 4].copy_from_slice(&round(state, ROUND_CONSTANTS[23])[..n]);
            // The step is the last byte of the address.
            block[n + 3] = block[n + 3].add(V::splat(1 << 56));
        }
        store(&block[n + 4..], &mut value[..WORDS], lane);
    }

    #[cfg_attr(optimised, inline(always))]
    fn hash(call: &Call, input: &[Row], output: &mut [Row], lane: usize) {
        let n = output.len() / 2;
        let head = &head::<V>(call, n, lane)[..n + 4];
        let last_block = (head.len() + input.len() / 2) / RATE_WORDS;
        let mut state = [V::splat(0); 25];
        for number in 0..=last_block {
            unroll!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16] {
                state[i] = state[i].xor(string_word(head, input, RATE_WORDS * number + i, lane));
            });
            if number == last_block {
                state[RATE_WORDS - 1] = state[RATE_WORDS - 1].xor(V::splat(PADDING_END));
            }
            for &constant in &ROUND_CONSTANTS {
                state = round(state, constant);
            }
        }
        store(&state, output, lane);
    }
}

/// The `n` words of PK.seed, the address, and then zeros.
#[cfg_attr(optimised, inline(always))]
fn head<V: SwapBytes>(call: &Call, n: usize, lane: usize) -> [V; 8] {
    let mut head = [V::splat(0); 8];
    unroll!(i in [0 1 2 3] { head[i] = V::splat(call.seed.shake[i]) });
    unroll!(i in [0 1 2 3] { head[n + i] = call.address::<V>(2 * i, lane).swap_bytes() });
    head
}

/// Word `index` of the head and the input, followed by the start of the padding and zeros.
#[cfg_attr(optimised, inline(always))]
fn string_word<V: SwapBytes>(head: &[V], input: &[Row], index: usize, lane: usize) -> V {
    if let Some(&word) = head.get(index) {
        return word;
    }
    let row = 2 * (index - head.len());
    match input.get(row..row + 2) {
        Some(rows) => V::load(rows, lane).swap_bytes(),
        None if row == input.len() => V::splat(PADDING_START),
        None => V::splat(0),
    }
}

#[cfg_attr(optimised, inline(always))]
fn store<V: SwapBytes>(words: &[V], output: &mut [Row], lane: usize) {
    unroll!(i in [0 1 2 3] {
        if let Some(rows) = output.get_mut(2 * i..2 * i + 2) {
            words[i].swap_bytes().store(rows, lane);
        }
    });
}

/// θ, ρ, π, χ and ι (FIPS 202 section 3.2). The word at (x, y) is `a[x + 5 * y]`.
#[cfg_attr(optimised, inline(always))]
fn round<V: Vector>(a: [V; 25], constant: u64) -> [V; 25] {
    let (mut parity, mut turned, mut next) = ([a[0]; 5], [a[0]; 5], a);
    unroll!(x in [0 1 2 3 4] {
        parity[x] = a[x].xor3(a[x + 5], a[x + 10]).xor3(a[x + 15], a[x + 20]);
        turned[x] = parity[x].rotr(63);
    });
    unroll!(y in [0 1 2 3 4] {
        let mut b = parity;
        unroll!(x in [0 1 2 3 4] {
            let column = (x + 3 * y) % 5;
            let source = column + 5 * x;
            let word = a[source].xor3(parity[(column + 4) % 5], turned[(column + 1) % 5]);
            b[x] = if source == 0 { word } else { word.rotr(64 - ROTATIONS[source]) };
        });
        unroll!(x in [0 1 2 3 4] { next[x + 5 * y] = b[x].chi(b[(x + 1) % 5], b[(x + 2) % 5]) });
    });
    next[0] = next[0].xor(V::splat(constant));
    next
}

/// Algorithm 2: how far ρ turns each word to the left.
const ROTATIONS: [u32; 25] = {
    let mut rotations = [0; 25];
    let (mut x, mut y, mut t) = (1, 0, 0);
    while t < 24 {
        rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

/// Algorithms 5 and 6: each round takes seven bits from a shift register.
const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let (mut register, mut t) = (1_u8, 0);
    while t < 24 * 7 {
        constants[t / 7] |= (register as u64 & 1) << ((1 << (t % 7)) - 1);
        (register, t) = (register << 1 ^ ((register >> 7) * 0x71), t + 1);
    }
    constants
};
