//! SHA-256 and SHA-512, each with the stream and the midstate that the engine keeps for it.

use sha2::block_api::compress512;

use crate::hash_unit::{Digest, Unit};
use crate::{blank_memo, sha256_memo};

/// The engine counts a message's bytes in this many bits.
const LENGTH_BITS: u32 = 24;

/// FIPS 180-4, section 5.3.5. SHA-256's words are the top halves of these.
const INITIAL_WORDS: [u64; 8] = [
    0x6a09e667f3bcc908,
    0xbb67ae8584caa73b,
    0x3c6ef372fe94f82b,
    0xa54ff53a5f1d36f1,
    0x510e527fade682d1,
    0x9b05688c2b3e6c1f,
    0x1f83d9abfb41bd6b,
    0x5be0cd19137e2179,
];

pub(crate) trait State<const BLOCK: usize>: Copy + Default {
    fn initial() -> Self;
    fn compress(&mut self, block: &[u8; BLOCK]);
    fn digest(self) -> Digest;

    fn compress_all(&mut self, blocks: &[[u8; BLOCK]]) {
        blocks.iter().for_each(|block| self.compress(block));
    }
}

impl State<64> for [u32; 8] {
    fn initial() -> Self {
        INITIAL_WORDS.map(|word| (word >> 32) as u32)
    }

    fn compress(&mut self, block: &[u8; 64]) {
        sha256_memo::compress(self, block);
    }

    fn compress_all(&mut self, blocks: &[[u8; 64]]) {
        blank_memo::compress_all(self, blocks);
    }

    fn digest(self) -> Digest {
        bytemuck::cast([self.map(u32::to_be), [0; 8]])
    }
}

impl State<128> for [u64; 8] {
    fn initial() -> Self {
        INITIAL_WORDS
    }

    fn compress(&mut self, block: &[u8; 128]) {
        compress512(self, std::slice::from_ref(block));
    }

    fn digest(self) -> Digest {
        bytemuck::cast(self.map(u64::to_be))
    }
}

/// A hash in progress.
#[derive(Clone, PartialEq)]
struct Stream<S, const BLOCK: usize> {
    state: S,
    block: [u8; BLOCK],
    length: usize,
}

impl<S: State<BLOCK>, const BLOCK: usize> Stream<S, BLOCK> {
    fn plain() -> Self {
        Self { state: S::initial(), block: [0; BLOCK], length: 0 }
    }

    fn seeded(midstate: S) -> Self {
        Self { state: midstate, block: [0; BLOCK], length: BLOCK }
    }

    /// Whether this completed a block.
    fn absorb(&mut self, mut bytes: &[u8]) -> bool {
        let blocks_before = self.length / BLOCK;
        while !bytes.is_empty() {
            if let (0, (blocks @ [.., last], rest)) = (self.length % BLOCK, bytes.as_chunks()) {
                self.state.compress_all(blocks);
                (self.block, self.length, bytes) =
                    (*last, self.length + blocks.len() * BLOCK, rest);
                continue;
            }
            let free = &mut self.block[self.length % BLOCK..];
            let (part, rest) = bytes.split_at(bytes.len().min(free.len()));
            free[..part.len()].copy_from_slice(part);
            (self.length, bytes) = (self.length + part.len(), rest);
            if self.length.is_multiple_of(BLOCK) {
                self.state.compress(&self.block);
            }
        }
        self.length / BLOCK != blocks_before
    }

    /// The zeros that would end the block.
    fn filling(&self) -> &'static [u8] {
        &[0; BLOCK][..self.length.wrapping_neg() % BLOCK]
    }

    fn finish(mut self) -> Digest {
        let bits = (8 * (self.length as u128 % (1 << LENGTH_BITS))).to_be_bytes();
        let length_field = &bits[bits.len() - BLOCK / 8..];
        let used = self.length % BLOCK;
        self.block[used] = 0x80;
        self.block[used + 1..].fill(0);
        if used >= BLOCK - length_field.len() {
            self.state.compress(&self.block);
            self.block.fill(0);
        }
        self.block[BLOCK - length_field.len()..].copy_from_slice(length_field);
        self.state.compress(&self.block);
        self.state.digest()
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Sha2Unit<S, const BLOCK: usize> {
    midstate: S,
    stream: Stream<S, BLOCK>,
    stream_is_midstate: bool,
}

pub(crate) type Sha256Unit = Sha2Unit<[u32; 8], 64>;
pub(crate) type Sha512Unit = Sha2Unit<[u64; 8], 128>;

impl Sha256Unit {
    pub fn midstate_bytes(&self) -> [u8; 32] {
        bytemuck::cast(self.midstate)
    }
}

impl<S: State<BLOCK>, const BLOCK: usize> Default for Sha2Unit<S, BLOCK> {
    fn default() -> Self {
        let midstate = S::default();
        Self { midstate, stream: Stream::seeded(midstate), stream_is_midstate: false }
    }
}

impl<S: State<BLOCK>, const BLOCK: usize> Unit for Sha2Unit<S, BLOCK> {
    fn begin(&mut self, seeded: bool, midstate: bool) {
        self.stream = if seeded { Stream::seeded(self.midstate) } else { Stream::plain() };
        self.stream_is_midstate = midstate;
    }

    fn absorb(&mut self, bytes: &[u8]) {
        if self.stream.absorb(bytes) && self.stream_is_midstate {
            self.midstate = self.stream.state;
        }
    }

    fn finish(&mut self) -> Option<Digest> {
        let digest = if self.stream_is_midstate {
            self.absorb(self.stream.filling());
            None
        } else {
            Some(self.stream.clone().finish())
        };
        self.begin(true, false);
        digest
    }

    fn hash_node(&self, parts: &[&[u8]]) -> Digest {
        let mut hash = Stream::seeded(self.midstate);
        for part in parts {
            hash.absorb(part);
        }
        hash.finish()
    }
}
