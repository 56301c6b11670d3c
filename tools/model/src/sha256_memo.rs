//! SHA-256's compression, with a memory of recent results. A fault campaign repeats most of them
//! millions of times, and on a CPU without SHA-NI they cost more than the rest of a boot.

use std::cell::RefCell;

use sha2::block_api::compress256;

type State = [u32; 8];
type Block = [u8; 64];

const INDEX_BITS: u32 = 16;

/// More than any one boot needs, so that checking an image does not pay for the table.
const CALLS_BEFORE_TABLE: u32 = 1 << 17;

#[derive(Clone, Copy)]
struct Entry {
    before: State,
    block: Block,
    after: State,
}

impl Entry {
    fn new(before: State, block: Block) -> Self {
        let mut after = before;
        compress256(&mut after, &[block]);
        Self { before, block, after }
    }
}

#[derive(Default)]
struct Memo {
    calls: u32,
    table: Vec<Entry>,
}

thread_local! {
    static MEMO: RefCell<Memo> = RefCell::default();
}

fn index(state: &State, block: &Block) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let words: [u64; 8] = bytemuck::cast(*block);
    let mix = |sum: u64, word: &u64| (sum.rotate_left(29) ^ word).wrapping_mul(GOLDEN_RATIO);
    (words.iter().fold(state[0].into(), mix) >> (64 - INDEX_BITS)) as usize
}

impl Memo {
    fn compress(&mut self, state: &State, block: &Block) -> State {
        if self.calls < CALLS_BEFORE_TABLE {
            self.calls += 1;
            return Entry::new(*state, *block).after;
        }
        if self.table.is_empty() {
            self.table = vec![Entry::new(*state, *block); 1 << INDEX_BITS];
        }
        let entry = &mut self.table[index(state, block)];
        if entry.before != *state || entry.block != *block {
            *entry = Entry::new(*state, *block);
        }
        entry.after
    }
}

pub(crate) fn compress(state: &mut State, block: &Block) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("sha") {
        return compress256(state, &[*block]);
    }
    *state = MEMO.with_borrow_mut(|memo| memo.compress(state, block));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_that_share_a_place_keep_their_own_results() {
        let (state, block) = ([1; 8], [2; 64]);
        let other_state = [1, 1, 1, 1, 1, 1, 1, 0];
        let other_block = (0u32..)
            .map(|count| bytemuck::cast([count; 16]))
            .find(|other| *other != block && index(&state, other) == index(&state, &block))
            .unwrap();
        assert_eq!(index(&other_state, &block), index(&state, &block));

        let mut memo = Memo { calls: CALLS_BEFORE_TABLE, table: Vec::new() };
        let (first, second, third) = ((state, block), (other_state, block), (state, other_block));
        for (before, block) in [first, first, second, second, first, third, third, first] {
            let mut expected = before;
            compress256(&mut expected, &[block]);
            assert_eq!(memo.compress(&before, &block), expected);
        }
    }
}
