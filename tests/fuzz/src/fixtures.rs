//! Keys and firmware for the seeds, made on first use. They are the same in every run, so that a
//! corpus keeps its meaning.

use std::sync::LazyLock;

use cairn::slh_dsa::{ParameterSet, VerifyingKey};
use cairn::{PrivateKey, PublicKey};
use cases::Holder;

pub static ECDSA: LazyLock<PrivateKey> = LazyLock::new(|| {
    PrivateKey::EcdsaP256(p256::ecdsa::SigningKey::from_slice(&[7; 32]).expect("a scalar below n"))
});

pub static RSA: LazyLock<PrivateKey> =
    LazyLock::new(|| PrivateKey::Rsa3072(cases::RSA.clone().into()));

/// The quick signer's key.
pub static SLH_DSA: LazyLock<PublicKey> = LazyLock::new(|| {
    let bytes = cases::slh(Holder::Owner).public_key();
    PublicKey::SlhDsa(VerifyingKey::from_bytes(ParameterSet::SHA2_128S, &bytes).expect("32 bytes"))
});

/// `addi` instructions, no two alike, so that a misplaced one shows.
pub fn code() -> Vec<u8> {
    (0..16u32).flat_map(|immediate| (immediate << 20 | 0x0000_8093).to_le_bytes()).collect()
}
