//! An ECDSA forgery for a ladder that takes only the top half of each scalar, as it does when the
//! top bit of its loop count flips.
//!
//! If the halves are (a, 0), the ladder gives aG, whatever the key. So r is the x of aG, and s must
//! make u1 = z/s start with a, and u2 = r/s start with zeros. The pairs (u1, u2) are a lattice in
//! the plane, and about one of its points lies in that box.

use cairn_forge::stored;
use num_bigint::{BigInt, Sign};
use p256::elliptic_curve::point::AffineCoordinates;
use p256::{ProjectivePoint, Scalar};

type Vector = [BigInt; 2];

const HALF_BITS: u64 = 128;

fn integer(big_endian: &[u8]) -> BigInt {
    BigInt::from_bytes_be(Sign::Plus, big_endian)
}

fn dot(u: &Vector, v: &Vector) -> BigInt {
    &u[0] * &v[0] + &u[1] * &v[1]
}

fn cross(u: &Vector, v: &Vector) -> BigInt {
    &u[0] * &v[1] - &u[1] * &v[0]
}

fn nearest_quotient(numerator: BigInt, denominator: BigInt) -> BigInt {
    let doubled: BigInt = 2 * numerator / denominator;
    &doubled - &doubled / 2
}

/// Lagrange's reduction.
fn reduced(mut long: Vector, mut short: Vector) -> [Vector; 2] {
    loop {
        let times = nearest_quotient(dot(&long, &short), dot(&short, &short));
        long = [0, 1].map(|axis| &long[axis] - &times * &short[axis]);
        if dot(&long, &long) >= dot(&short, &short) {
            return [long, short];
        }
        std::mem::swap(&mut long, &mut short);
    }
}

/// r and s, as a manifest holds them.
pub fn forge(digest: &[u8]) -> Vec<u32> {
    let order: BigInt = integer(&(-Scalar::ONE).to_bytes()) + 1;
    let inverse = |value: &BigInt| value.modinv(&order).expect("the order is prime");
    let (z, half) = (integer(digest), BigInt::from(1) << (HALF_BITS - 1));
    let attempt = |a: u64| {
        let r = integer(&(ProjectivePoint::GENERATOR * Scalar::from(a)).to_affine().x()) % &order;
        let [u, v] = reduced([1.into(), &r * inverse(&z) % &order], [0.into(), order.clone()]);
        let centre = [(BigInt::from(a) << HALF_BITS) + &half, half.clone()];
        let [i, j] =
            [cross(&centre, &v), cross(&u, &centre)].map(|n| nearest_quotient(n, cross(&u, &v)));
        let [u1, u2] = [0, 1].map(|axis| &i * &u[axis] + &j * &v[axis]);
        let fits = u1.clone() >> HALF_BITS == a.into()
            && u2.sign() == Sign::Plus
            && u2.bits() <= HALF_BITS;
        fits.then(|| [r, &z * inverse(&u1) % &order])
    };
    let signature = (1..).find_map(attempt).expect("about every other attempt succeeds");
    let bytes = signature.map(|value| {
        let bytes = value.to_bytes_be().1;
        [vec![0; 32 - bytes.len()], bytes].concat()
    });
    stored(&bytes.concat(), 32)
}
