//! The top XMSS tree, which every signature of a key shares, and its stored form.

use super::builder::Builder;
use super::span::{MAX_ROW_LEVELS, Span};
use super::work::Work;
use crate::hash::Hasher;
use crate::lanes::{Node, append_nodes, read_nodes};
use crate::{Error, Kernel, ParameterSet, Resources, Subtree, TreeKind, VerifyingKey, hypertree};

const MAGIC: &[u8] = b"SLHDSTOP";
const VERSION: [u8; 4] = 1_u32.to_be_bytes();
const NAME_BYTES: usize = 32;

/// One row of a key's top tree: a cache that holds no secret.
///
/// The row always hashes to the key's root, so changing it is as hard as forging a signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TopTree {
    key: VerifyingKey,
    row: Vec<Node>,
}

impl TopTree {
    /// No encoding is longer.
    pub const MAX_BYTES: usize =
        MAGIC.len() + VERSION.len() + NAME_BYTES + (2 + (1 << MAX_ROW_LEVELS)) * size_of::<Node>();

    /// The work of algorithm 18, slh_keygen_internal.
    pub(crate) fn build(
        set: ParameterSet,
        sk_seed: &[u8],
        pk_seed: &[u8],
        resources: &Resources,
    ) -> Result<Self, Error> {
        let leaf = [hypertree::top_leaf(set)];
        let work = Work::start(resources, span(set, &leaf).hashes(set))?;
        let row = Builder::new(set, sk_seed, pk_seed, &work).row(span(set, &leaf))?;
        let mut key = pk_seed.to_vec();
        append_nodes(&mut key, &[root(set, pk_seed, &row, resources.kernel)], set.node_bytes());
        Ok(Self { key: VerifyingKey::from_bytes(set, &key)?, row })
    }

    /// Reads the encoding of [`Self::to_bytes`], and checks it against the key's root.
    pub fn from_bytes(key: &VerifyingKey, bytes: &[u8]) -> Result<Self, Error> {
        let (set, bad) = (key.set(), Error::BadCache);
        let rest = bytes.strip_prefix(MAGIC).ok_or(bad("it is not a top tree"))?;
        let rest = rest.strip_prefix(&VERSION).ok_or(bad("its version is unknown"))?;
        let rest = rest.strip_prefix(&owner(key)[..]).ok_or(bad(OF_ANOTHER_KEY))?;
        if rest.len() != span(set, &[]).width() * set.node_bytes() {
            return Err(bad("it has the wrong length"));
        }
        let row: Vec<Node> = read_nodes(rest, set.node_bytes()).collect();
        if root(set, key.seed(), &row, Kernel::default()) != key.root() {
            return Err(bad("its nodes do not lead to the key's root"));
        }
        Ok(Self { key: key.clone(), row })
    }

    /// A magic string, a version, the set's name, the public key and the row.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &VERSION, &owner(&self.key)].concat();
        append_nodes(&mut bytes, &self.row, self.key.set().node_bytes());
        bytes
    }

    /// The key that it belongs to.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.key
    }

    pub(crate) fn row_for(&self, key: &VerifyingKey) -> Result<&[Node], Error> {
        if self.key == *key { Ok(&self.row) } else { Err(Error::BadCache(OF_ANOTHER_KEY)) }
    }
}

const OF_ANOTHER_KEY: &str = "it does not name this key";

fn owner(key: &VerifyingKey) -> Vec<u8> {
    [format!("{:\0<NAME_BYTES$}", key.set().name()).as_bytes(), key.as_bytes()].concat()
}

fn span(set: ParameterSet, leaves: &[Subtree]) -> Span<'_> {
    Span::upper(set, TreeKind::Xmss, leaves)
}

fn root(set: ParameterSet, pk_seed: &[u8], row: &[Node], kernel: Kernel) -> Node {
    let hasher = Hasher::new(set, pk_seed, kernel);
    span(set, &[hypertree::top_leaf(set)]).fold(&hasher, row.to_vec())[0].root
}
