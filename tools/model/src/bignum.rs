//! The bignum engine (`hw/bignum/bignum.rdl`). Commands complete at once.

use std::cell::{Cell, RefCell};
use std::mem::offset_of;

use p256::elliptic_curve::bigint::modular::{FixedMontyForm, FixedMontyParams};
use p256::elliptic_curve::bigint::{Odd, U64, U3072};
use p256::elliptic_curve::ops::Reduce;
use p256::elliptic_curve::point::AffineCoordinates;
use p256::elliptic_curve::{Group, PrimeField};
use p256::{AffinePoint, FieldBytes, ProjectivePoint, Scalar};
use rom_sys::bindings::{self, BIGNUM__COMMAND__OPERATION_bm, bignum__KEY_t, bignum_t};

const RSA_EXPONENT: U64 = U64::from_u32(65537);
const P256_BYTES: usize = 32;
const WINDOW_BYTES: usize = size_of::<bignum__KEY_t>();

/// A little-endian integer as long as the KEY, SIGNATURE and RESULT windows.
type Window = [u8; WINDOW_BYTES];

/// The engine's registers.
#[derive(Clone, PartialEq)]
pub struct Bignum {
    digest: [u8; 32],
    key: Window,
    signature: Window,
    result: Option<Window>,
}

const REMEMBERED_COMMANDS: usize = 4;

thread_local! {
    /// The last few operations, each with the registers that it left, latest first. A fault campaign
    /// runs the same one millions of times, and it costs as much as the rest of a boot.
    static RECENT: RefCell<Vec<(u32, Bignum)>> = const { RefCell::new(Vec::new()) };
    /// Most other operations of a campaign differ from the last only in their digest.
    static LAST_KEY_TERM: Cell<Option<(KeyAndSignature, Option<KeyTerm>)>> = const { Cell::new(None) };
}

/// x, y, r and s.
type KeyAndSignature = [FieldBytes; 4];

/// 1/s, and the key times r/s.
type KeyTerm = (Scalar, ProjectivePoint);

fn key_term([x, y, r, s]: &KeyAndSignature) -> Option<KeyTerm> {
    let key = AffinePoint::from_coordinates(x, y).into_option()?;
    let [r, s] = [r, s].map(|&bytes| Scalar::from_repr(bytes).into_option());
    let (r, s_inverse) = (r.filter(|r| *r != Scalar::ZERO)?, s?.invert_vartime().into_option()?);
    Some((s_inverse, ProjectivePoint::from(key).mul_vartime(&(r * s_inverse))))
}

impl Default for Bignum {
    fn default() -> Self {
        Self { digest: [0; 32], key: [0; WINDOW_BYTES], signature: [0; WINDOW_BYTES], result: None }
    }
}

impl Bignum {
    /// Reads a register. `None` is a bus error.
    pub fn read(&self, offset: u32) -> Option<u32> {
        let word = |base: usize, bytes: &[u8]| {
            let word = bytes.as_chunks().0.get(word_index(offset, base)?)?;
            Some(u32::from_le_bytes(*word))
        };
        word(offset_of!(bignum_t, DIGEST), &self.digest)
            .or_else(|| word(offset_of!(bignum_t, KEY), &self.key))
            .or_else(|| word(offset_of!(bignum_t, SIGNATURE), &self.signature))
            .or_else(|| {
                word(offset_of!(bignum_t, RESULT), &self.result.unwrap_or_else(|| self.failure()))
            })
    }

    /// Writes a register, while the hash engine holds `digest`. `None` is a bus error.
    pub fn write(&mut self, offset: u32, value: u32, digest: &[u8; 32]) -> Option<()> {
        if offset as usize == offset_of!(bignum_t, COMMAND) {
            self.digest = *digest;
            self.result = self.recover(value & BIGNUM__COMMAND__OPERATION_bm);
            return Some(());
        }
        let operands = [
            (offset_of!(bignum_t, KEY), &mut self.key),
            (offset_of!(bignum_t, SIGNATURE), &mut self.signature),
        ];
        let word = operands
            .into_iter()
            .find_map(|(base, bytes)| bytes.as_chunks_mut().0.get_mut(word_index(offset, base)?))?;
        *word = value.to_le_bytes();
        self.result = None;
        Some(())
    }

    fn operands(&self) -> (&[u8; 32], &Window, &Window) {
        (&self.digest, &self.key, &self.signature)
    }

    fn recover(&self, operation: u32) -> Option<Window> {
        RECENT.with_borrow_mut(|recent| {
            let known = recent.iter().position(|(its_operation, earlier)| {
                *its_operation == operation && earlier.operands() == self.operands()
            });
            let result = match (known, operation) {
                (Some(index), _) => recent.remove(index).1.result,
                (None, bindings::kBignumEcdsaP256) => self.recover_ecdsa(),
                (None, bindings::kBignumRsa3072) => self.recover_rsa(),
                (None, _) => None,
            };
            recent.insert(0, (operation, Self { result, ..self.clone() }));
            recent.truncate(REMEMBERED_COMMANDS);
            result
        })
    }

    fn failure(&self) -> Window {
        std::array::from_fn(|i| if i < P256_BYTES { !self.signature[i] } else { 0 })
    }

    /// FIPS 186-5, section 6.4.2, without the comparison.
    fn recover_ecdsa(&self) -> Option<Window> {
        let inputs = [(&self.key, 0), (&self.key, 1), (&self.signature, 0), (&self.signature, 1)]
            .map(|(window, index)| p256_integer(window, index));
        let known = LAST_KEY_TERM.get().filter(|(last, _)| *last == inputs);
        let (_, term) = known.unwrap_or_else(|| (inputs, key_term(&inputs)));
        LAST_KEY_TERM.set(Some((inputs, term)));

        let (s_inverse, key_term) = term?;
        let reduce = <Scalar as Reduce<FieldBytes>>::reduce;
        let point = ProjectivePoint::mul_by_generator(&(reduce(&self.digest.into()) * s_inverse))
            + key_term;
        if point.is_identity().into() {
            return None;
        }
        let mut result = [0; WINDOW_BYTES];
        result[..P256_BYTES].copy_from_slice(&reduce(&point.to_affine().x()).to_bytes());
        result[..P256_BYTES].reverse();
        Some(result)
    }

    /// RSAVP1 (RFC 8017, section 5.2.2).
    fn recover_rsa(&self) -> Option<Window> {
        let modulus = Odd::new(U3072::from_le_slice(&self.key)).into_option()?;
        let signature = U3072::from_le_slice(&self.signature);
        if modulus.bit_width() != U3072::BITS || signature >= *modulus {
            return None;
        }
        let signature = FixedMontyForm::new(&signature, &FixedMontyParams::new_vartime(modulus));
        Some(signature.pow_vartime(&RSA_EXPONENT).retrieve().to_le_bytes().into())
    }
}

/// Counts whole words from `base` to `offset`.
fn word_index(offset: u32, base: usize) -> Option<usize> {
    (offset as usize).checked_sub(base).filter(|bytes| bytes % 4 == 0).map(|bytes| bytes / 4)
}

/// One of a window's 256-bit integers, big-endian.
fn p256_integer(window: &Window, index: usize) -> FieldBytes {
    window[index * P256_BYTES..][..P256_BYTES].iter().rev().copied().collect()
}
