//! Public keys (section 9.1).

use alloc::vec::Vec;

use crate::lanes::Node;
use crate::{Error, ParameterSet, check_length};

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

    pub(crate) fn seed(&self) -> &[u8] {
        &self.bytes[..self.set.node_bytes()]
    }

    pub(crate) fn root(&self) -> Node {
        Node::from_bytes(&self.bytes[self.set.node_bytes()..])
    }
}
