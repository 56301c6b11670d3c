//! A [`QuickKey`] of SLH-DSA-SHA2-128s, with its sizes in its types.

use slh_dsa::ParameterSet;

use crate::QuickKey;

pub struct QuickSlh(pub(crate) QuickKey);

impl QuickSlh {
    pub fn new(seed: [u8; 16]) -> Self {
        Self(QuickKey::new(ParameterSet::SHA2_128S, bytemuck::cast([seed; 2])))
    }

    pub fn public_key(&self) -> [u8; 32] {
        bytemuck::pod_read_unaligned(&self.0.public_key())
    }

    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        self.0.sign(message)
    }

    pub fn sign_with(&self, message: &[u8], extra_steps: u32) -> Vec<u8> {
        self.0.sign_with(message, extra_steps)
    }

    /// Signs as if H_msg had given `digest`.
    pub fn sign_digest(&self, randomizer: [u8; 16], digest: &[u8], extra_steps: u32) -> Vec<u8> {
        self.0.sign_digest(bytemuck::cast([randomizer; 2]), digest, extra_steps)
    }
}
