//! The hash engine.

use rom_sys::bindings::*;

use crate::chain_memo;
use crate::hash_fetch::{FetchPort, Operands};
use crate::hash_unit::{Digest, Unit};
use crate::keccak_unit::KeccakUnit;
use crate::sha2_unit::{Sha256Unit, Sha512Unit};

const RESET: u32 = offset!(hash_t, RESET);
const CONFIGURE: u32 = offset!(hash_t, CONFIGURE);
const SOURCE: u32 = offset!(hash_t, SOURCE);
const FETCH: u32 = offset!(hash_t, FETCH);
const BEGIN: u32 = offset!(hash_t, BEGIN);
const ABSORB: u32 = offset!(hash_t, ABSORB);
const ABSORB_WORD: u32 = offset!(hash_t, ABSORB_WORD);
const ABSORB_DIGEST: u32 = offset!(hash_t, ABSORB_DIGEST);
const FINISH: u32 = offset!(hash_t, FINISH);
const ADDRESS: u32 = offset!(hash_t, ADDRESS);
const TREE_HIGH: u32 = offset!(hash_t, TREE_HIGH);
const TREE_LOW: u32 = offset!(hash_t, TREE_LOW);
const KEY_PAIR: u32 = offset!(hash_t, KEY_PAIR);
const INDEX: u32 = offset!(hash_t, INDEX);
const CHAIN: u32 = offset!(hash_t, CHAIN);
const CLIMB: u32 = offset!(hash_t, CLIMB);
const RESULT: u32 = offset!(hash_t, RESULT);
const STATUS: u32 = offset!(hash_t, STATUS);
const CHECKSUM: u32 = offset!(hash_t, CHECKSUM);
const CORES: u32 = offset!(hash_t, CORES);

const ALL_CORES: u32 = HASH__CORES__PRESENT_bm;

pub(crate) fn field(value: u32, mask: u32) -> u32 {
    (value & mask) >> mask.trailing_zeros()
}

/// Only the first `node_bytes` count.
type Node = Digest;

#[derive(Clone, Default, PartialEq)]
struct Address {
    layer: u8,
    tree: [u32; 2],
    kind: u8,
    key_pair: u32,
}

impl Address {
    /// FIPS 205, section 4.2.
    fn whole(&self, position: u32, index: u32) -> [u8; 32] {
        let ([high, low], layer, kind) = (self.tree, self.layer.into(), self.kind.into());
        bytemuck::cast([layer, 0, high, low, kind, self.key_pair, position, index].map(u32::to_be))
    }

    /// FIPS 205, section 11.2.
    fn compressed(&self, position: u32, index: u32) -> [u8; 22] {
        let mut bytes = [0; 22];
        (bytes[0], bytes[9]) = (self.layer, self.kind);
        bytes[1..9].copy_from_slice(self.tree.map(u32::to_be_bytes).as_flattened());
        bytes[10..]
            .copy_from_slice([self.key_pair, position, index].map(u32::to_be_bytes).as_flattened());
        bytes
    }
}

/// The hash engine.
#[derive(Clone, PartialEq)]
pub struct Hash {
    operands: Operands,
    node_bytes: usize,
    chain_end: u32,
    address: Address,
    index: u32,
    core: u32,
    sha256: Sha256Unit,
    sha512: Sha512Unit,
    keccak: KeccakUnit,
    digest: Digest,
    digest_is_keccaks: bool,
    hashed: bool,
    failed: bool,
    node_hashes: u32,
    command_sum: u32,
}

impl Default for Hash {
    fn default() -> Self {
        Self {
            operands: Operands::default(),
            node_bytes: 16,
            chain_end: 15,
            address: Address::default(),
            index: 0,
            core: kCoreSha256,
            sha256: Sha256Unit::default(),
            sha512: Sha512Unit::default(),
            keccak: KeccakUnit::default(),
            digest: [0; _],
            digest_is_keccaks: false,
            hashed: false,
            failed: false,
            node_hashes: 0,
            command_sum: 0,
        }
    }
}

impl Hash {
    /// The wires to the bignum engine.
    pub fn digest(&self) -> &[u8; 32] {
        self.digest.first_chunk().expect("a digest has 64 bytes")
    }

