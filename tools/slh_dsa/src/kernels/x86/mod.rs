//! Which x86-64 instructions each kernel uses for each hash.

/// Defines inlined trait methods, each from one expression of intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? = $body:expr;)*) => {
        $(#[cfg_attr(optimised, inline(always))]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: these types are used only by the entries of `available`, which checks the
            // CPU's features first. Every pointer comes from `words` or `words_mut`, for as many
            // words as the instruction moves, and no instruction needs it aligned.
            unsafe { $body }
        })*
    };
}

mod avx2;
mod avx512;
mod rows;
mod sha_ni;

use super::call::{Call, Function};
use super::keccak::Shake;
use super::sha2::Sha2;
use super::sha2_rounds::Rounds;
use super::suite::{Chain, Choice, Entry, Hash, PORTABLE, Suite, entry};
use crate::lanes::Row;

/// The suites that this CPU can run, the fastest last.
pub(super) fn available() -> Vec<Suite> {
    let mut suites = Vec::new();
    let mut best = PORTABLE;
    if is_x86_feature_detected!("avx2") {
        best = with_avx2(best);
        suites.push(best);
    }
    if is_x86_feature_detected!("sha") && is_x86_feature_detected!("sse4.1") {
        best = with_sha_ni(best);
        suites.push(best);
    }
    if is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
    {
        suites.push(with_avx512(best));
    }
    suites
}

impl<F: Copy> Choice<F> {
    /// With a new wide entry, and the old narrow one for up to so many lanes.
    fn widened(self, wide: Entry<F>, narrow_up_to: usize) -> Self {
        Self { wide, narrow_up_to, ..self }
    }
}

fn with_avx2(base: Suite) -> Suite {
    use avx2::{U32x8, U64x4};
    Suite {
        name: "avx2",
        sha256_chain: base.sha256_chain.widened(entry!(chain, Sha2<Rounds<U32x8>>, "avx2"), 1),
        sha256: base.sha256.widened(entry!(hash, Sha2<Rounds<U32x8>>, "avx2"), 1),
        sha512: base.sha512.widened(entry!(hash, Sha2<Rounds<U64x4>>, "avx2"), 1),
        shake_chain: base.shake_chain.widened(entry!(chain, Shake<U64x4>, "avx2"), 1),
        shake: base.shake.widened(entry!(hash, Shake<U64x4>, "avx2"), 1),
    }
}

fn with_sha_ni(base: Suite) -> Suite {
    use sha_ni::{FourStreams, OneStream};
    Suite {
        name: "sha-ni",
        sha256_chain: Choice {
            wide: entry!(chain, Sha2<FourStreams>, "sha,sse4.1"),
            narrow: entry!(chain, Sha2<OneStream>, "sha,sse4.1"),
            narrow_up_to: 2,
        },
        sha256: Choice {
            wide: entry!(hash, Sha2<FourStreams>, "sha,sse4.1"),
            narrow: entry!(hash, Sha2<OneStream>, "sha,sse4.1"),
            narrow_up_to: 2,
        },
        ..base
    }
}

fn with_avx512(base: Suite) -> Suite {
    use avx512::{U32x16, U64x2, U64x8};
    let narrow_up_to = if base.name == "sha-ni" { 3 } else { 1 };
    Suite {
        name: "avx512",
        sha256_chain: (base.sha256_chain)
            .widened(entry!(chain, Sha2<Rounds<U32x16>>, "avx512f"), narrow_up_to),
        sha256: base.sha256.widened(entry!(hash, Sha2<Rounds<U32x16>>, "avx512f"), narrow_up_to),
        sha512: base.sha512.widened(entry!(hash, Sha2<Rounds<U64x8>>, "avx512f"), 1),
        shake_chain: Choice::only(entry!(chain, Shake<U64x8>, "avx512f,avx512bw")),
        // Three-input logic makes even one lane quicker in a vector than in general registers.
        shake: Choice {
            wide: entry!(hash, Shake<U64x8>, "avx512f,avx512bw"),
            narrow: entry!(hash, Shake<U64x2>, "avx512f,avx512vl"),
            narrow_up_to: 2,
        },
    }
}
