//! SHA-256 over stretches of one byte. A fault in a length has the engine hash megabytes that are
//! erased or unmapped, and a campaign does so again and again from the same state.

use std::cell::RefCell;

use crate::sha256_memo::compress;

type State = [u32; 8];
/// The state before, the byte, and the number of blocks.
type Stretch = (State, u8, usize);

const ENTRIES: usize = 1 << 14;
const LEAST_BLOCKS: usize = 8;

thread_local! {
    static MEMO: RefCell<Vec<Option<(Stretch, State)>>> = RefCell::default();
}

pub(crate) fn compress_all(state: &mut State, blocks: &[[u8; 64]]) {
    let run = |state: &mut State| blocks.iter().for_each(|block| compress(state, block));
    let bytes = blocks.as_flattened();
    if blocks.len() < LEAST_BLOCKS || bytes[1..] != bytes[..bytes.len() - 1] {
        return run(state);
    }
    let stretch = (*state, bytes[0], blocks.len());
    MEMO.with_borrow_mut(|memo| {
        memo.resize(ENTRIES, None);
        match &mut memo[state[0] as usize % ENTRIES] {
            Some((known, after)) if *known == stretch => *state = *after,
            entry => {
                run(state);
                *entry = Some((stretch, *state));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_that_share_a_place_keep_their_own_results() {
        let mut mixed = vec![[0; 64]; 8];
        mixed[7][63] = 1;
        let stretches = [vec![[0; 64]; 8], vec![[0xff; 64]; 8], vec![[0; 64]; 9], mixed];
        for before in [[1; 8], [1, 2, 3, 4, 5, 6, 7, 8]] {
            for blocks in [0, 0, 3, 1, 2, 0, 2].map(|it| &stretches[it]) {
                let (mut ours, mut expected) = (before, before);
                compress_all(&mut ours, blocks);
                sha2::block_api::compress256(&mut expected, blocks);
                assert_eq!(ours, expected);
            }
        }
    }
}