    fn digest_word(&self, index: usize) -> Option<[u8; 4]> {
        match index.checked_sub(8).filter(|_| self.digest_is_keccaks) {
            Some(index) => self.keccak.seed.as_chunks().0.get(index).copied(),
            None => self.digest.as_chunks().0.get(index).copied(),
        }
    }

    fn keep(&mut self, digest: Digest) {
        (self.digest, self.digest_is_keccaks, self.hashed) =
            (digest, self.core == kCoreKeccak, true);
    }

    pub fn read(&self, offset: u32) -> Option<u32> {
        let status = match (self.failed || self.operands.failed, self.hashed) {
            (true, _) => kHashStatusError,
            (false, true) => kHashStatusValid,
            (false, false) => kHashStatusEmpty,
        };
        match offset {
            STATUS => Some(status),
            CORES => Some(ALL_CORES),
            CHECKSUM => Some(self.command_sum ^ self.operands.address_sum),
            _ => {
                let index = offset.checked_sub(RESULT)? as usize / 4;
                let word = u32::from_le_bytes(self.digest_word(index)?);
                Some(if status == kHashStatusValid { word } else { 0 })
            }
        }
    }

    pub fn write(&mut self, offset: u32, value: u32, port: &mut dyn FetchPort) -> Option<()> {
        self.node_hashes = 0;
        match offset {
            RESET => {
                self.reset();
                return Some(());
            }
            CONFIGURE => self.configure(value),
            SOURCE => self.operands.source(value & HASH__SOURCE__WORD_ADDRESS_bm),
            FETCH => self.operands.start(
                field(value, HASH__FETCH__WORDS_bm),
                field(value, HASH__FETCH__PASS_bm),
                port,
            ),
            BEGIN => self.begin(value),
            ABSORB => self.absorb_operands(field(value, HASH__ABSORB__TAIL_BYTES_bm), port),
            ABSORB_WORD => self.absorb(&value.to_be_bytes()),
            ABSORB_DIGEST => {
                let is_long = value & HASH__ABSORB_DIGEST__LONG_bm != 0;
                for index in 0..if is_long { 16 } else { 8 } {
                    self.absorb(&self.digest_word(index)?);
                }
            }
            FINISH => self.finish(),
            ADDRESS => {
                self.address.layer = field(value, HASH__ADDRESS__LAYER_bm) as u8;
                self.address.kind = field(value, HASH__ADDRESS__KIND_bm) as u8;
            }
            TREE_HIGH => self.address.tree[0] = value,
            TREE_LOW => self.address.tree[1] = value,
            KEY_PAIR => self.address.key_pair = field(value, HASH__KEY_PAIR__VALUE_bm),
            INDEX => self.index = value,
            CHAIN => self.chain(value, port),
            CLIMB => self.climb(value, port),
            _ => return None,
        }
        let mut sum = self.command_sum ^ value ^ ((offset / 4) << 28) ^ (self.node_hashes << 20);
        sum ^= sum << 13;
        sum ^= sum >> 17;
        self.command_sum = sum ^ (sum << 5);
        Some(())
    }

    fn reset(&mut self) {
        self.operands.drop_unused();
        (self.operands.address_sum, self.command_sum) = (0, 0);
        (self.operands.failed, self.failed, self.hashed) = (false, false, false);
        self.core = kCoreSha256;
    }

    fn configure(&mut self, value: u32) {
        let words = field(value, HASH__CONFIGURE__NODE_WORDS_bm);
        let lg_w = field(value, HASH__CONFIGURE__LG_W_bm);
        let core = field(value, HASH__CONFIGURE__CORE_bm);
        let suits_core =
            ALL_CORES >> core & 1 != 0 && (core != kCoreKeccak || words.is_multiple_of(2));
        if !(suits_core && matches!((words, lg_w), (4..=8, 2..=4))) {
            self.failed = true;
            return;
        }
        (self.core, self.node_bytes, self.chain_end) = (core, 4 * words as usize, (1 << lg_w) - 1);
        self.keccak.seed_bytes = self.node_bytes;
    }

