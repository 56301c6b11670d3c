//! SLH-DSA, in each of its parameter sets.

use std::any::Any;

use cairn_base::{ExposeSecret, Result, Secret, bail, secret};
use pkcs8::ObjectIdentifier;
use rom_sys::bindings::{self as rom, spx_params_t};
use slh_dsa::{HashFamily, Message, ParameterSet, PreHash, Randomness, Resources};
use slh_dsa::{SignOptions, SigningKey, TopTree, VerifyingKey};

use crate::{Domain, NewKey, Scheme, Signing, Subject};

/// NIST's arc for signature algorithms.
const SIG_ALGS: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.16.840.1.101.3.4.3");

/// The last number of each set's identifier, for SLH-DSA and for HashSLH-DSA. The key is the same
/// under either: the device, not the file, fixes its domain.
const ARCS: [(ParameterSet, [u32; 2]); 12] = [
    (ParameterSet::SHA2_128S, [20, 35]),
    (ParameterSet::SHA2_128F, [21, 36]),
    (ParameterSet::SHA2_192S, [22, 37]),
    (ParameterSet::SHA2_192F, [23, 38]),
    (ParameterSet::SHA2_256S, [24, 39]),
    (ParameterSet::SHA2_256F, [25, 40]),
    (ParameterSet::SHAKE_128S, [26, 41]),
    (ParameterSet::SHAKE_128F, [27, 42]),
    (ParameterSet::SHAKE_192S, [28, 43]),
    (ParameterSet::SHAKE_192F, [29, 44]),
    (ParameterSet::SHAKE_256S, [30, 45]),
    (ParameterSet::SHAKE_256F, [31, 46]),
];

pub(crate) fn schemes() -> Vec<&'static dyn Scheme> {
    ParameterSet::ALL.iter().map(|set| set as _).collect()
}

pub fn scheme(set: ParameterSet) -> &'static dyn Scheme {
    ParameterSet::ALL.iter().find(|&&known| known == set).expect("no other set can be made")
}

/// `None` for another scheme.
pub fn set(scheme: &dyn Scheme) -> Option<ParameterSet> {
    (scheme as &dyn Any).downcast_ref().copied()
}

impl Domain {
    /// M', as a prefix and a body.
    pub fn message<'a>(
        self,
        set: ParameterSet,
        context: &[u8],
        bytes: &'a [u8],
    ) -> Result<Message<'a>> {
        self.message_with(prehash_function(set), context, bytes)
    }

    /// The same, with any pre-hash function.
    #[doc(hidden)]
    pub fn message_with<'a>(
        self,
        hash: PreHash,
        context: &[u8],
        bytes: &'a [u8],
    ) -> Result<Message<'a>> {
        Ok(match self {
            Self::Pure => Message::pure(bytes, context)?,
            Self::Prehash => Message::prehash(hash, bytes, context)?,
            Self::PrehashReversed => {
                let reversed: Vec<u8> = hash.digest(bytes).into_iter().rev().collect();
                Message::from_digest(hash, &reversed, context)?
            }
            Self::None if context.is_empty() => Message::internal(bytes),
            Self::None => bail!(
                Usage,
                "the domain `none` has no context\nLeave out --context, or choose another domain."
            ),
        })
    }

    /// The part of M' before the message or its digest.
    pub fn prefix(self, set: ParameterSet, context: &[u8]) -> Result<Vec<u8>> {
        Ok(self.message(set, context, &[])?.prefix().to_vec())
    }
}

impl<'a> Subject<'a> {
    pub fn hash_for(self, set: ParameterSet) -> PreHash {
        self.hash.unwrap_or(prehash_function(set))
    }

    fn message(self, set: ParameterSet) -> Result<Message<'a>> {
        self.domain.message_with(self.hash_for(set), self.context, self.bytes)
    }
}

/// The function that images are signed with. It is at least as strong as the set.
pub fn prehash_function(set: ParameterSet) -> PreHash {
    match (set.node_bytes(), set.family()) {
        (16, _) => PreHash::Sha256,
        (_, HashFamily::Sha2) => PreHash::Sha512,
        (_, HashFamily::Shake) => PreHash::Shake256,
    }
}

/// The function that an identifier of HashSLH-DSA names (RFC 9909).
pub fn prehash_function_of(identifier: ObjectIdentifier) -> Option<PreHash> {
    let is_named = |arc| SIG_ALGS.push_arc(arc) == Ok(identifier);
    let &(set, _) = ARCS.iter().find(|(_, [_, prehashed])| is_named(*prehashed))?;
    Some(match (set.node_bytes(), set.family()) {
        (16, HashFamily::Shake) => PreHash::Shake128,
        _ => prehash_function(set),
    })
}

