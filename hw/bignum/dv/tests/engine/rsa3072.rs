//! RSA-3072. Besides what each test asserts, the bench compares every word with the model's.

use cairn_bignum_dv::{Bench, Job, Operation};
use num_bigint_dig::{BigUint, RandBigInt};
use rand::Rng;
use rand::rngs::StdRng;

use crate::curve::{all_ones, power_of_two, prime};

fn job(modulus: &BigUint, signature: &BigUint) -> Job {
    Job {
        operation: Operation::Rsa,
        key: modulus.clone(),
        signature: signature.clone(),
        digest: [0x5a; 32],
    }
}

/// The engine needs no more of a modulus than that it is odd and long enough.
pub fn random_job(rng: &mut StdRng) -> Job {
    let modulus = rng.gen_biguint(3072) | (power_of_two(3071) + 1u8);
    job(&modulus, &rng.gen_biguint_below(&modulus))
}

pub fn power(job: &Job, exponent: u32) -> BigUint {
    job.signature.modpow(&exponent.into(), &job.key)
}

#[track_caller]
fn assert_recovers_power(bench: &mut Bench, job: &Job) {
    assert_eq!(bench.run(job), Some(power(job, 65537)), "{job:x?}");
}

#[test]
fn random_operands() {
    let mut bench = Bench::new(11);
    for _ in 0..8 {
        let job = random_job(&mut bench.rng);
        assert_recovers_power(&mut bench, &job);
    }
}

#[test]
fn operands_made_of_long_runs_of_ones_and_zeros() {
    let mut bench = Bench::new(12);
    for _ in 0..6 {
        let mut runs = || {
            (0..6)
                .fold(BigUint::default(), |sum, _| sum ^ all_ones(64 * bench.rng.gen_range(0..=48)))
        };
        let modulus = runs() | (power_of_two(3071) + 1u8);
        let job = job(&modulus, &(runs() % &modulus));
        assert_recovers_power(&mut bench, &job);
    }
}

#[test]
fn smallest_and_largest_moduli_and_signatures() {
    let mut bench = Bench::new(13);
    for modulus in [power_of_two(3071) + 1u8, all_ones(3072)] {
        for signature in [0u8.into(), 1u8.into(), &modulus - 2u8, &modulus - 1u8] {
            assert_recovers_power(&mut bench, &job(&modulus, &signature));
        }
    }
}

#[test]
fn operands_whose_residues_are_zero() {
    let mut bench = Bench::new(14);
    let modulus = prime() * all_ones(3072 - 256);
    assert_recovers_power(&mut bench, &job(&modulus, &(prime() * 3u8)));
}

#[test]
fn signature_of_n_or_more_fails() {
    let mut bench = Bench::new(15);
    let modulus = random_job(&mut bench.rng).key;
    for signature in
        [modulus.clone(), &modulus + 1u8, &modulus + power_of_two(1536), all_ones(3072)]
    {
        assert_eq!(bench.run(&job(&modulus, &signature)), None);
    }
    assert_eq!(bench.run(&job(&all_ones(3072), &all_ones(3072))), None);
}

#[test]
fn even_modulus_fails() {
    let mut bench = Bench::new(16);
    for modulus in [random_job(&mut bench.rng).key - 1u8, power_of_two(3071), all_ones(3072) - 1u8]
    {
        assert_eq!(bench.run(&job(&modulus, &2u8.into())), None);
    }
}

#[test]
fn short_modulus_fails() {
    let mut bench = Bench::new(17);
    for bits in [0, 1, 2048, 3071] {
        assert_eq!(bench.run(&job(&all_ones(bits), &0u8.into())), None);
    }
}
