//! Keys and firmware for the seeds, made on first use. They are the same in every run, so that a
//! corpus keeps its meaning.

use std::convert::Infallible;
use std::sync::LazyLock;

use cairn::slh_dsa::{ParameterSet, VerifyingKey};
use cairn::{PrivateKey, PublicKey};
use cases::Holder;
use rand::rngs::StdRng;
use rand::{RngCore, SeedableRng};
use rsa::rand_core::{TryCryptoRng, TryRng};

pub static ECDSA: LazyLock<PrivateKey> = LazyLock::new(|| {
    PrivateKey::EcdsaP256(p256::ecdsa::SigningKey::from_slice(&[7; 32]).expect("a scalar below n"))
});

pub static RSA: LazyLock<PrivateKey> = LazyLock::new(|| {
    let key = rsa::PrivateKey::new(&mut Seeded(StdRng::seed_from_u64(1)), 3072);
    PrivateKey::Rsa3072(key.expect("an RSA key").into())
});

/// The quick signer's key.
pub static SLH_DSA: LazyLock<PublicKey> = LazyLock::new(|| {
    let bytes = cases::slh(Holder::Owner).public_key();
    PublicKey::SlhDsa(VerifyingKey::from_bytes(ParameterSet::SHA2_128S, &bytes).expect("32 bytes"))
});

/// `addi` instructions, no two alike, so that a misplaced one shows.
pub fn code() -> Vec<u8> {
    (0..16u32).flat_map(|immediate| (immediate << 20 | 0x0000_8093).to_le_bytes()).collect()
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