fn describes(row: &spx_params_t, set: ParameterSet) -> bool {
    let shape = [row.layers, row.tree_height, row.fors_height, row.fors_trees, row.lg_w];
    shape == [set.layers(), set.tree_height(), set.fors_height(), set.fors_trees(), set.lg_w()]
        && 4 * row.node_words as usize == set.node_bytes()
        && (row.core == rom::kCoreKeccak) == (set.family() == HashFamily::Shake)
}

/// The OTP config word for a set and a domain, if the ROM verifies that pair.
pub fn spx_config(set: ParameterSet, domain: Domain) -> Result<u32> {
    let Some(row) = rom_sys::slh_sets().iter().find(|row| describes(row, set)) else {
        bail!(Usage, "the ROM does not verify {}", set.name().to_ascii_lowercase())
    };
    match domain {
        Domain::Pure => Ok(row.config_pure),
        Domain::Prehash | Domain::PrehashReversed => Ok(row.config_prehash),
        Domain::None => {
            bail!(Usage, "the ROM does not verify the domain `none`\nChoose pure or prehash.")
        }
    }
}

pub fn sign(key: &SigningKey, message: &Message, signing: Signing) -> Result<Vec<u8>> {
    let Signing { deterministic, recompute, cache, resources } = signing;
    let randomness = if deterministic { Randomness::Deterministic } else { Randomness::Fresh };
    let cache = cache.map(|bytes| TopTree::from_bytes(key.verifying_key(), bytes)).transpose()?;
    Ok(key
        .sign(message, &SignOptions { randomness, recompute, cache: cache.as_ref(), resources })?)
}

impl Scheme for ParameterSet {
    fn name(&self) -> &'static str {
        Self::name(*self)
    }

    fn public_key_bytes(&self) -> usize {
        Self::public_key_bytes(*self)
    }

    fn signature_bytes(&self) -> usize {
        Self::signature_bytes(*self)
    }

    fn object_identifiers(&self) -> Vec<ObjectIdentifier> {
        let arcs = ARCS.iter().filter(|(set, _)| set == self).flat_map(|(_, arcs)| arcs);
        arcs.flat_map(|&arc| SIG_ALGS.push_arc(arc)).collect()
    }

    /// OpenTitan writes `SPHINCS+_SHA2_128s_simple`.
    fn has_label(&self, label: &str) -> bool {
        let short = label
            .trim_start_matches("SLH_DSA_")
            .trim_start_matches("SPHINCS+_")
            .trim_end_matches("_SIMPLE");
        Self::from_name(&format!("SLH-DSA-{}", short.replace('_', "-"))) == Some(*self)
    }

    fn otp_config(&self, domain: Domain) -> Result<u32> {
        spx_config(*self, domain)
    }

    fn check_context(&self, domain: Domain, context: &[u8]) -> Result<()> {
        domain.prefix(*self, context).map(drop)
    }

    fn encode(&self, subject: Subject) -> Result<Vec<u8>> {
        let message = subject.message(*self)?;
        Ok([message.prefix(), message.body()].concat())
    }

    fn verify(&self, public: &[u8], subject: Subject, signature: &[u8]) -> Result<()> {
        let message = subject.message(*self)?;
        Ok(VerifyingKey::from_bytes(*self, public)?.verify(&message, signature)?)
    }

    fn generate(&self, resources: &Resources) -> Result<NewKey> {
        let (key, tree) = SigningKey::generate_with(*self, resources)?;
        let cache = self.max_cache_bytes().map(|_| tree.to_bytes());
        Ok(NewKey { key: secret(key.to_bytes().to_vec()), cache })
    }

    fn public_half(&self, private: &Secret) -> Result<Vec<u8>> {
        Ok(signing_key(*self, private)?.verifying_key().as_bytes().into())
    }

    fn sign(&self, private: &Secret, subject: Subject, signing: Signing) -> Result<Vec<u8>> {
        let message = subject.message(*self)?;
        sign(&signing_key(*self, private)?, &message, signing)
    }

    fn signature_cap(&self) -> Option<u64> {
        Self::signature_cap(*self)
    }

    /// A set with a cap has one tall tree, which takes seconds to build.
    fn max_cache_bytes(&self) -> Option<usize> {
        (!self.is_standard()).then_some(TopTree::MAX_BYTES)
    }

    fn build_cache(&self, private: &Secret, resources: &Resources) -> Result<Vec<u8>> {
        Ok(signing_key(*self, private)?.top_tree(resources)?.to_bytes())
    }

    fn check_cache(&self, public: &[u8], cache: &[u8]) -> Result<()> {
        Ok(TopTree::from_bytes(&VerifyingKey::from_bytes(*self, public)?, cache).map(drop)?)
    }
}

pub fn signing_key(set: ParameterSet, private: &Secret) -> Result<SigningKey> {
    Ok(SigningKey::from_bytes(set, private.expose_secret())?)
}
