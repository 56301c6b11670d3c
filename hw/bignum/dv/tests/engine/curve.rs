//! Builds ECDSA cases backwards, from the values that they must meet.

use cairn_bignum_dv::{Job, Operation};
use num_bigint_dig::BigUint;
use p256::elliptic_curve::ops::Reduce;
use p256::elliptic_curve::point::{AffineCoordinates, DecompressPoint};
use p256::{AffinePoint, ProjectivePoint, Scalar, U256};
use rand::Rng;
use rand::rngs::StdRng;

pub const G: ProjectivePoint = ProjectivePoint::GENERATOR;

pub fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}

pub fn all_ones(bits: usize) -> BigUint {
    power_of_two(bits) - 1u8
}

pub fn prime() -> BigUint {
    all_ones(256) - power_of_two(224) + power_of_two(192) + power_of_two(96)
}

pub fn order() -> BigUint {
    integer(-Scalar::ONE) + 1u8
}

pub fn integer(scalar: Scalar) -> BigUint {
    BigUint::from_bytes_be(&scalar.to_bytes())
}

pub fn big_endian(value: &BigUint) -> [u8; 32] {
    let bytes = value.to_bytes_le();
    std::array::from_fn(|i| bytes.get(31 - i).copied().unwrap_or(0))
}

pub fn scalar(value: &BigUint) -> Scalar {
    Scalar::reduce(&U256::from_be_slice(&big_endian(value)))
}

pub fn random_scalar(rng: &mut StdRng) -> Scalar {
    Scalar::reduce(&U256::from_be_slice(&rng.r#gen::<[u8; 32]>()))
}

pub fn coordinates(point: ProjectivePoint) -> (BigUint, BigUint) {
    let point = point.to_affine();
    (BigUint::from_bytes_be(&point.x()), BigUint::from_bytes_be(&point.y()))
}

/// The first point on the curve whose x is `x` or more.
pub fn point_from(x: BigUint) -> ProjectivePoint {
    let lift = |x: BigUint| AffinePoint::decompress(&big_endian(&x).into(), 0.into()).into_option();
    (0u32..).find_map(|step| lift(&x + step)).unwrap().into()
}

/// Operands as plain integers, so that a test can put them out of range.
#[derive(Clone, Debug)]
pub struct Case {
    pub x: BigUint,
    pub y: BigUint,
    pub r: BigUint,
    pub s: BigUint,
    pub digest: BigUint,
}

impl Case {
    pub fn new(key: ProjectivePoint, r: Scalar, s: Scalar, digest: BigUint) -> Self {
        let (x, y) = coordinates(key);
        Self { x, y, r: integer(r), s: integer(s), digest }
    }

    /// A valid signature whose verification computes `u1 G + u2 key`.
    pub fn with_scalars(key: ProjectivePoint, u1: Scalar, u2: Scalar) -> Self {
        let r = scalar(&coordinates(G * u1 + key * u2).0);
        let s = r * u2.invert().unwrap();
        Self::new(key, r, s, integer(u1 * s))
    }

    /// A valid signature under `key`.
    pub fn with_key(key: ProjectivePoint, rng: &mut StdRng) -> Self {
        Self::with_scalars(key, random_scalar(rng), random_scalar(rng))
    }

    /// A valid signature whose verification recovers `point`.
    pub fn with_point(point: ProjectivePoint, s: Scalar, digest: BigUint) -> Self {
        let r = scalar(&coordinates(point).0);
        Self::new((point * s - G * scalar(&digest)) * r.invert().unwrap(), r, s, digest)
    }

    pub fn random(rng: &mut StdRng) -> Self {
        Self::with_key(G * random_scalar(rng), rng)
    }

    pub fn job(&self) -> Job {
        assert!(
            [&self.x, &self.y, &self.r, &self.s, &self.digest]
                .iter()
                .all(|value| value.bits() <= 256)
        );
        Job {
            operation: Operation::Ecdsa,
            key: &self.x + (&self.y << 256),
            signature: &self.r + (&self.s << 256),
            digest: big_endian(&self.digest),
        }
    }
}
