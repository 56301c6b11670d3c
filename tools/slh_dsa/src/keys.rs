//! Keys, and what is done with them (sections 9 and 10).

use std::fmt;

use zeroize::Zeroizing;

use crate::hash::{Hasher, h_msg, prf_msg};
use crate::{Error, Message, ParameterSet, check_length, hypertree, scheme};

/// A public key: PK.seed, then PK.root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyingKey {
    set: ParameterSet,
    bytes: Vec<u8>,
}

impl VerifyingKey {
    /// Reads the encoding of figure 16.
    pub fn from_bytes(set: ParameterSet, bytes: &[u8]) -> Result<Self, Error> {
        check_length("public key", bytes, set.public_key_bytes())?;
        Ok(Self { set, bytes: bytes.to_vec() })
    }

    /// The encoding of figure 16.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The key's parameter set.
    pub fn set(&self) -> ParameterSet {
        self.set
    }

    /// Algorithm 20, slh_verify_internal, or 24 or 25, as the message chooses.
    pub fn verify(&self, message: &Message, signature: &[u8]) -> Result<(), Error> {
        check_length("signature", signature, self.set.signature_bytes())?;
        let (randomizer, rest) = signature.split_at(self.set.node_bytes());
        let digest = h_msg(self.set, randomizer, &self.bytes, message);
        let root = scheme::recover_root(&Hasher::new(self.set, self.seed()), &digest, rest);
        if *root == *self.root() { Ok(()) } else { Err(Error::BadSignature) }
    }

    fn seed(&self) -> &[u8] {
        &self.bytes[..self.set.node_bytes()]
    }

    fn root(&self) -> &[u8] {
        &self.bytes[self.set.node_bytes()..]
    }
}

/// A private key. Its secrets are wiped when it is dropped.
#[derive(Clone)]
pub struct SigningKey {
    sk_seed: Zeroizing<Vec<u8>>,
    sk_prf: Zeroizing<Vec<u8>>,
    public: VerifyingKey,
}

impl SigningKey {
    /// Algorithm 21, slh_keygen.
    pub fn generate(set: ParameterSet) -> Result<Self, Error> {
        Self::from_seeds(set, &random_node(set)?, &random_node(set)?, &random_node(set)?)
    }

    /// Algorithm 18, slh_keygen_internal. Each seed has n bytes.
    pub fn from_seeds(
        set: ParameterSet,
        sk_seed: &[u8],
        sk_prf: &[u8],
        pk_seed: &[u8],
    ) -> Result<Self, Error> {
        for seed in [sk_seed, sk_prf, pk_seed] {
            check_length("seed", seed, set.node_bytes())?;
        }
        let root = hypertree::root(&Hasher::new(set, pk_seed), sk_seed);
        Self::from_bytes(set, &Zeroizing::new([sk_seed, sk_prf, pk_seed, &root].concat()))
    }

    /// Reads the encoding of figure 15. Checking PK.root would cost a key generation, so it is
    /// taken on trust: a damaged key makes signatures that do not verify.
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
        [&self.sk_seed[..], &self.sk_prf, &self.public.bytes].concat().into()
    }

    /// The key's parameter set.
    pub fn set(&self) -> ParameterSet {
        self.public.set
    }

    /// The public half.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.public
    }

    /// Algorithm 22 or 23, as the message chooses, with fresh randomness: the standard's default.
    pub fn sign_hedged(&self, message: &Message) -> Result<Vec<u8>, Error> {
        self.sign_with_randomness(message, &random_node(self.set())?)
    }

    /// The deterministic variant (section 9.2): one message always has the same signature.
    pub fn sign_deterministic(&self, message: &Message) -> Vec<u8> {
        self.sign(message, self.public.seed())
    }

    /// The hedged variant, with the caller's n bytes of addrnd.
    pub fn sign_with_randomness(&self, message: &Message, addrnd: &[u8]) -> Result<Vec<u8>, Error> {
        check_length("additional randomness", addrnd, self.set().node_bytes())?;
        Ok(self.sign(message, addrnd))
    }

    /// Algorithm 19, slh_sign_internal.
    fn sign(&self, message: &Message, opt_rand: &[u8]) -> Vec<u8> {
        let randomizer = prf_msg(self.set(), &self.sk_prf, opt_rand, message);
        let digest = h_msg(self.set(), &randomizer, &self.public.bytes, message);
        let hasher = Hasher::new(self.set(), self.public.seed());
        [&randomizer[..], &scheme::sign_digest(&hasher, &self.sk_seed, &digest)].concat()
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}

fn random_node(set: ParameterSet) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut bytes = Zeroizing::new(vec![0; set.node_bytes()]);
    getrandom::fill(&mut bytes).map_err(|error| Error::Randomness(error.to_string()))?;
    Ok(bytes)
}