    fn unit(&mut self) -> &mut dyn Unit {
        match self.core {
            core if core == kCoreKeccak => &mut self.keccak,
            core if core == kCoreSha512 => &mut self.sha512,
            _ => &mut self.sha256,
        }
    }

    fn begin(&mut self, flags: u32) {
        self.unit().begin(flags & kHashSeeded != 0, flags & kHashMidstate != 0);
        match flags & kHashAddressed {
            0 => {}
            _ if self.core == kCoreKeccak => self.absorb(&self.address.whole(0, 0)),
            _ => self.absorb(&self.address.compressed(0, 0)),
        }
    }

    fn absorb(&mut self, bytes: &[u8]) {
        self.unit().absorb(bytes);
    }

    fn absorb_operands(&mut self, tail_bytes: u32, port: &mut dyn FetchPort) {
        let mut words = [0; 256];
        for length in [words.len(), 32, 4] {
            let run = &mut words[..length];
            while self.operands.take_run(run, port) {
                self.absorb(bytemuck::cast_slice(run));
            }
        }
        while !self.operands.exhausted() {
            let word = self.operands.take(port);
            let cut = self.operands.exhausted() && tail_bytes != 0;
            self.absorb(&word[..if cut { tail_bytes as usize } else { 4 }]);
        }
    }

    fn finish(&mut self) {
        if let Some(digest) = self.unit().finish() {
            self.keep(digest);
        }
    }

    fn operand(&mut self, port: &mut dyn FetchPort) -> Node {
        let mut node = [0u32; 16];
        let words = &mut node[..self.node_bytes / 4];
        if !self.operands.take_run(words, port) {
            words.fill_with(|| u32::from_le_bytes(self.operands.take(port)));
        }
        bytemuck::cast(node)
    }

    fn hash_node(&mut self, position: u32, index: u32, children: &[Node]) -> Node {
        let [left, right] =
            [0, 1].map(|at| children.get(at).map_or(&[][..], |child| &child[..self.node_bytes]));
        let digest = if self.core == kCoreKeccak {
            self.keccak.hash_node(&[&self.address.whole(position, index), left, right])
        } else if self.core == kCoreSha512 && !right.is_empty() {
            self.sha512.hash_node(&[&self.address.compressed(position, index), left, right])
        } else {
            self.sha256.hash_node(&[&self.address.compressed(position, index), left, right])
        };
        self.keep(digest);
        self.node_hashes += 1;
        digest
    }

    fn chain(&mut self, value: u32, port: &mut dyn FetchPort) {
        let start = field(value, HASH__CHAIN__START_bm);
        self.failed |= start > self.chain_end;
        let mut node = self.operand(port);
        if start < self.chain_end {
            let (number, steps) = (field(value, HASH__CHAIN__CHAIN_bm), start..self.chain_end);
            let seed = if self.core == kCoreKeccak {
                self.keccak.seed
            } else {
                self.sha256.midstate_bytes()
            };
            let shape = [
                self.core,
                self.node_bytes as u32,
                self.keccak.seed_bytes as u32,
                steps.end,
                0,
                0,
                0,
                0,
            ];
            let operand = *node.first_chunk().expect("a node has 64 bytes");
            let chain = [seed, self.address.whole(number, start), operand, bytemuck::cast(shape)];
            let run =
                || steps.clone().fold(node, |node, step| self.hash_node(number, step, &[node]));
            node = chain_memo::end_of(&chain, run);
            self.keep(node);
            self.node_hashes = steps.end - steps.start;
        }
        self.absorb(&node[..self.node_bytes]);
    }

    fn climb(&mut self, value: u32, port: &mut dyn FetchPort) {
        let fors = value & HASH__CLIMB__FORS_bm != 0;
        let mut node = self.digest;
        if fors {
            let secret = self.operand(port);
            node = self.hash_node(0, self.index, &[secret]);
        }
        for height in 1..=field(value, HASH__CLIMB__HEIGHT_bm) {
            let mut children = [node, self.operand(port)];
            children.swap(0, self.index as usize % 2);
            self.index /= 2;
            node = self.hash_node(height, self.index, &children);
        }
        if fors {
            self.absorb(&node[..self.node_bytes]);
        }
    }
}
