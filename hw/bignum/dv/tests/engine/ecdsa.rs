//! ECDSA P-256. Besides what each test asserts, the bench compares every word with the model's.

use std::path::Path;

use cairn_bignum_dv::Bench;
use num_bigint_dig::BigUint;
use p256::ecdsa::signature::hazmat::PrehashSigner;
use p256::ecdsa::{Signature, SigningKey};
use p256::{ProjectivePoint, Scalar};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use crate::curve::{
    Case, G, all_ones, coordinates, integer, order, point_from, power_of_two, prime, random_scalar,
    scalar,
};

fn rng() -> StdRng {
    StdRng::seed_from_u64(256)
}

#[track_caller]
fn assert_recovers_r(case: &Case) {
    assert_eq!(Bench::new(1).run(&case.job()).as_ref(), Some(&case.r), "{case:x?}");
}

#[track_caller]
fn assert_fails(case: &Case) {
    assert_eq!(Bench::new(2).run(&case.job()), None, "{case:x?}");
}

/// A point whose y is so small that y + p fits in 256 bits.
fn point_with_small_y() -> ProjectivePoint {
    let point = point_from(
        BigUint::parse_bytes(
            b"d7325d7646cd60d80a92738ceb345f844cffaf35841022cab176f692de8de1d7",
            16,
        )
        .unwrap(),
    );
    [point, -point].into_iter().find(|point| coordinates(*point).1 == BigUint::from(5u8)).unwrap()
}

#[test]
fn random_signatures_recover_r_and_altered_ones_do_not() {
    let mut bench = Bench::new(3);
    for _ in 0..cairn_sweep::either(3, 12) {
        let key = SigningKey::from_bytes(&random_scalar(&mut bench.rng).to_bytes()).unwrap();
        let digest: [u8; 32] = bench.rng.r#gen();
        let signature: Signature = key.sign_prehash(&digest).unwrap();
        let point = key.verifying_key().as_affine().into();
        let mut case =
            Case::new(point, *signature.r(), *signature.s(), BigUint::from_bytes_be(&digest));
        assert_eq!(bench.run(&case.job()).as_ref(), Some(&case.r));

        let operands = [&mut case.x, &mut case.y, &mut case.r, &mut case.s, &mut case.digest];
        *operands[bench.rng.gen_range(0..5)] ^= power_of_two(bench.rng.gen_range(0..256));
        assert_ne!(bench.run(&case.job()), Some(case.r));
    }
}

#[test]
fn nist_cavp_vectors() {
    let Some(shared) = std::env::var_os("CAIRN_SHARED") else {
        return println!("SKIPPED: NIST's ECDSA vectors need CAIRN_SHARED");
    };
    let text =
        std::fs::read_to_string(Path::new(&shared).join("vectors/ecdsa-p256-sha256-sigver.rsp"))
            .unwrap();
    let values: Vec<&str> =
        text.lines().filter_map(|line| Some(line.split_once(" = ")?.1)).collect();
    let vectors = values.as_chunks().0;
    assert_eq!(vectors.len(), 15);
    let mut bench = Bench::new(4);
    for [message, x, y, r, s, verdict] in vectors {
        let [x, y, r, s] =
            [x, y, r, s].map(|digits| BigUint::parse_bytes(digits.as_bytes(), 16).unwrap());
        let digest = BigUint::from_bytes_be(&Sha256::digest(hex::decode(message).unwrap()));
        let case = Case { x, y, r, s, digest };
        assert_eq!(bench.run(&case.job()) == Some(case.r), verdict.starts_with('P'), "{message}");
    }
}

#[test]
fn r_or_s_out_of_range_fails() {
    let valid = Case::random(&mut rng());
    let edges = [0u8.into(), order(), order() + 1u8, all_ones(256)];
    for r in &edges {
        assert_fails(&Case { r: r.clone(), ..valid.clone() });
        assert_fails(&Case { s: r.clone(), ..valid.clone() });
        for s in &edges {
            assert_fails(&Case { r: r.clone(), s: s.clone(), ..valid.clone() });
        }
    }
}

#[test]
fn all_zero_and_all_one_operands_fail() {
    let valid = Case::random(&mut rng());
    for fill in [0u8.into(), all_ones(256)] {
        let key_filled = Case { x: fill.clone(), y: fill.clone(), ..valid.clone() };
        assert_fails(&key_filled);
        assert_fails(&Case { r: fill.clone(), s: fill.clone(), digest: fill, ..key_filled });
    }
}

#[test]
fn short_r_and_s_verify_but_not_with_n_added() {
    let valid =
        Case::with_point(point_from(1u8.into()), Scalar::ONE, integer(random_scalar(&mut rng())));
    assert!(valid.r.bits() <= 8);
    assert_recovers_r(&valid);
    assert_fails(&Case { r: &valid.r + order(), ..valid.clone() });
    assert_fails(&Case { s: &valid.s + order(), ..valid });
}

#[test]
fn key_with_zero_x_verifies_but_not_with_p_added() {
    let valid = Case::with_key(point_from(0u8.into()), &mut rng());
    assert_eq!(valid.x.bits(), 0);
    assert_recovers_r(&valid);
    assert_fails(&Case { x: prime(), ..valid });
}

#[test]
fn key_with_short_y_verifies_but_not_with_p_added() {
    let valid = Case::with_key(point_with_small_y(), &mut rng());
    assert_recovers_r(&valid);
    assert_fails(&Case { y: &valid.y + prime(), ..valid });
}

