//! The ROM under test, with what the engines need to know of each address in it.

use std::path::Path;

use cairn::{Result, files};
use cairn_sim::Rom;
use rom_sys::bindings::{kRomBase, kRomSizeBytes};
use sha2::{Digest, Sha256};

use crate::iss::decode::{Decoded, decode};

/// An instruction at which a run's checks are watched.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// The start of one of the ROM's `NAMED_CHECK` functions.
    Check(u8),
    /// The start of `comparison_add`.
    Pair,
}

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub decoded: Decoded,
    pub mark: Option<Mark>,
    /// Whether it must be watched even while nothing is tainted.
    pub is_watched: bool,
}

/// A ROM, from its ELF file.
pub struct Program {
    elf: Vec<u8>,
    rom: Rom,
    words: Vec<u32>,
    /// One for each halfword but the last, where an instruction may not fit.
    slots: Vec<Slot>,
    checks: Vec<String>,
}

impl Program {
    /// The ROM that was built with this tool.
    pub fn shipped() -> Self {
        Self::from_elf(Rom::SHIPPED_ELF.into()).expect("the build made this ROM")
    }

    pub fn load(path: &Path) -> Result<Self> {
        let elf = files::read(path, Rom::MAX_ELF_BYTES, "a ROM")?;
        Self::from_elf(elf).map_err(|error| error.in_file(path))
    }

    pub fn from_elf(elf: Vec<u8>) -> Result<Self> {
        let rom = Rom::from_elf(&elf)?;
        let mut bytes = rom.bytes().to_vec();
        bytes.resize(kRomSizeBytes as usize, 0);
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let slot = |bytes: &[u8; 4]| {
            let decoded = decode(u32::from_le_bytes(*bytes));
            Slot { decoded, mark: None, is_watched: !decoded.is_plain() }
        };
        let mut slots: Vec<Slot> = bytes.array_windows().step_by(2).map(slot).collect();

        // The first takes the blame in a ROM that has no named checks.
        let mut checks = vec!["comparison".to_string()];
        for (address, name) in rom.functions() {
            let Some(slot) = slots.get_mut(slot_index(address)) else { continue };
            if source_name(name) == "comparison_add" {
                slot.mark = Some(Mark::Pair);
            } else if name.starts_with("compare_") && checks.len() < u64::BITS as usize {
                slot.mark = Some(Mark::Check(checks.len() as u8));
                checks.push(source_name(name).into());
            }
            slot.is_watched |= slot.mark.is_some();
        }
        Ok(Self { elf, rom, words, slots, checks })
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

    pub(crate) fn elf(&self) -> &[u8] {
        &self.elf
    }

    pub(crate) fn rom(&self) -> &Rom {
        &self.rom
    }

    #[inline]
    pub(crate) fn word(&self, address: u32) -> Option<u32> {
        self.words.get(address.wrapping_sub(kRomBase) as usize / 4).copied()
    }

    #[inline]
    pub(crate) fn slot(&self, pc: u32) -> Option<&Slot> {
        self.slots.get(slot_index(pc))
    }

    pub(crate) fn check_name(&self, number: u32) -> Option<&str> {
        self.checks.get(number as usize).map(String::as_str)
    }

    pub(crate) fn function_at(&self, pc: u32) -> &str {
        self.rom.locate(pc).map_or("(no symbol)", |(name, _)| source_name(name))
    }

    /// The instruction at `pc` as the ROM holds it, in hex. Empty outside the ROM.
    pub(crate) fn bits_at(&self, pc: u32) -> String {
        let length = self.slot(pc).map_or(0, |slot| slot.decoded.bytes.into());
        let bytes = self.rom.bytes().iter().skip(2 * slot_index(pc)).take(length);
        bytes.rev().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Where the functions with these names start.
    pub(crate) fn entries(&self, names: &[impl AsRef<str>]) -> Vec<u32> {
        let wanted = |name| names.iter().any(|wanted| wanted.as_ref() == source_name(name));
        self.rom.functions().filter(|&(_, name)| wanted(name)).map(|(entry, _)| entry).collect()
    }
}

fn slot_index(address: u32) -> usize {
    address.wrapping_sub(kRomBase) as usize / 2
}

/// GCC marks a specialised copy of a function with a suffix such as `.isra.0`.
fn source_name(symbol: &str) -> &str {
    symbol.split_once('.').map_or(symbol, |(name, _)| name)
}
