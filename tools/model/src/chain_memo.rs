//! The ends of recent Winternitz chains. A fault campaign runs most of them millions of times, and
//! they are four fifths of a boot's hashing.

use std::cell::RefCell;

use crate::hash_unit::Digest;

/// All that a chain depends on: the seed, the address, the operand, and the shape of the chain.
pub(crate) type Chain = [[u8; 32]; 4];

const INDEX_BITS: u32 = 12;

/// More than any one boot needs, so that checking an image does not pay for the table.
const CALLS_BEFORE_TABLE: u32 = 1 << 13;

#[derive(Default)]
struct Memo {
    calls: u32,
    table: Vec<Option<(Chain, Digest)>>,
}

thread_local! {
    static MEMO: RefCell<Memo> = RefCell::default();
}

fn index(chain: &Chain) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let words: [u64; 16] = bytemuck::cast(*chain);
    let sum = words.iter().fold(0, |sum: u64, word| sum.rotate_left(7) ^ word);
    (sum.wrapping_mul(GOLDEN_RATIO) >> (64 - INDEX_BITS)) as usize
}

impl Memo {
    fn end_of(&mut self, chain: &Chain, run: impl FnOnce() -> Digest) -> Digest {
        if self.calls < CALLS_BEFORE_TABLE {
            self.calls += 1;
            return run();
        }
        self.table.resize(1 << INDEX_BITS, None);
        match &mut self.table[index(chain)] {
            Some((known, end)) if known == chain => *end,
            entry => entry.insert((*chain, run())).1,
        }
    }
}

pub(crate) fn end_of(chain: &Chain, run: impl FnOnce() -> Digest) -> Digest {
    MEMO.with_borrow_mut(|memo| memo.end_of(chain, run))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains_that_share_a_place_keep_their_own_ends() {
        let numbered = |number: u32| [[0; 32], [0; 32], bytemuck::cast([number; 8]), [0; 32]];
        let other = (1..).find(|&other| index(&numbered(other)) == index(&numbered(0))).unwrap();
        let mut memo = Memo { calls: CALLS_BEFORE_TABLE, table: Vec::new() };
        let mut runs = 0;
        for number in [0, 0, other, other, 0] {
            let end: Digest = bytemuck::cast([number; 16]);
            let run = || {
                runs += 1;
                end
            };
            assert_eq!(memo.end_of(&numbered(number), run), end);
        }
        assert_eq!(runs, 3);
    }
}