#[test]
fn key_coordinates_just_below_p() {
    assert_recovers_r(&Case::with_key(point_from(prime() - 16u8), &mut rng()));
    assert_recovers_r(&Case::with_key(-point_with_small_y(), &mut rng()));
}

#[test]
fn key_off_the_curve_fails() {
    let valid = Case::random(&mut rng());
    assert_fails(&Case { x: &valid.x + 1u8, ..valid.clone() });
    assert_fails(&Case { y: &valid.y + 1u8, ..valid });
}

#[test]
fn recovered_x_of_n_or_more_is_reduced() {
    for x in [order() + 1u8, prime() - 16u8] {
        let point = point_from(x);
        let case = Case::with_point(point, random_scalar(&mut rng()), 7u8.into());
        assert_eq!(&case.r + order(), coordinates(point).0);
        assert_recovers_r(&case);
    }
}

#[test]
fn r_just_below_n() {
    let case = Case::with_point(point_from(order() - 8u8), random_scalar(&mut rng()), 7u8.into());
    assert!(case.r >= order() - 8u8);
    assert_recovers_r(&case);
}

#[test]
fn key_is_the_base_point() {
    assert_recovers_r(&Case::with_key(G, &mut rng()));
    let u = random_scalar(&mut rng());
    assert_recovers_r(&Case::with_scalars(G, u, u));
}

#[test]
fn key_is_the_opposite_of_the_base_point() {
    assert_recovers_r(&Case::with_key(-G, &mut rng()));
}

#[test]
fn equal_and_opposite_points_meet_in_the_table() {
    for multiple in [Scalar::from(3u32), Scalar::from(2u32).invert().unwrap()] {
        assert_recovers_r(&Case::with_key(G * multiple, &mut rng()));
        assert_recovers_r(&Case::with_key(-G * multiple, &mut rng()));
    }
}

/// At the digits `shift` bits from the bottom, the running point is `sign` times the table entry.
/// The `zeros` bits that follow are 0 in both scalars.
fn meeting_in_the_ladder(sign: Scalar, shift: usize, zeros: usize) -> Case {
    let rng = &mut rng();
    let [u1, u2] = [(); 2].map(|()| {
        // Odd digits, so that the table entry involves both G and the key.
        let u = integer(random_scalar(rng)) | power_of_two(shift);
        scalar(&((&u >> shift << shift) + (u & all_ones(shift - zeros))))
    });
    let running_less_entry = |u: Scalar| {
        let taken = integer(u) >> shift;
        let digit = scalar(&(&taken % 4u8));
        scalar(&taken) - digit - sign * digit
    };
    let private_key = -running_less_entry(u1) * running_less_entry(u2).invert().unwrap();
    Case::with_scalars(G * private_key, u1, u2)
}

#[test]
fn equal_points_meet_midway() {
    assert_recovers_r(&meeting_in_the_ladder(Scalar::ONE, 128, 0));
}

#[test]
fn opposite_points_meet_midway_and_pass_through_infinity() {
    assert_recovers_r(&meeting_in_the_ladder(-Scalar::ONE, 128, 0));
}

#[test]
fn equal_points_meet_in_the_last_addition() {
    assert_recovers_r(&meeting_in_the_ladder(Scalar::ONE, 0, 0));
}

#[test]
fn infinity_is_doubled_in_the_last_step() {
    assert_recovers_r(&meeting_in_the_ladder(-Scalar::ONE, 2, 0));
}

#[test]
fn infinity_is_doubled_and_added_to_itself_for_many_steps_midway() {
    assert_recovers_r(&meeting_in_the_ladder(-Scalar::ONE, 128, 64));
}

#[test]
fn leading_zero_digits() {
    let rng = &mut rng();
    let key = G * random_scalar(rng);
    for zeros in [[2, 2], [3, 128], [128, 3], [253, 254]] {
        let [u1, u2] = zeros.map(|zeros| {
            scalar(&(integer(random_scalar(rng)) >> zeros | power_of_two(255 - zeros)))
        });
        assert_recovers_r(&Case::with_scalars(key, u1, u2));
    }
}

#[test]
fn infinity_as_the_result_fails() {
    let rng = &mut rng();
    let (r, s) = (random_scalar(rng), random_scalar(rng));
    for private_key in [Scalar::ONE, -Scalar::ONE, random_scalar(rng)] {
        assert_fails(&Case::new(G * private_key, r, s, integer(-private_key * r)));
    }
}

#[test]
fn digest_of_zero_makes_u1_zero() {
    let rng = &mut rng();
    assert_recovers_r(&Case::with_point(G * random_scalar(rng), random_scalar(rng), 0u8.into()));
}

#[test]
fn digest_of_n_or_more_is_reduced() {
    let rng = &mut rng();
    for digest in [order(), order() + 1u8, all_ones(256)] {
        assert_recovers_r(&Case::with_point(G * random_scalar(rng), random_scalar(rng), digest));
    }
}

#[test]
fn smallest_and_largest_scalars() {
    let key = G * random_scalar(&mut rng());
    for u in [Scalar::ONE, -Scalar::ONE] {
        assert_recovers_r(&Case::with_scalars(key, u, u));
    }
}

#[test]
fn high_s_and_low_s_both_verify() {
    let rng = &mut rng();
    let valid = Case::random(rng);
    assert_recovers_r(&valid);
    assert_recovers_r(&Case { s: order() - &valid.s, ..valid });
    assert_recovers_r(&Case::with_point(G * random_scalar(rng), -Scalar::ONE, 7u8.into()));
}
