//! SHAKE256, as the engine runs it. Its "midstate" is the seed itself.

use bytemuck::{bytes_of, bytes_of_mut, pod_read_unaligned};

use crate::hash_unit::{Digest, Unit};

const RATE_BYTES: usize = 136;
const SEED_AT: usize = 32;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct KeccakUnit {
    pub seed_bytes: usize,
    /// A plain stream leaves the second half of its digest here.
    pub seed: [u8; 32],
    sponge: [u64; 25],
    position: usize,
    /// The first block has left room for the seed, which joins it when it is full.
    seeded: bool,
    is_midstate: bool,
    keeps_seed: bool,
}

impl KeccakUnit {
    fn end_block(&mut self) {
        let bytes = bytes_of_mut(&mut self.sponge);
        if self.is_midstate {
            self.seed = pod_read_unaligned(&bytes[SEED_AT..][..32]);
            bytes.fill(0);
        } else {
            let seed = &self.seed[..if self.seeded { self.seed_bytes } else { 0 }];
            bytes.iter_mut().zip(seed).for_each(|(byte, seed)| *byte |= seed);
            keccak::Keccak::new().with_f1600(|permute| permute(&mut self.sponge));
        }
        (self.position, self.seeded) = (0, false);
    }

    fn squeeze(&mut self) -> Digest {
        let bytes = bytes_of_mut(&mut self.sponge);
        bytes[self.position] ^= 0x1f;
        bytes[RATE_BYTES - 1] ^= 0x80;
        self.end_block();
        pod_read_unaligned(&bytes_of(&self.sponge)[..size_of::<Digest>()])
    }
}

impl Unit for KeccakUnit {
    fn begin(&mut self, seeded: bool, midstate: bool) {
        (self.sponge, self.seeded, self.is_midstate) = ([0; _], seeded, midstate);
        self.keeps_seed = seeded;
        self.position = match (midstate, seeded) {
            (true, _) => SEED_AT,
            (false, true) => self.seed_bytes,
            (false, false) => 0,
        };
    }

    fn absorb(&mut self, bytes: &[u8]) {
        for byte in bytes {
            bytes_of_mut(&mut self.sponge)[self.position] ^= byte;
            self.position += 1;
            if self.position == RATE_BYTES {
                self.end_block();
            }
        }
    }

    fn finish(&mut self) -> Option<Digest> {
        let digest = if self.is_midstate {
            self.end_block();
            None
        } else {
            let digest = self.squeeze();
            if !self.keeps_seed {
                self.seed = pod_read_unaligned(&digest[SEED_AT..]);
            }
            Some(digest)
        };
        self.begin(false, false);
        digest
    }

    fn hash_node(&self, parts: &[&[u8]]) -> Digest {
        let mut hash = self.clone();
        hash.begin(true, false);
        parts.iter().for_each(|part| hash.absorb(part));
        hash.squeeze()
    }
}
