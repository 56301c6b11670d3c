//! SLH-DSA signing that does not trust the computer it runs on.

use cairn_base::Result;
pub use cairn_schemes::MAX_SIGNATURE_BYTES;
use cairn_schemes::{Signing, slh};
use slh_dsa::{Message, SigningKey};

use crate::Compute;

/// A message is held in memory.
pub const MAX_MESSAGE_BYTES: u64 = 1 << 30;

/// The default is hedged, and computed twice.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SignOptions {
    pub deterministic: bool,
    pub no_recompute: bool,
    pub compute: Compute,
}

impl SignOptions {
    pub(crate) fn run(
        self,
        sign: impl FnOnce(Signing) -> Result<Vec<u8>> + Send,
    ) -> Result<Vec<u8>> {
        let (deterministic, recompute) = (self.deterministic, !self.no_recompute);
        self.compute
            .run(|&resources| sign(Signing { deterministic, recompute, cache: None, resources }))
    }
}

/// Signs, and verifies the result. The caller must count the signatures of a key that has a cap;
/// [`crate::Signer`] does.
pub fn sign(key: &SigningKey, message: &Message, options: SignOptions) -> Result<Vec<u8>> {
    options.run(|signing| slh::sign(key, message, signing))
}
