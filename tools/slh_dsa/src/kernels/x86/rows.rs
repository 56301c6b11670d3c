//! Moving rows to and from vector registers.

use crate::lanes::Row;

/// A pointer to `count` words of a row, after checking that it has them.
#[cfg_attr(optimised, inline(always))]
pub(super) fn words<T>(row: &Row, lane: usize, count: usize) -> *const T {
    row.0[lane..][..count].as_ptr().cast()
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn words_mut<T>(row: &mut Row, lane: usize, count: usize) -> *mut T {
    row.0[lane..][..count].as_mut_ptr().cast()
}

/// A byte shuffle that reverses both 64-bit words of 128 bits, high word first.
pub(super) const REVERSAL: (i64, i64) = (0x0809_0a0b_0c0d_0e0f, 0x0001_0203_0405_0607);
