//! What the hash engine asks of each of its cores.

/// SHA-256's is followed by zeros.
pub(crate) type Digest = [u8; 64];

pub(crate) trait Unit {
    /// Opens the stream, from the midstate if `seeded`, and to become it if `midstate`.
    fn begin(&mut self, seeded: bool, midstate: bool);

    fn absorb(&mut self, bytes: &[u8]);

    /// A midstate has no digest.
    fn finish(&mut self) -> Option<Digest>;

    /// A short hash from the midstate, which leaves the stream as it is.
    fn hash_node(&self, parts: &[&[u8]]) -> Digest;
}
