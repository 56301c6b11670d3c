//! What a fuzz target is.

/// Whether the subject accepted an input, or else why not. Either is correct behaviour.
pub type Reply = Result<(), Box<dyn std::error::Error>>;

pub struct Target {
    pub name: &'static str,
    /// Inputs for a fuzzer to start from. The subject accepts each of them.
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub run: fn(&[u8]) -> Reply,
}
