//! Seeded changes to an input, mostly small enough that it stays nearly valid.

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

const EDGES: [u32; 12] =
    [0, 1, 3, 0x3fc, 0x400, 0x1000, 0x7_fffc, 0x8_0000, 0x8_0004, 1 << 31, !3, !0];

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "\n", "\r", " ", "\0", "\"", "'''", "\\", "\\u", "\\ud800", "\u{feff}", "é", "{", "}", "[", "]", ":", ",",
    "#", "null", "true", "-", "0", "0x", ".5", "e9", "65536", "4294967296", "18446744073709551616",
];

/// Headers and manifests come first in their files, so half of all changes fall this early.
const HEAD_BYTES: usize = 3200;

pub fn mutant(seeds: &[Vec<u8>], number: u64) -> Vec<u8> {
    let rng = &mut StdRng::seed_from_u64(number);
    let mut bytes = pick(rng, seeds).clone();
    for _ in 0..*pick(rng, &[1, 1, 1, 2, 3, 8]) {
        let donor = pick(rng, seeds);
        match bytes.is_ascii() || bytes.len() < 4 || rng.gen_ratio(1, 8) {
            true => change_as_text(rng, &mut bytes, donor),
            false => change_a_word(rng, &mut bytes),
        }
    }
    bytes
}

fn pick<'a, T>(rng: &mut StdRng, choices: &'a [T]) -> &'a T {
    choices.choose(rng).expect("a choice")
}

fn span(rng: &mut StdRng, bytes: &[u8]) -> std::ops::Range<usize> {
    let start = rng.gen_range(0..=bytes.len());
    start..bytes.len().min(start + pick(rng, &[0, 0, 1, 1, 2, 8, 64]))
}

fn change_as_text(rng: &mut StdRng, bytes: &mut Vec<u8>, donor: &[u8]) {
    let place = span(rng, bytes);
    let digits: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
    match (rng.gen_range(0..10), digits.choose(rng)) {
        (0..4, Some(&at)) => bytes[at] = *pick(rng, b"0123456789048aF"),
        (4, _) => bytes.truncate(place.start),
        (5, _) => drop(bytes.splice(place, [rng.r#gen()])),
        (6, _) => drop(bytes.splice(place, donor[span(rng, donor)].iter().copied())),
        (7, _) => {
            let mut lines: Vec<&[u8]> = bytes.split(|&byte| byte == b'\n').collect();
            let donated: Vec<&[u8]> = donor.split(|&byte| byte == b'\n').collect();
            let at = rng.gen_range(0..lines.len());
            lines.splice(at..at + rng.gen_range(0..2), [*pick(rng, &donated)]);
            *bytes = lines.join(&b'\n');
        }
        _ => drop(bytes.splice(place, pick(rng, TOKENS).bytes())),
    }
}

fn change_a_word(rng: &mut StdRng, bytes: &mut [u8]) {
    let length = bytes.len();
    let reach = if rng.r#gen() { length.min(HEAD_BYTES) } else { length };
    let words = bytes[..reach].as_chunks_mut().0;
    let other = u32::from_le_bytes(*pick(rng, words));
    let word = words.choose_mut(rng).expect("four bytes");
    let (old, step) = (u32::from_le_bytes(*word), *pick(rng, &[-40, -8, -4, -1, 1, 2, 4, 8, 40]));
    let new = match rng.gen_range(0..7) {
        0 => old ^ 1 << rng.gen_range(0..32),
        1 => old ^ u32::from(rng.r#gen::<u8>()) << (8 * rng.gen_range(0..4)),
        2 => *pick(rng, &EDGES),
        3 => other,
        4 => (length as u32).wrapping_add_signed(step),
        _ => old.wrapping_add_signed(step),
    };
    *word = new.to_le_bytes();
}
