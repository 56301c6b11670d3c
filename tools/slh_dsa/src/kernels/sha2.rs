//! F, H and T over SHA-256 and SHA-512 (FIPS 205 section 11.2, FIPS 180-4), in any number of lanes.
//!
//! The block of PK.seed is already in the midstate. ADRSc has 22 bytes, so what follows is a string
//! of whole words (two zero bytes, ADRSc, the nodes) moved 16 bits to the left.

use core::marker::PhantomData;

use super::call::{Call, Function};
use super::vector::{Vector, unroll};
use crate::lanes::Row;

/// The rows of an address before ADRSc and its two zero bytes.
const UNUSED_ADDRESS_ROWS: usize = 2;
const ADDRESS_ROWS: usize = 6;

/// A compression function: SHA-256's on 32-bit words, SHA-512's on 64-bit words.
pub trait Compress {
    type Word: Vector;

    fn compress(state: [Self::Word; 8], block: [Self::Word; 16]) -> [Self::Word; 8];
}

/// The tweakable hashes over a compression function.
pub struct Sha2<C>(PhantomData<C>);

impl<C: Compress> Function for Sha2<C> {
    const LANES: usize = C::Word::LANES;

    #[cfg_attr(optimised, inline(always))]
    fn chain<const WORDS: usize>(
        call: &Call,
        start: Option<&[Row]>,
        value: &mut [Row],
        steps: u32,
        lane: usize,
    ) {
        assert!(C::Word::BITS == 32, "F is SHA-256 in every SHA2 set");
        let zero = C::Word::splat(0);
        let (mut address, mut node) = ([zero; ADDRESS_ROWS], [zero; 9]);
        unroll!(i in [0 1 2 3 4 5] { address[i] = call.address(UNUSED_ADDRESS_ROWS + i, lane) });
        let start = &start.unwrap_or(value)[..WORDS];
        unroll!(i in [0 1 2 3 4 5 6 7] {
            if i < WORDS {
                node[i] = C::Word::load(&start[i..], lane);
            }
        });
        node[WORDS] = end_marker();

        // A step changes only the low half of the last address word, so five words of the block
        // are fixed, and the compiler moves their rounds out of the loop.
        let mut block = [zero; 16];
        unroll!(i in [0 1 2 3 4] { block[i] = straddle(address[i], address[i + 1]) });
        block[15] = C::Word::splat(message_bits::<C::Word>(ADDRESS_ROWS + WORDS));
        let (midstate, mut step) = (midstate(call), address[5]);
        for _ in 0..steps {
            block[5] = straddle(step, node[0]);
            unroll!(i in [0 1 2 3 4 5 6 7] {
                if i < WORDS {
                    block[6 + i] = straddle(node[i], node[i + 1]);
                }
            });
            node[..WORDS].copy_from_slice(&C::compress(midstate, block)[..WORDS]);
            step = step.add(C::Word::splat(1));
        }
        store(&node, &mut value[..WORDS], lane);
    }

    #[cfg_attr(optimised, inline(always))]
    fn hash(call: &Call, input: &[Row], output: &mut [Row], lane: usize) {
        let words = (ADDRESS_ROWS + input.len()) / C::Word::ROWS;
        // The end marker fits in the last word, and the length takes two more.
        let last_block = (words + 1) / 16;
        let mut state = midstate(call);
        let mut word = string_word(call, input, 0, lane);
        for number in 0..=last_block {
            let mut block = [word; 16];
            unroll!(i in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] {
                let next = string_word(call, input, 16 * number + i + 1, lane);
                block[i] = straddle(word, next);
                word = next;
            });
            if number == last_block {
                block[15] = C::Word::splat(message_bits::<C::Word>(words));
            }
            state = C::compress(state, block);
        }
        store(&state, output, lane);
    }
}

/// Word `index` of the address and the input, followed by the end marker and zeros.
#[cfg_attr(optimised, inline(always))]
fn string_word<V: Vector>(call: &Call, input: &[Row], index: usize, lane: usize) -> V {
    let Some(row) = (index * V::ROWS).checked_sub(ADDRESS_ROWS) else {
        return call.address(UNUSED_ADDRESS_ROWS + index * V::ROWS, lane);
    };
    match input.get(row..row + V::ROWS) {
        Some(rows) => V::load(rows, lane),
        None if row == input.len() => end_marker(),
        None => V::splat(0),
    }
}

#[cfg_attr(optimised, inline(always))]
fn straddle<V: Vector>(word: V, next: V) -> V {
    word.shl(16).or(next.shr(V::BITS - 16))
}

#[cfg_attr(optimised, inline(always))]
fn end_marker<V: Vector>() -> V {
    V::splat(1 << (V::BITS - 1))
}

/// The length field, for a string of `words` words after the block of PK.seed.
#[cfg_attr(optimised, inline(always))]
fn message_bits<V: Vector>(words: usize) -> u64 {
    (16 + words as u64) * u64::from(V::BITS) - 16
}

#[cfg_attr(optimised, inline(always))]
fn midstate<V: Vector>(call: &Call) -> [V; 8] {
    let mut state = [V::splat(0); 8];
    unroll!(i in [0 1 2 3 4 5 6 7] {
        let seed = call.seed;
        state[i] = V::splat(if V::BITS == 32 { seed.sha256[i].into() } else { seed.sha512[i] });
    });
    state
}

#[cfg_attr(optimised, inline(always))]
fn store<V: Vector>(words: &[V], output: &mut [Row], lane: usize) {
    unroll!(i in [0 1 2 3 4 5 6 7] {
        if let Some(rows) = output.get_mut(i * V::ROWS..(i + 1) * V::ROWS) {
            words[i].store(rows, lane);
        }
    });
}
