//! Which of FIPS 205's interfaces an SLH-DSA signature is made through.

use std::fmt;

use slh_dsa::{HashFamily, Message, ParameterSet, PreHash};

use crate::Result;
use crate::error::bail;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Domain {
    /// SLH-DSA over the message
    #[default]
    Pure,
    /// HashSLH-DSA over the message's digest
    #[value(alias = "PreHashedSha256")]
    Prehash,
    /// The standard's internal interface, with no prefix; not for images
    None,
}

impl Domain {
    /// M', as a prefix and a body.
    pub fn message<'a>(
        self,
        set: ParameterSet,
        context: &[u8],
        bytes: &'a [u8],
    ) -> Result<Message<'a>> {
        Ok(match self {
            Self::Pure => Message::pure(bytes, context)?,
            Self::Prehash => Message::prehash(prehash_function(set), bytes, context)?,
            Self::None if context.is_empty() => Message::internal(bytes),
            Self::None => bail!(
                "the domain `none` has no context\nLeave out --context, or choose another domain."
            ),
        })
    }

    /// The part of M' before the message or its digest.
    pub fn prefix(self, set: ParameterSet, context: &[u8]) -> Result<Vec<u8>> {
        Ok(self.message(set, context, &[])?.prefix().to_vec())
    }
}

/// One function for each set, at least as strong as the set.
pub(crate) fn prehash_function(set: ParameterSet) -> PreHash {
    match (set.node_bytes(), set.family()) {
        (16, _) => PreHash::Sha256,
        (_, HashFamily::Sha2) => PreHash::Sha512,
        (_, HashFamily::Shake) => PreHash::Shake256,
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::hjson::name_of(self))
    }
}
