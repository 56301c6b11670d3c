//! What a campaign attacks.

use cairn_iss::Program;
use cairn_memories::{compiler, parse_elf};
use sha2::{Digest, Sha256};

use crate::Target;

#[allow(clippy::large_enum_variant)] // a campaign has one
pub(crate) enum System {
    Chip(Program),
    Target(Target),
}

impl System {
    /// The ROM's, or the target's.
    pub fn elf(&self) -> &[u8] {
        match self {
            Self::Chip(program) => program.elf(),
            Self::Target(target) => &target.elf,
        }
    }

    pub fn sha256(&self) -> String {
        hex::encode(Sha256::digest(self.elf()))
    }

    /// Its name and version, if the ELF file has a `.comment`.
    pub fn compiler(&self) -> Option<String> {
        compiler(&parse_elf(self.elf(), "").ok()?)
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Chip(program) => Some(program),
            Self::Target(_) => None,
        }
    }

    pub fn function_at(&self, pc: u32) -> &str {
        match self {
            Self::Chip(program) => program.function_at(pc),
            Self::Target(target) => target.function_at(pc),
        }
    }

    /// The instruction at `pc` as it is stored, in hex. Empty where there is none.
    pub fn bits_at(&self, pc: u32) -> String {
        match self {
            Self::Chip(program) => program.bits_at(pc),
            Self::Target(target) => target.bits_at(pc),
        }
    }

    /// Where the functions with these names start.
    pub fn entries(&self, names: &[impl AsRef<str>]) -> Vec<u32> {
        match self {
            Self::Chip(program) => program.entries(names),
            Self::Target(target) => target.entries(names),
        }
    }
}
