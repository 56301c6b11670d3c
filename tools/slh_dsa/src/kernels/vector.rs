//! The word operations that SHA-2 and Keccak are written in, and their portable forms.

use crate::lanes::Row;

/// One 32-bit or 64-bit word in each of several lanes.
///
/// Whatever is generic over this must be inlined and hold no closure: only then does it take on the
/// instruction set of the entry point that it lands in. `build.rs` says why not in every build.
pub trait Vector: Copy {
    const LANES: usize;
    const BITS: u32;
    /// The rows that make one word, the most significant first.
    const ROWS: usize = Self::BITS as usize / 32;

    /// The low bits of `word`, in every lane.
    fn splat(word: u64) -> Self;
    /// From the first rows of `rows`, starting at `lane`.
    fn load(rows: &[Row], lane: usize) -> Self;
    fn store(self, rows: &mut [Row], lane: usize);

    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;

    /// By 1 to `BITS - 1`.
    #[cfg_attr(optimised, inline(always))]
    fn rotr(self, bits: u32) -> Self {
        self.shr(bits).or(self.shl(Self::BITS - bits))
    }

    #[cfg_attr(optimised, inline(always))]
    fn xor3(self, b: Self, c: Self) -> Self {
        self.xor(b.xor(c))
    }

    /// SHA-2's Ch: bits of `b` where `self` has ones, and of `c` elsewhere.
    #[cfg_attr(optimised, inline(always))]
    fn choose(self, b: Self, c: Self) -> Self {
        c.xor(self.and(b.xor(c)))
    }

    /// SHA-2's Maj. One round's `self ^ b` is the next round's `b ^ c`.
    #[cfg_attr(optimised, inline(always))]
    fn majority(self, b: Self, c: Self) -> Self {
        b.xor(self.xor(b).and(b.xor(c)))
    }

    /// Keccak's χ: `self ^ (!b & c)`.
    #[cfg_attr(optimised, inline(always))]
    fn chi(self, b: Self, c: Self) -> Self {
        self.xor(b.xor(Self::splat(u64::MAX)).and(c))
    }
}

/// 64-bit words, which Keccak reads as little-endian.
pub trait SwapBytes: Vector {
    fn swap_bytes(self) -> Self;
}

/// Runs `$body` with `$name` as each constant in turn, so that arrays stay in registers.
macro_rules! unroll {
    ($name:ident in [$($value:literal)*] $body:block) => {
        $({
            let $name: usize = $value;
            $body
        })*
    };
}
pub(super) use unroll;

/// Defines trait methods that are inlined, each from one expression.
macro_rules! inlined {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? = $body:expr;)*) => {
        $(#[cfg_attr(optimised, inline(always))]
        fn $name($($parameters)*) $(-> $result)? {
            $body
        })*
    };
}

macro_rules! scalar {
    ($word:ty) => {
        impl Vector for $word {
            const LANES: usize = 1;
            const BITS: u32 = <$word>::BITS;

            #[cfg_attr(optimised, inline(always))]
            fn load(rows: &[Row], lane: usize) -> Self {
                let (high, low) = (rows[0].0[lane], rows[Self::ROWS - 1].0[lane]);
                (u64::from(high) << 32 | u64::from(low)) as Self
            }

            #[cfg_attr(optimised, inline(always))]
            fn store(self, rows: &mut [Row], lane: usize) {
                rows[0].0[lane] = (self >> (Self::BITS - 32)) as u32;
                rows[Self::ROWS - 1].0[lane] = self as u32;
            }

            inlined! {
                fn splat(word: u64) -> Self = word as Self;
                fn add(self, other: Self) -> Self = self.wrapping_add(other);
                fn xor(self, other: Self) -> Self = self ^ other;
                fn and(self, other: Self) -> Self = self & other;
                fn or(self, other: Self) -> Self = self | other;
                fn shl(self, bits: u32) -> Self = self << bits;
                fn shr(self, bits: u32) -> Self = self >> bits;
                fn rotr(self, bits: u32) -> Self = self.rotate_right(bits);
            }
        }
    };
}

scalar!(u32);
scalar!(u64);

impl SwapBytes for u64 {
    inlined! {
        fn swap_bytes(self) -> Self = u64::swap_bytes(self);
    }
}
