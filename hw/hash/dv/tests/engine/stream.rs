//! Long hashes.

use cairn_hash_dv::register;
use rand::Rng;
use rom_sys::bindings::*;

use crate::support::*;

#[test]
fn every_length_is_padded_as_its_standard_says() {
    for (core, seed) in CORES.into_iter().cycle().zip(0..12) {
        let mut bench = started_on(core, seed);
        for length in 0..=280 {
            let message = bench.random_bytes(length);
            assert_eq!(hash(&mut bench, &message), digest(core, &message), "{core}, {length}");
        }
    }
}

#[test]
fn ranges_words_and_digests_join_at_any_byte() {
    for (core, seed) in CORES.into_iter().cycle().zip(0..450) {
        // The digest may be another core's.
        let mut bench = started_on(CORES[seed as usize / 12 % 3], seed);
        let inner = hash(&mut bench, b"inner");
        let mut message = Vec::new();
        configure(&mut bench, core, 16, 4);
        bench.write(register!(BEGIN), kHashPlain);
        for _ in 0..bench.rng.gen_range(1..12) {
            let length = bench.rng.gen_range(0..150);
            let (bytes, word) = (bench.random_bytes(length), bench.rng.r#gen::<u32>());
            match bench.rng.gen_range(0..4) {
                0 => {
                    bench.write(register!(ABSORB_WORD), word);
                    message.extend(word.to_be_bytes());
                }
                1 => {
                    let long = word & HASH__ABSORB_DIGEST__LONG_bm;
                    bench.write(register!(ABSORB_DIGEST), long);
                    message.extend(&inner[..32 << long]);
                }
                _ => {
                    bench.absorb(&bytes);
                    message.extend(bytes);
                }
            }
        }
        bench.write(register!(FINISH), 0);
        assert_eq!(bench.long_result(), digest(core, &message), "seed {seed}");
    }
}

#[test]
fn a_sha2_midstate_is_one_block_filled_with_zeros() {
    for (core, block_bytes) in [(kCoreSha256, 64), (kCoreSha512, 128)] {
        for length in 1..=block_bytes {
            let mut bench = started_on(core, length as u64);
            let (seed, tail) = (bench.random_bytes(length), bench.random_bytes(140));
            run_stream(&mut bench, kHashMidstate, &seed);
            run_stream(&mut bench, kHashSeeded, &tail);
            let message = [padded_seed(core, &seed), tail].concat();
            assert_eq!(bench.long_result(), digest(core, &message), "{core}, {length}");
        }
    }
}

#[test]
fn keccaks_midstate_is_the_seed_itself() {
    for (n, length) in [16, 24, 32].into_iter().cycle().zip(0..400) {
        let mut bench = started(length as u64);
        let (seed, tail) = (bench.random_bytes(n), bench.random_bytes(length));
        configure(&mut bench, kCoreKeccak, n, 4);
        run_stream(&mut bench, kHashMidstate, &seed);
        run_stream(&mut bench, kHashSeeded, &tail);
        assert_eq!(bench.result(), digest(kCoreKeccak, &[seed, tail].concat())[..32], "{length}");
    }
}

#[test]
fn a_block_of_a_long_message_takes_the_documented_cycles() {
    let per_block = |core: u32| {
        let [short, long] = [100, 356].map(|blocks| {
            let mut bench = started_on(core, 0);
            hash(&mut bench, &vec![0; [64, 128, 136][core as usize] * blocks]);
            bench.cycles()
        });
        cycles_each(short, long, 256)
    };
    assert_eq!(CORES.map(per_block), [[33.0, 65.0], [41.0, 81.0], [47.0, 59.0]]);

    let mut bench = started(0);
    hash(&mut bench, &vec![0; 64 * 1024]);
    let [two_rounds, one_round] = bench.cycles();
    assert!(two_rounds <= 34 * 1024 && one_round <= 66 * 1024, "with its padding and commands");
}
