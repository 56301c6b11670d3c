use cairn_hash_dv::{Bench, register};
use rom_sys::bindings::*;
use sha2::{Digest, Sha256, Sha512};
use shake::{ExtendableOutput, Shake256, Update};

pub const CORES: [u32; 3] = [kCoreSha256, kCoreSha512, kCoreKeccak];

/// What RESULT should hold.
pub fn digest(core: u32, message: &[u8]) -> Vec<u8> {
    if core == kCoreKeccak {
        Update::chain(Shake256::default(), message).finalize_boxed(64).into()
    } else if core == kCoreSha512 {
        Sha512::digest(message).to_vec()
    } else {
        [&Sha256::digest(message)[..], &[0; 32]].concat()
    }
}

/// What a seeded hash starts with.
pub fn padded_seed(core: u32, seed: &[u8]) -> Vec<u8> {
    let mut block = seed.to_vec();
    block.resize([64, 128, seed.len()][core as usize], 0);
    block
}

pub fn started(seed: u64) -> Bench {
    let mut bench = Bench::new(seed);
    bench.write(register!(RESET), 0);
    bench
}

pub fn started_on(core: u32, seed: u64) -> Bench {
    let mut bench = started(seed);
    configure(&mut bench, core, 16, 4);
    bench
}

pub fn configure(bench: &mut Bench, core: u32, n: usize, lg_w: u32) {
    let shape = (n as u32 / 4) | (lg_w << HASH__CONFIGURE__LG_W_bp);
    bench.write(register!(CONFIGURE), shape | (core << HASH__CONFIGURE__CORE_bp));
}

pub fn run_stream(bench: &mut Bench, flags: u32, message: &[u8]) {
    bench.write(register!(BEGIN), flags);
    bench.absorb(message);
    bench.write(register!(FINISH), 0);
}

/// For each build, the cycles that each of `count` repetitions adds to a run.
pub fn cycles_each(short: [u64; 2], long: [u64; 2], count: u32) -> [f64; 2] {
    [0, 1].map(|build| (long[build] - short[build]) as f64 / f64::from(count))
}

pub fn hash(bench: &mut Bench, message: &[u8]) -> Vec<u8> {
    run_stream(bench, kHashPlain, message);
    bench.long_result()
}
