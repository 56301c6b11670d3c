//! One command with its operands.

use std::mem::offset_of;

use num_bigint_dig::BigUint;
use rom_sys::bindings::{bignum__KEY_t, bignum_t, kBignumEcdsaP256, kBignumRsa3072};

use crate::Access;

pub const COMMAND: u32 = offset_of!(bignum_t, COMMAND) as u32;
pub const DIGEST: u32 = offset_of!(bignum_t, DIGEST) as u32;
pub const KEY: u32 = offset_of!(bignum_t, KEY) as u32;
pub const SIGNATURE: u32 = offset_of!(bignum_t, SIGNATURE) as u32;
pub const RESULT: u32 = offset_of!(bignum_t, RESULT) as u32;
pub const WINDOW_WORDS: usize = size_of::<bignum__KEY_t>() / 4;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Operation {
    Ecdsa = kBignumEcdsaP256,
    Rsa = kBignumRsa3072,
}

impl Operation {
    /// How long the engine is busy when the command succeeds, whatever the operands.
    pub fn cycles(self) -> u32 {
        match self {
            Self::Ecdsa => 109_649,
            Self::Rsa => 152_731,
        }
    }

    fn operand_words(self) -> usize {
        match self {
            Self::Ecdsa => 16,
            Self::Rsa => WINDOW_WORDS,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Job {
    pub operation: Operation,
    pub key: BigUint,
    pub signature: BigUint,
    pub digest: [u8; 32],
}

impl Job {
    /// The writes that load the operands and start the command.
    pub fn writes(&self) -> Vec<Access> {
        let mut writes = Vec::new();
        for (base, operand) in [(KEY, &self.key), (SIGNATURE, &self.signature)] {
            let mut bytes = operand.to_bytes_le();
            assert!(bytes.len() <= 4 * self.operation.operand_words(), "an operand is too long");
            bytes.resize(4 * self.operation.operand_words(), 0);
            let words = (base..).step_by(4).zip(bytes.as_chunks().0);
            writes.extend(
                words.map(|(offset, word)| Access::Write {
                    offset,
                    value: u32::from_le_bytes(*word),
                }),
            );
        }
        writes.push(Access::Write { offset: COMMAND, value: self.operation as u32 });
        writes
    }

    /// What RESULT holds when the command has failed.
    pub fn failure(&self) -> BigUint {
        let ones = (BigUint::from(1u8) << 256) - 1u8;
        (&self.signature & &ones) ^ ones
    }
}
