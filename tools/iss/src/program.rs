//! The ROM under test, with what the engines need to know of each address in it.

use std::path::Path;

use cairn_base::Result;
use cairn_formats::user_files;
use cairn_memories::Rom;
use rom_sys::bindings::{kRomBase, kRomSizeBytes};
use sha2::{Digest, Sha256};

/// An instruction at which a run's checks are watched.
#[derive(Clone, Copy)]
pub enum Mark {
    /// The start of one of the ROM's `NAMED_CHECK` functions.
    Check(u8),
    /// The start of `comparison_add`.
    Pair,
}

/// A ROM, from its ELF file.
pub struct Program {
    elf: Vec<u8>,
    rom: Rom,
    words: Vec<u32>,
    /// One for each halfword.
    marks: Vec<Option<Mark>>,
    checks: Vec<String>,
}

impl Program {
    /// The ROM that was built with this tool.
    pub fn shipped() -> Self {
        Self::from_elf(Rom::SHIPPED_ELF.into()).expect("the build made this ROM")
    }

    pub fn load(path: &Path) -> Result<Self> {
        let elf = user_files::read(path, Rom::MAX_ELF_BYTES, "a ROM")?;
        Self::from_elf(elf).map_err(|error| error.in_file(path))
    }

    pub fn from_elf(elf: Vec<u8>) -> Result<Self> {
        Ok(Self::of(Rom::from_elf(&elf)?, elf))
    }

    /// With no ELF file, so only for running.
    #[doc(hidden)]
    pub fn from_rom(rom: Rom) -> Self {
        Self::of(rom, Vec::new())
    }

    fn of(rom: Rom, elf: Vec<u8>) -> Self {
        let mut bytes = rom.bytes().to_vec();
        bytes.resize(kRomSizeBytes as usize, 0);
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let mut marks = vec![None; bytes.len() / 2];

        // The first takes the blame in a ROM that has no named checks.
        let mut checks = vec!["comparison".to_string()];
        for (address, name) in rom.functions() {
            let Some(mark) = marks.get_mut(halfword_index(address)) else { continue };
            if source_name(name) == "comparison_add" {
                *mark = Some(Mark::Pair);
            } else if name.starts_with("compare_") && checks.len() < u64::BITS as usize {
                *mark = Some(Mark::Check(checks.len() as u8));
                checks.push(source_name(name).into());
            }
        }
        Self { elf, rom, words, marks, checks }
    }

    /// Of the ELF file, which debug information changes too.
    pub fn sha256(&self) -> String {
        hex::encode(Sha256::digest(&self.elf))
    }

    /// Of the raw image, as `objcopy -O binary` gives it.
    pub fn image_sha256(&self) -> String {
        hex::encode(Sha256::digest(self.rom.bytes()))
    }

    /// Its name and version, if the ELF file has a `.comment`.
    pub fn compiler(&self) -> Option<String> {
        self.rom.compiler().map(String::from)
    }

    /// Any other ROM is run with layer 2 tied off.
    pub fn uses_layer2(&self) -> bool {
        self.rom.uses_layer2()
    }
}

/// For Cairn's other crates.
#[doc(hidden)]
impl Program {
    pub fn elf(&self) -> &[u8] {
        &self.elf
    }

    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    #[inline]
    pub fn word(&self, address: u32) -> Option<u32> {
        self.words.get(address.wrapping_sub(kRomBase) as usize / 4).copied()
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    #[inline]
    pub fn mark(&self, pc: u32) -> Option<Mark> {
        *self.marks.get(halfword_index(pc))?
    }

    pub fn check_name(&self, number: u32) -> Option<&str> {
        self.checks.get(number as usize).map(String::as_str)
    }

    pub fn function_at(&self, pc: u32) -> &str {
        self.rom.locate(pc).map_or("(no symbol)", |(name, _)| source_name(name))
    }

    /// The instruction at `pc` as the ROM holds it, in hex. Empty outside the ROM.
    pub fn bits_at(&self, pc: u32) -> String {
        let rest = self.rom.bytes().get(2 * halfword_index(pc)..).unwrap_or_default();
        let bytes =
            rest.iter().take(if rest.first().is_some_and(|low| low & 3 == 3) { 4 } else { 2 });
        bytes.rev().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Where the functions with these names start.
    pub fn entries(&self, names: &[impl AsRef<str>]) -> Vec<u32> {
        let wanted = |name| names.iter().any(|wanted| wanted.as_ref() == source_name(name));
        self.rom.functions().filter(|&(_, name)| wanted(name)).map(|(entry, _)| entry).collect()
    }
}

#[inline]
pub(crate) fn halfword_index(address: u32) -> usize {
    address.wrapping_sub(kRomBase) as usize / 2
}

/// GCC marks a specialised copy of a function with a suffix such as `.isra.0`.
fn source_name(symbol: &str) -> &str {
    symbol.split_once('.').map_or(symbol, |(name, _)| name)
}
