//! RustCrypto's traits for a private key.

use getrandom::SysRng;
use signature::rand_core::TryCryptoRng;
use signature::{Keypair, RandomizedSigner, Signer};

use super::signing_key::random_node;
use crate::{Message, Randomness, SignOptions, Signature, SigningKey, VerifyingKey};

impl Keypair for SigningKey {
    type VerifyingKey = VerifyingKey;

    fn verifying_key(&self) -> VerifyingKey {
        SigningKey::verifying_key(self).clone()
    }
}

impl RandomizedSigner<Signature> for SigningKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> signature::Result<Signature> {
        let addrnd = random_node(self.set(), rng)?;
        let options = SignOptions { randomness: Randomness::Given(&addrnd), ..Default::default() };
        Ok(Signature(self.sign(&Message::pure(message, b"")?, &options)?))
    }
}

impl Signer<Signature> for SigningKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        self.try_sign_with_rng(&mut SysRng, message)
    }
}
