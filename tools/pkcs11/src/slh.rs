//! SLH-DSA, as PKCS #11 3.2 has it.

use cairn_base::{Result, bail};
use cairn_schemes::{Domain, Subject};
use cryptoki::mechanism::dsa::{HashSignAdditionalContext, HedgeType, SignAdditionalContext};
use cryptoki::mechanism::{Mechanism, MechanismType};
use cryptoki::object::SlhDsaParameterSetType as TokenSet;
use slh_dsa::{ParameterSet, PreHash};

pub(crate) const SETS: [(ParameterSet, TokenSet); 12] = [
    (ParameterSet::SHA2_128S, TokenSet::SHA2_128S),
    (ParameterSet::SHA2_128F, TokenSet::SHA2_128F),
    (ParameterSet::SHA2_192S, TokenSet::SHA2_192S),
    (ParameterSet::SHA2_192F, TokenSet::SHA2_192F),
    (ParameterSet::SHA2_256S, TokenSet::SHA2_256S),
    (ParameterSet::SHA2_256F, TokenSet::SHA2_256F),
    (ParameterSet::SHAKE_128S, TokenSet::SHAKE_128S),
    (ParameterSet::SHAKE_128F, TokenSet::SHAKE_128F),
    (ParameterSet::SHAKE_192S, TokenSet::SHAKE_192S),
    (ParameterSet::SHAKE_192F, TokenSet::SHAKE_192F),
    (ParameterSet::SHAKE_256S, TokenSet::SHAKE_256S),
    (ParameterSet::SHAKE_256F, TokenSet::SHAKE_256F),
];

/// `sign` has the token apply a mechanism to some data.
pub(crate) fn sign(
    set: ParameterSet,
    subject: Subject,
    deterministic: bool,
    sign: impl Fn(&Mechanism, &[u8]) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let Subject { domain, context, bytes, .. } = subject;
    let hedge = if deterministic { HedgeType::DeterministicRequired } else { HedgeType::Preferred };
    let context = Some(context).filter(|context| !context.is_empty());
    let whole = SignAdditionalContext::new(hedge, context);
    let of_digest = |hash: PreHash, name| {
        let parameters = HashSignAdditionalContext::new(hedge, context, name);
        sign(&Mechanism::HashSlhDsa(parameters), &hash.digest(bytes))
    };
    match (domain, subject.hash_for(set)) {
        (Domain::Pure, _) => sign(&Mechanism::SlhDsa(whole), bytes),
        (Domain::Prehash, hash @ PreHash::Sha256) => of_digest(hash, MechanismType::SHA256),
        (Domain::Prehash, hash @ PreHash::Sha512) => of_digest(hash, MechanismType::SHA512),
        // SHAKE has no digest mechanism to name it by, so the token does the hashing.
        (Domain::Prehash, PreHash::Shake128) => sign(&Mechanism::HashSlhDsaShake128(whole), bytes),
        (Domain::Prehash, _) => sign(&Mechanism::HashSlhDsaShake256(whole), bytes),
        (other, _) => bail!(Token, "PKCS #11 does not offer the domain `{other}`"),
    }
}
