//! Reset, errors, the checksum, and traffic that makes no sense.

use cairn_hash_dv::{MEMORY_BASE, register};
use rand::Rng;
use rom_sys::bindings::*;

use crate::support::*;

#[test]
fn reset_chooses_sha256() {
    let mut bench = started_on(kCoreKeccak, 0);
    assert_eq!(bench.read(register!(CORES)), 0b111);
    bench.write(register!(RESET), 0);
    assert_eq!(hash(&mut bench, b"abc"), digest(kCoreSha256, b"abc"));
}

#[test]
fn reset_hides_the_last_result() {
    let mut bench = started(0);
    assert_ne!(hash(&mut bench, b"abc"), [0; 64]);
    bench.write(register!(RESET), 0);
    assert_eq!(bench.result(), [0; 32]);
    assert_eq!(bench.read(register!(STATUS)), kHashStatusEmpty);
}

#[test]
fn an_error_hides_every_result_until_reset() {
    let mistakes: [(&str, &[(u32, u32)]); 8] = [
        ("a failed fetch", &[(register!(SOURCE), 0), (register!(FETCH), 1)]),
        ("no operands", &[(register!(CHAIN), 0)]),
        ("n of 12", &[(register!(CONFIGURE), 0x43)]),
        ("n of 36", &[(register!(CONFIGURE), 0x49)]),
        ("lg w of 5", &[(register!(CONFIGURE), 0x54)]),
        ("an absent core", &[(register!(CONFIGURE), 0x344)]),
        ("n of 20 for Keccak", &[(register!(CONFIGURE), 0x245)]),
        (
            "a digit past w",
            &[
                (register!(CONFIGURE), 0x24),
                (register!(SOURCE), MEMORY_BASE),
                (register!(FETCH), 4),
                (register!(CHAIN), 4),
            ],
        ),
    ];
    for (mistake, commands) in mistakes {
        let mut bench = started(1);
        hash(&mut bench, &[7; 16]);
        commands.iter().for_each(|&(offset, value)| bench.write(offset, value));
        assert_eq!(hash(&mut bench, b"abc"), [0; 64], "{mistake}");
        assert_eq!(bench.read(register!(STATUS)), kHashStatusError, "{mistake}");
        bench.write(register!(RESET), 0);
        assert_eq!(hash(&mut bench, b"abc"), digest(kCoreSha256, b"abc"), "{mistake}");
    }
}

#[test]
fn the_checksum_tells_apart_digits_with_the_same_sum_and_twin_addresses() {
    let checksum = |offset: u32, digits: [u32; 2]| {
        let mut bench = started(0);
        bench.store(&[0; 64]);
        bench.write(register!(SOURCE), MEMORY_BASE + offset);
        bench.write(register!(FETCH), 8);
        digits.iter().for_each(|&digit| bench.write(register!(CHAIN), digit));
        bench.read(register!(CHECKSUM))
    };
    let mut sums: Vec<u32> = (0..16).map(|digit| checksum(0, [digit, 15 - digit])).collect();
    sums.push(checksum(32, [0, 15]));
    sums.sort_unstable();
    sums.dedup();
    assert_eq!(sums.len(), 17);
}

/// The assertions are the bench's: every answer and fetch is the model's, and nothing hangs.
#[test]
fn the_model_matches_the_rtl_on_any_traffic() {
    let mut valid_results = 0;
    let seeds = cairn_sweep::either(120, 600);
    for seed in 0..seeds {
        let mut bench = started(seed);
        configure(&mut bench, CORES[seed as usize % 3], 32, 4);
        let contents = bench.random_bytes(4096);
        bench.store(&contents);
        for _ in 0..150 {
            let offset = match bench.rng.gen_range(0..40) {
                0 => 4 * bench.rng.gen_range(0..1024),
                1 => 4 * bench.rng.gen_range(16..36),
                _ => 4 * bench.rng.gen_range(0..16),
            };
            let mut value: u32 = bench.rng.r#gen();
            if offset == register!(SOURCE) {
                value = MEMORY_BASE + value % 4200;
            } else if offset == register!(FETCH) {
                value &= !HASH__FETCH__WORDS_bm | 0x7f;
            } else if offset == register!(CONFIGURE) && bench.rng.gen_bool(0.9) {
                value = bench.rng.gen_range(4..=8) | bench.rng.gen_range(2..=4) << 4;
                value |= bench.rng.gen_range(0..3) << HASH__CONFIGURE__CORE_bp;
                value &= !(value >> HASH__CONFIGURE__CORE_bp >> 1);
            }
            if bench.rng.gen_bool(0.1) {
                bench.try_read(offset);
                valid_results += usize::from(bench.result() != [0; 32]);
            } else {
                bench.try_write(offset, value);
            }
        }
        // An error hides the digest, so show it through one more hash.
        bench.write(register!(RESET), 0);
        bench.write(register!(ABSORB_DIGEST), 0);
        bench.write(register!(FINISH), 0);
        bench.result();
    }
    assert!(
        valid_results as u64 > seeds / 2,
        "only {valid_results} results were not hidden by an error"
    );
}
