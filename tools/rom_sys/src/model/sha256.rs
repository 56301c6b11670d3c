//! SHA-256 with the midstate that the engine keeps.

use sha2::block_api::compress256;

pub(super) type State = [u32; 8];

const BLOCK_BYTES: usize = 64;

/// The engine counts a message's bytes in this many bits.
const LENGTH_BITS: u32 = 24;

/// FIPS 180-4, section 5.3.3.
const INITIAL_STATE: State = [
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
];

/// A hash in progress.
#[derive(Clone, PartialEq)]
pub(super) struct Sha256 {
    state: State,
    block: [u8; BLOCK_BYTES],
    length: usize,
}

impl Sha256 {
    pub fn plain() -> Self {
        Self { state: INITIAL_STATE, block: [0; BLOCK_BYTES], length: 0 }
    }

    pub fn seeded(midstate: State) -> Self {
        Self { state: midstate, block: [0; BLOCK_BYTES], length: BLOCK_BYTES }
    }

    /// Whether this completed a block.
    pub fn absorb(&mut self, mut bytes: &[u8]) -> bool {
        let blocks_before = self.length / BLOCK_BYTES;
        while !bytes.is_empty() {
            let free = &mut self.block[self.length % BLOCK_BYTES..];
            let (part, rest) = bytes.split_at(bytes.len().min(free.len()));
            free[..part.len()].copy_from_slice(part);
            (self.length, bytes) = (self.length + part.len(), rest);
            if self.length.is_multiple_of(BLOCK_BYTES) {
                compress256(&mut self.state, std::slice::from_ref(&self.block));
            }
        }
        self.length / BLOCK_BYTES != blocks_before
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// The zeros that would end the block, leaving room for `reserved` bytes.
    pub fn filling(&self, reserved: usize) -> &'static [u8] {
        &[0; BLOCK_BYTES][..(self.length + reserved).wrapping_neg() % BLOCK_BYTES]
    }

    pub fn finish(mut self) -> [u8; 32] {
        let bits = 8 * (self.length as u64 % (1 << LENGTH_BITS));
        self.absorb(&[0x80]);
        self.absorb(self.filling(size_of_val(&bits)));
        self.absorb(&bits.to_be_bytes());
        bytemuck::cast(self.state.map(u32::to_be_bytes))
    }
}
