//! SLH-DSA signing that does not trust the computer it runs on.

use slh_dsa::{Message, SigningKey};
use zeroize::Zeroizing;

use crate::error::bail;
use crate::{Error, Result};

/// A message is held in memory.
pub const MAX_MESSAGE_BYTES: u64 = 1 << 30;
/// Far above any set's size: a file below it is judged, not refused unread.
pub const MAX_SIGNATURE_BYTES: u64 = 1 << 20;

/// More than a worker uses while it holds the secret seed.
const SIGNING_STACK_BYTES: usize = 256 << 10;

/// The default is hedged, and computed twice.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SignOptions {
    pub deterministic: bool,
    pub no_recompute: bool,
}

/// Signs on the caller's rayon pool, and verifies the result.
///
/// One wrong hash in a lower tree makes a one-time key sign a second root, which lets others forge.
/// Such a signature can still verify, so the only check is to compute it again.
pub fn sign(key: &SigningKey, message: &Message, options: SignOptions) -> Result<Vec<u8>> {
    let mut randomness = Zeroizing::new(vec![0; key.set().node_bytes()]);
    if !options.deterministic {
        getrandom::fill(&mut randomness).map_err(Error::new)?;
    }
    let compute = || match options.deterministic {
        true => Ok(key.sign_deterministic(message)),
        false => key.sign_with_randomness(message, &randomness),
    };
    let signature =
        if options.no_recompute { compute().map_err(Error::from) } else { twice(compute) };
    rayon::broadcast(|_| zeroize::zeroize_stack::<SIGNING_STACK_BYTES>());
    let signature = signature?;
    if key.verifying_key().verify(message, &signature).is_err() {
        bail!("the SLH-DSA key is damaged: its signature does not verify under its own public key");
    }
    Ok(signature)
}

fn twice(
    mut compute: impl FnMut() -> std::result::Result<Vec<u8>, slh_dsa::Error>,
) -> Result<Vec<u8>> {
    let first = compute()?;
    if first != compute()? {
        bail!(
            "two computations of one signature differ, so this computer makes errors\nSign on another."
        );
    }
    Ok(first)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_signature_that_cannot_be_repeated_is_withheld() {
        let mut results = [vec![1], vec![2]].into_iter();
        assert!(super::twice(|| Ok(results.next().unwrap())).is_err());
        assert_eq!(super::twice(|| Ok(vec![1])), Ok(vec![1]));
    }
}
