//! One submission to the device: its input, and the passes over it. `shaders/batch.glsl` reads these
//! layouts.
//!
//! The device has one buffer of words: SK.seed, then the public input, then the passes' results.

use sha2::block_api::{compress256, compress512};
use slh_dsa::ParameterSet;
use zeroize::Zeroizing;

/// The most Winternitz chains or FORS leaves in a batch. A chain is at most 16 hashes, so a GPU
/// that does only 100 million a second ends a batch in 0.2 s, long before a watchdog resets it.
pub const MAX_CHAINS: usize = 1 << 20;
/// The most signatures' bytes in a batch.
pub const MAX_SIGNATURE_BYTES: usize = 16 << 20;
/// The most sites in a batch of subtrees.
pub const MAX_SITES: usize = 1 << 16;
/// The room for SK.seed, at the start of the buffer.
pub const SECRET_WORDS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shader {
    Derive,
    Resume,
    Compress,
    Climb,
}

impl Shader {
    pub fn spirv(self) -> &'static [u8] {
        match self {
            Self::Derive => include_bytes!("../spirv/derive.spv"),
            Self::Resume => include_bytes!("../spirv/resume.spv"),
            Self::Compress => include_bytes!("../spirv/compress.spv"),
            Self::Climb => include_bytes!("../spirv/climb.spv"),
        }
    }
}

/// The type word of an address (FIPS 205, section 4.2).
#[derive(Clone, Copy)]
pub enum Kind {
    WotsHash = 0,
    WotsPublicKey = 1,
    Tree = 2,
    ForsTree = 3,
    ForsRoots = 4,
}

/// A place in one tree of one key. `midstates` and `signature` are offsets.
#[derive(Clone, Copy)]
pub struct Site {
    pub midstates: u32,
    pub layer: u32,
    pub tree: u64,
    pub key_pair: u32,
    pub leaf: u32,
    pub signature: u32,
}

/// A list of sites in the buffer.
#[derive(Clone, Copy)]
pub struct Sites {
    offset: u32,
    count: u32,
}

/// One dispatch. It reads the last one's results, and makes `per_site` nodes for each site.
#[derive(Clone, Copy)]
pub struct Pass {
    pub shader: Shader,
    pub kind: Kind,
    pub sites: Sites,
    pub per_site: u32,
    /// Chains in a one-time key, or nodes in one hash.
    pub width: u32,
    /// Of the nodes to make.
    pub height: u32,
}

impl Pass {
    pub fn invocations(&self) -> u32 {
        self.sites.count * self.per_site
    }
}

/// The push constants of a pass.
pub type Constants = [u32; 9];

pub struct Batch {
    set: ParameterSet,
    secret: Zeroizing<[u32; SECRET_WORDS]>,
    public: Vec<u32>,
    passes: Vec<Pass>,
}

impl Batch {
    pub fn new(set: ParameterSet, sk_seed: &[u8]) -> Self {
        let mut secret = Zeroizing::new([0; SECRET_WORDS]);
        secret.iter_mut().zip(words(sk_seed)).for_each(|(place, word)| *place = word);
        Self { set, secret, public: Vec::new(), passes: Vec::new() }
    }

    /// Returns the offset of the bytes, as the next two methods do of theirs.
    pub fn add_bytes(&mut self, bytes: &[u8]) -> u32 {
        let offset = self.input_words();
        self.public.extend(words(bytes));
        offset
    }

    /// The states of SHA-256 and SHA-512 after the block that holds PK.seed.
    pub fn add_midstates(&mut self, pk_seed: &[u8]) -> u32 {
        let offset = self.input_words();
        self.public.extend(midstates(pk_seed));
        offset
    }

    pub fn add_sites(&mut self, sites: impl IntoIterator<Item = Site>) -> Sites {
        let mut list = Sites { offset: self.input_words(), count: 0 };
        for Site { midstates, layer, tree, key_pair, leaf, signature } in sites {
            let (high, low) = ((tree >> 32) as u32, tree as u32);
            self.public.extend([midstates, layer, high, low, key_pair, leaf, signature]);
            list.count += 1;
        }
        list
    }

    pub fn add_pass(&mut self, pass: Pass) {
        self.passes.push(pass);
    }

    /// What the buffer starts with.
    pub fn input(&self) -> [&[u32]; 2] {
        [&*self.secret, &self.public]
    }

    pub fn input_words(&self) -> u32 {
        (SECRET_WORDS + self.public.len()) as u32
    }

    pub fn node_words(&self) -> u32 {
        self.set.node_bytes() as u32 / 4
    }

    /// Each pass with its constants. No result lies over another, so a pass that did not run leaves
    /// zeros, and never the root of an earlier, valid signature.
    pub fn passes(&self) -> impl Iterator<Item = (Pass, Constants)> {
        let (mut source, mut target) = (0, self.input_words());
        self.passes.iter().map(move |&pass| {
            let Pass { kind, sites, per_site, width, height, .. } = pass;
            let (count, kind, lg_w) = (pass.invocations(), kind as u32, self.set.lg_w());
            let constants =
                [count, sites.offset, per_site, kind, source, target, width, height, lg_w];
            (source, target) = (target, target + self.result_words(&pass));
            (pass, constants)
        })
    }

    /// The input and all the results.
    pub fn total_words(&self) -> u32 {
        self.input_words() + self.passes.iter().map(|pass| self.result_words(pass)).sum::<u32>()
    }

    /// The results of the last pass, which end the buffer.
    pub fn output_words(&self) -> u32 {
        self.passes.last().map_or(0, |pass| self.result_words(pass))
    }

    fn result_words(&self, pass: &Pass) -> u32 {
        pass.invocations() * self.node_words()
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes)
}

fn midstates(pk_seed: &[u8]) -> impl Iterator<Item = u32> {
    let mut block = [0; 128];
    block[..pk_seed.len()].copy_from_slice(pk_seed);
    let (mut narrow, mut wide) = (SHA512_START.map(|word| (word >> 32) as u32), SHA512_START);
    compress256(&mut narrow, &block.as_chunks().0[..1]);
    compress512(&mut wide, &[block]);
    narrow.into_iter().chain(wide.into_iter().flat_map(|word| [(word >> 32) as u32, word as u32]))
}

/// FIPS 180-4, section 5.3.5. The high halves are SHA-256's initial value.
const SHA512_START: [u64; 8] = [
    0x6a09_e667_f3bc_c908,
    0xbb67_ae85_84ca_a73b,
    0x3c6e_f372_fe94_f82b,
    0xa54f_f53a_5f1d_36f1,
    0x510e_527f_ade6_82d1,
    0x9b05_688c_2b3e_6c1f,
    0x1f83_d9ab_fb41_bd6b,
    0x5be0_cd19_137e_2179,
];
