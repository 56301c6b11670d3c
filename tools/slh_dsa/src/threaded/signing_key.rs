//! Private keys, and their generation (sections 9.1 and 10.1).

use std::fmt;

use getrandom::SysRng;
use signature::rand_core::TryCryptoRng;
use zeroize::Zeroizing;

use crate::{Error, ParameterSet, Resources, TopTree, VerifyingKey, check_length};

/// A private key. Its secrets are wiped when it is dropped.
#[derive(Clone)]
pub struct SigningKey {
    pub(crate) sk_seed: Zeroizing<Vec<u8>>,
    pub(crate) sk_prf: Zeroizing<Vec<u8>>,
    public: VerifyingKey,
}

impl SigningKey {
    /// Algorithm 21, slh_keygen.
    pub fn generate(set: ParameterSet) -> Result<Self, Error> {
        Ok(Self::generate_with(set, &Resources::default())?.0)
    }

    /// The same, on these resources, and keeping the top tree.
    pub fn generate_with(
        set: ParameterSet,
        resources: &Resources,
    ) -> Result<(Self, TopTree), Error> {
        Self::generate_from_rng(set, &mut SysRng, resources)
    }

    /// The same, with SK.seed, SK.prf and PK.seed drawn from `rng` in that order.
    pub fn generate_from_rng<R: TryCryptoRng + ?Sized>(
        set: ParameterSet,
        rng: &mut R,
        resources: &Resources,
    ) -> Result<(Self, TopTree), Error> {
        let mut seed = || random_node(set, rng);
        let [sk_seed, sk_prf, pk_seed] = [seed()?, seed()?, seed()?];
        Self::from_seeds_with(set, &sk_seed, &sk_prf, &pk_seed, resources)
    }

    /// Algorithm 18, slh_keygen_internal. Each seed has n bytes.
    pub fn from_seeds(
        set: ParameterSet,
        sk_seed: &[u8],
        sk_prf: &[u8],
        pk_seed: &[u8],
    ) -> Result<Self, Error> {
        Ok(Self::from_seeds_with(set, sk_seed, sk_prf, pk_seed, &Resources::default())?.0)
    }

    /// The same, on these resources, and keeping the top tree.
    pub fn from_seeds_with(
        set: ParameterSet,
        sk_seed: &[u8],
        sk_prf: &[u8],
        pk_seed: &[u8],
        resources: &Resources,
    ) -> Result<(Self, TopTree), Error> {
        for seed in [sk_seed, sk_prf, pk_seed] {
            check_length("seed", seed, set.node_bytes())?;
        }
        let top_tree = TopTree::build(set, sk_seed, pk_seed, resources)?;
        let bytes = Zeroizing::new([sk_seed, sk_prf, top_tree.verifying_key().as_bytes()].concat());
        Ok((Self::from_bytes(set, &bytes)?, top_tree))
    }

    /// Builds the top tree again, at the cost of a key generation.
    pub fn top_tree(&self, resources: &Resources) -> Result<TopTree, Error> {
        let top_tree = TopTree::build(self.set(), &self.sk_seed, self.public.seed(), resources)?;
        if *top_tree.verifying_key() == self.public { Ok(top_tree) } else { Err(Error::DamagedKey) }
    }

    /// Reads the encoding of figure 15. Checking PK.root would cost a key generation, so that is
    /// left to [`Self::sign`].
    pub fn from_bytes(set: ParameterSet, bytes: &[u8]) -> Result<Self, Error> {
        check_length("private key", bytes, set.private_key_bytes())?;
        let n = set.node_bytes();
        Ok(Self {
            sk_seed: bytes[..n].to_vec().into(),
            sk_prf: bytes[n..2 * n].to_vec().into(),
            public: VerifyingKey::from_bytes(set, &bytes[2 * n..])?,
        })
    }

    /// The encoding of figure 15: SK.seed, SK.prf, PK.seed, PK.root.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        [&self.sk_seed[..], &self.sk_prf, self.public.as_bytes()].concat().into()
    }

    /// The key's parameter set.
    pub fn set(&self) -> ParameterSet {
        self.public.set()
    }

    /// The public half.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.public
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}

pub(crate) fn random_node<R: TryCryptoRng + ?Sized>(
    set: ParameterSet,
    rng: &mut R,
) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut bytes = Zeroizing::new(vec![0; set.node_bytes()]);
    rng.try_fill_bytes(&mut bytes).map_err(|error| Error::Randomness(error.to_string()))?;
    Ok(bytes)
}
