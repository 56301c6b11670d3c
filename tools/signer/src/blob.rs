//! SLH-DSA signing that does not trust the computer it runs on.

use std::path::Path;

use slh_dsa::{Message, Randomness, SigningKey};

use crate::{Compute, Result, counter, tree_cache};

/// A message is held in memory.
pub const MAX_MESSAGE_BYTES: u64 = 1 << 30;
/// Far above any set's size: a file below it is judged, not refused unread.
pub const MAX_SIGNATURE_BYTES: u64 = 1 << 20;

/// The default is hedged, and computed twice.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SignOptions {
    pub deterministic: bool,
    pub no_recompute: bool,
    pub compute: Compute,
}

/// Signs, and verifies the result. The caller must count the signatures of a key that has a cap;
/// [`crate::Signer`] does.
pub fn sign(key: &SigningKey, message: &Message, options: SignOptions) -> Result<Vec<u8>> {
    sign_stored(key, None, message, options)
}

/// With the counter and the cache that lie beside the key's file.
pub(crate) fn sign_stored(
    key: &SigningKey,
    file: Option<&Path>,
    message: &Message,
    options: SignOptions,
) -> Result<Vec<u8>> {
    options.compute.run(|resources| {
        let mut cache = None;
        if let Some(file) = file.filter(|_| !key.set().is_standard()) {
            counter::spend_one(file, key.verifying_key())?;
            cache = Some(tree_cache::load_or_build(file, key, resources)?);
        }
        let randomness =
            if options.deterministic { Randomness::Deterministic } else { Randomness::Fresh };
        let (recompute, cache, resources) = (!options.no_recompute, cache.as_ref(), *resources);
        Ok(key.sign(message, &slh_dsa::SignOptions { randomness, recompute, cache, resources })?)
    })
}
