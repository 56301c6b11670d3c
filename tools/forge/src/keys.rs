//! Keys made from fixed seeds on first use, and so the same in every run.

use std::convert::Infallible;
use std::sync::{LazyLock, OnceLock};

use p256::ecdsa::signature::hazmat::PrehashSigner;
use rand::rngs::StdRng;
use rand::{RngCore, SeedableRng};
use rom_sys::bindings::*;
use rsa::rand_core::{TryCryptoRng, TryRng};
use rsa::traits::PublicKeyParts;
use sha2::{Digest, Sha256};

use crate::{ParameterSet, QuickKey, QuickSlh};

/// Whose key. Devices trust the owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Owner,
    Attacker,
    /// Signs a second stage, which then trusts the owner's keys in the device's place.
    Creator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Classical {
    Ecdsa(Holder),
    /// There is only one: they are slow to make.
    Rsa,
}

static ECDSA: LazyLock<[p256::ecdsa::SigningKey; 3]> = LazyLock::new(|| {
    [1, 2, 3]
        .map(|seed| p256::ecdsa::SigningKey::from_slice(&[seed; 32]).expect("a scalar below n"))
});

pub static RSA: LazyLock<rsa::PrivateKey> = LazyLock::new(|| {
    rsa::PrivateKey::new(&mut Seeded(StdRng::seed_from_u64(1)), 3072).expect("an RSA key")
});

pub fn slh(holder: Holder) -> &'static QuickSlh {
    static KEYS: [OnceLock<QuickSlh>; 3] = [const { OnceLock::new() }; _];
    KEYS[holder as usize].get_or_init(|| QuickSlh::new([holder as u8 + 1; 16]))
}

pub fn slh_of(set: ParameterSet, holder: Holder) -> &'static QuickKey {
    static KEYS: [[OnceLock<QuickKey>; 3]; ParameterSet::ALL.len()] =
        [const { [const { OnceLock::new() }; _] }; _];
    if set == ParameterSet::SHA2_128S {
        return &slh(holder).0;
    }
    KEYS[row_of(set)][holder as usize].get_or_init(|| QuickKey::new(set, [holder as u8 + 1; 32]))
}

/// The ROM's table is in the same order.
pub(crate) fn row_of(set: ParameterSet) -> usize {
    ParameterSet::ALL.iter().position(|&known| known == set).expect("every set is listed")
}

/// Big-endian integers of `size` bytes, as little-endian words.
pub fn stored(integers: &[u8], size: usize) -> Vec<u32> {
    let reversed: Vec<u8> = integers.chunks(size).flat_map(|x| x.iter().rev()).copied().collect();
    words(&reversed)
}

pub fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

impl Classical {
    pub fn manifest_major(self) -> u32 {
        if self == Self::Rsa { kManifestMajorRsa } else { kManifestMajorEcdsa }
    }

    /// As a manifest holds it.
    pub fn public_key(self) -> Vec<u32> {
        match self {
            Self::Ecdsa(holder) => {
                let point = ECDSA[holder as usize].verifying_key().to_sec1_point(false);
                stored(&point.as_bytes()[1..], 32)
            }
            Self::Rsa => words(&RSA.to_public_key().n().to_le_bytes()[..384]),
        }
    }

    /// As an OTP slot holds it.
    pub fn slot_words(self) -> [u32; 16] {
        let key = self.public_key();
        let slot = if self == Self::Rsa { rsa_slot_words(&key) } else { key };
        slot.try_into().expect("16 words")
    }

    /// As a manifest holds it.
    pub fn sign(self, message: &[u8]) -> Vec<u32> {
        let digest = Sha256::digest(message);
        match self {
            Self::Ecdsa(holder) => {
                let signature: p256::ecdsa::Signature =
                    ECDSA[holder as usize].sign_prehash(&digest).expect("a signature");
                stored(&signature.to_bytes(), 32)
            }
            Self::Rsa => {
                stored(&RSA.pkcs1v15_sign_prehash::<Sha256>(&digest).expect("a signature"), 384)
            }
        }
    }
}

pub fn rsa_slot_words(modulus: &[u32]) -> Vec<u32> {
    let hash = words(&Sha256::digest(bytemuck::cast_slice(modulus)));
    [&modulus[..1], &words(b"Cairn RSA-3072 key by SHA256"), &hash].concat()
}

/// `rsa` takes a later version of the generator's traits than `rand` implements.
struct Seeded(StdRng);

impl TryCryptoRng for Seeded {}

impl TryRng for Seeded {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0.next_u32())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.fill_bytes(bytes);
        Ok(())
    }
}
