//! Signing (sections 9.2 and 10.2), and the checks that keep a faulty signature from being released.

use getrandom::SysRng;
use zeroize::Zeroizing;

use super::builder::{Builder, Plan};
use super::signing_key::random_node;
use super::work::Work;
use crate::message_hash::{h_msg, prf_msg};
use crate::{Error, Message, Resources, Signed, SigningKey, TopTree, check_length};

/// Where opt_rand comes from (section 9.2).
#[derive(Clone, Copy, Debug, Default)]
pub enum Randomness<'a> {
    /// The hedged variant, from the operating system: the standard's default.
    #[default]
    Fresh,
    /// One message always has the same signature.
    Deterministic,
    /// The hedged variant, with the caller's n bytes of addrnd.
    Given(&'a [u8]),
}

/// How to sign. The default is hedged and recomputed, with no cache.
#[derive(Clone, Copy)]
pub struct SignOptions<'a> {
    /// The only option that changes the signature.
    pub randomness: Randomness<'a>,
    /// Computes twice what each one-time key signs, which nearly doubles the time.
    ///
    /// One wrong hash in a lower tree makes a one-time key sign a second root, which lets others
    /// forge. Such a signature still verifies, so only computing it again shows the fault.
    pub recompute: bool,
    /// Saves building the top tree.
    pub cache: Option<&'a TopTree>,
    /// Where the work runs.
    pub resources: Resources<'a>,
}

impl Default for SignOptions<'_> {
    fn default() -> Self {
        let (randomness, resources) = Default::default();
        Self { randomness, recompute: true, cache: None, resources }
    }
}

impl SigningKey {
    /// Algorithm 19, slh_sign_internal, or 22 or 23, as the message chooses. Whatever the options,
    /// the signature is verified before it is returned.
    pub fn sign(&self, message: &Message, options: &SignOptions) -> Result<Vec<u8>, Error> {
        let (set, key) = (self.set(), self.verifying_key());
        let top_row = options.cache.map(|cache| cache.row_for(key)).transpose()?;
        let (randomizer, digest) = self.digest(message, options.randomness)?;
        let plan = Plan::new(set, &digest);
        let again = if options.recompute { plan.hashes_to_recompute() } else { 0 };
        let work = Work::start(&options.resources, plan.hashes_to_sign(top_row.is_some()) + again)?;
        let builder = || Builder::new(set, &self.sk_seed, key.seed(), &work);

        let draft = builder().sign(&plan, top_row)?;
        if draft.root != key.root() {
            return Err(Error::DamagedKey);
        }
        let mut signature = Zeroizing::new([&randomizer[..], &draft.bytes].concat());
        if (Signed { key, message, signature: &signature }).verify(work.kernel()).is_err() {
            let damaged = top_row.is_some_and(|row| !builder().leads_to(row));
            return Err(if damaged { Error::DamagedKey } else { Error::Fault });
        }
        // Only the digest is shared with the first computation, and verification has checked it.
        if options.recompute
            && builder().signed_nodes(&Plan::new(set, &digest))? != draft.signed_nodes
        {
            return Err(Error::Fault);
        }
        Ok(std::mem::take(&mut signature))
    }

    /// [`Self::sign`] with the default options.
    pub fn sign_hedged(&self, message: &Message) -> Result<Vec<u8>, Error> {
        self.sign(message, &SignOptions::default())
    }

    /// The deterministic variant, computed once and not checked: for tests and test vectors.
    pub fn sign_deterministic(&self, message: &Message) -> Vec<u8> {
        self.sign_unchecked(message, Randomness::Deterministic)
            .expect("nothing can fail with the default resources")
    }

    /// The same for the hedged variant, with the caller's n bytes of addrnd.
    pub fn sign_with_randomness(&self, message: &Message, addrnd: &[u8]) -> Result<Vec<u8>, Error> {
        self.sign_unchecked(message, Randomness::Given(addrnd))
    }

    fn sign_unchecked(&self, message: &Message, randomness: Randomness) -> Result<Vec<u8>, Error> {
        let (randomizer, digest) = self.digest(message, randomness)?;
        let work = Work::start(&Resources::default(), 0)?;
        let builder = Builder::new(self.set(), &self.sk_seed, self.verifying_key().seed(), &work);
        Ok([&randomizer[..], &builder.sign(&Plan::new(self.set(), &digest), None)?.bytes].concat())
    }

    /// R and the digest: lines 2 to 5 of algorithm 19.
    fn digest(
        &self,
        message: &Message,
        randomness: Randomness,
    ) -> Result<(Vec<u8>, Vec<u8>), Error> {
        let (set, key) = (self.set(), self.verifying_key());
        let opt_rand = match randomness {
            Randomness::Fresh => &random_node(set, &mut SysRng)?,
            Randomness::Deterministic => key.seed(),
            Randomness::Given(addrnd) => addrnd,
        };
        check_length("additional randomness", opt_rand, set.node_bytes())?;
        let randomizer = prf_msg(set, &self.sk_prf, opt_rand, message);
        let digest = h_msg(set, &randomizer, key.as_bytes(), message);
        Ok((randomizer, digest))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::hash::Hasher;
    use crate::lanes::append_nodes;
    use crate::threaded::subtree;
    use crate::{Accelerator, Kernel, ParameterSet, Recovery, Subtrees, TreeKind};

    /// Computes on the CPU, and gets one node of the bottom XMSS tree wrong, once.
    struct Glitch(AtomicBool);

    impl Accelerator for Glitch {
        fn supports(&self, _: ParameterSet) -> bool {
            true
        }

        fn subtree_roots(&self, batch: &Subtrees) -> Result<Vec<u8>, String> {
            let hasher = Hasher::new(batch.set, batch.pk_seed, Kernel::default());
            let mut bytes = Vec::new();
            append_nodes(&mut bytes, &subtree::roots_on_this_thread(&hasher, batch), 16);
            bytes[0] ^=
                u8::from(batch.kind == TreeKind::Xmss && self.0.swap(false, Ordering::Relaxed));
            Ok(bytes)
        }

        fn recover_roots(&self, _: ParameterSet, _: &[Recovery]) -> Result<Vec<u8>, String> {
            unreachable!()
        }
    }

    #[test]
    fn a_glitch_in_a_lower_tree_still_verifies_and_only_recomputing_withholds_it() {
        let key =
            SigningKey::from_seeds(ParameterSet::SHA2_128F, &[1; 16], &[2; 16], &[3; 16]).unwrap();
        let message = Message::internal(b"m");
        let sign = |recompute| {
            let glitch = Glitch(true.into());
            let resources = Resources { accelerator: Some(&glitch), ..Default::default() };
            key.sign(
                &message,
                &SignOptions {
                    randomness: Randomness::Deterministic,
                    recompute,
                    cache: None,
                    resources,
                },
            )
        };
        let faulty = sign(false).unwrap();
        assert!(faulty != key.sign_deterministic(&message));
        assert_eq!(key.verifying_key().verify(&message, &faulty), Ok(()));
        assert_eq!(sign(true), Err(Error::Fault));
    }
}
