//! Instructions, as their source lines and in assembly.

use std::fmt;
use std::path::PathBuf;

use riscv_isa::{Instruction, Target};
use serde::Serialize;

pub(crate) const REGISTER_NAMES: [&str; 32] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4",
    "a5", "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4",
    "t5", "t6",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file.escape_debug(), self.line)
    }
}

/// The debug information of some ELF files. A file without any still has its symbols.
pub(crate) struct Sources(Vec<addr2line::Loader>);

impl Sources {
    pub fn load(files: &[PathBuf]) -> Self {
        Self(files.iter().flat_map(addr2line::Loader::new).collect())
    }

    pub fn line_of(&self, pc: u32) -> Option<SourceLine> {
        let at = self.0.iter().find_map(|sources| sources.find_location(pc.into()).ok()?)?;
        // Both stand for the folder that the compiler ran in.
        let file = at.file?.trim_start_matches("/proc/self/cwd/").trim_start_matches("./");
        Some(SourceLine { file: file.into(), line: at.line? })
    }
}

/// A compressed instruction shows as the one that it stands for.
pub(crate) fn assembly(pc: u32, raw: u32) -> String {
    let target: Target = "RV32IMACZicsr_Zifencei_Zba_Zbb_Zbc_Zbs".parse().expect("it is valid");
    let target = Target { privileged: true, ..target };
    let decoded = riscv_isa::decode_le_bytes(&raw.to_le_bytes(), &target);
    let instruction = decoded.map_or(Instruction::UNIMP, |(instruction, _)| instruction);
    let text = instruction.to_string();
    let (mnemonic, operands) = text.split_once(' ').unwrap_or((&text, ""));

    let is_relative = matches!(mnemonic, "jal" | "beq" | "bne" | "blt" | "bge" | "bltu" | "bgeu");
    let word = |part: &str| {
        let (word, mark) = part.split_at(part.trim_end_matches([',', ' ', '(', ')']).len());
        let register =
            word.strip_prefix('x').and_then(|n| REGISTER_NAMES.get(n.parse::<usize>().ok()?));
        match (register, word.parse::<i32>()) {
            (Some(name), _) => format!("{name}{mark}"),
            (_, Ok(offset)) if is_relative => format!("{:#x}", pc.wrapping_add_signed(offset)),
            (_, Ok(upper)) if matches!(mnemonic, "lui" | "auipc") => {
                format!("{:#x}", upper & 0xf_ffff)
            }
            _ => part.into(),
        }
    };
    let operands: String = operands.split_inclusive([' ', '(']).map(word).collect();
    format!("{mnemonic} {operands}").trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of GNU objdump with `-M no-aliases`, once expanded.
    #[test]
    fn registers_have_their_names_and_jumps_their_targets() {
        for (raw, text) in [
            (0x00a5_2583, "lw a1, 10(a0)"),
            (0xfe05_1ee3, "bne a0, zero, 0xfc"),
            (0x2000_0337, "lui t1, 0x20000"),
            (0x77fd, "lui a5, 0xfffff"),
            (0x8082, "jalr zero, 0(ra)"),
            (0xc111, "beq a0, zero, 0x104"),
            (0x3020_0073, "mret"),
        ] {
            assert_eq!(assembly(0x100, raw), text);
        }
    }
}
