//! How an access lies in the words of the bus.

/// The lanes that an access uses in its first word and, if it is misaligned, in the next: each
/// word's address, its place in the pair, and its mask.
#[inline(always)]
pub(crate) fn lanes(address: u32, bytes: u32) -> impl Iterator<Item = (u32, u32, u32)> {
    let mask = (u64::MAX >> (64 - 8 * bytes)) << (8 * (address % 4));
    let word =
        move |shift: u32| ((address & !3).wrapping_add(shift / 8), shift, (mask >> shift) as u32);
    [0, 32].into_iter().map(word).filter(|&(_, _, mask)| mask != 0)
}
