//! The ROM and the second stage under test, with what the engines need to know of each address.

use std::collections::BTreeMap;
use std::path::Path;

use cairn_base::Result;
use cairn_formats::user_files;
use cairn_memories::{Rom, SecondStage, source_name};
use rom_sys::bindings::{kFlashBase, kRomBase, kRomSizeBytes, kSlotSizeBytes, kWindowBase};
use sha2::{Digest, Sha256};

/// An instruction at which a run's checks are watched.
#[derive(Clone, Copy)]
pub enum Mark {
    /// The start of one of the ROM's `NAMED_CHECK` functions.
    Check(u8),
    /// The start of `comparison_add`.
    Pair,
}

/// A ROM, from its ELF file, and the second stage that a run follows if the ROM starts it.
pub struct Program {
    elf: Vec<u8>,
    rom: Rom,
    words: Vec<u32>,
    second_stage: Option<SecondStage>,
    /// By their starts, and named apart from the ROM's.
    second_stage_functions: BTreeMap<u32, String>,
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

    /// With the second stage that was built with this tool.
    pub fn from_elf(elf: Vec<u8>) -> Result<Self> {
        Ok(Self::of(Rom::from_elf(&elf)?, elf, None).with_second_stage(SecondStage::shipped()))
    }

    /// A ROM without layer 2 takes none, since its gate cannot be armed again.
    pub fn with_second_stage(self, stage: SecondStage) -> Self {
        let stage = self.uses_layer2().then_some(stage);
        Self::of(self.rom, self.elf, stage)
    }

    /// With no ELF file, so only for running.
    #[doc(hidden)]
    pub fn from_rom(rom: Rom) -> Self {
        Self::of(rom, Vec::new(), None)
    }

    fn of(rom: Rom, elf: Vec<u8>, second_stage: Option<SecondStage>) -> Self {
        let mut words = words_of(rom.bytes());
        words.resize(kRomSizeBytes as usize / 4, 0);
        let later = || second_stage.iter().flat_map(|stage| stage.symbols().iter());
        let renamed = |(start, name)| (start, format!("{} (second stage)", source_name(name)));
        let second_stage_functions = later().map(renamed).collect();

        let mut marks = vec![None; HALFWORDS];
        // The first takes the blame in a ROM that has no named checks.
        let mut checks = vec!["comparison".to_string()];
        for (address, name) in rom.functions().chain(later()) {
            let Some(mark) = marks.get_mut(halfword_index(address)) else { continue };
            if source_name(name) == "comparison_add" {
                *mark = Some(Mark::Pair);
            } else if name.starts_with("compare_") && checks.len() < u64::BITS as usize {
                *mark = Some(Mark::Check(checks.len() as u8));
                checks.push(source_name(name).into());
            }
        }
        Self { elf, rom, words, second_stage, second_stage_functions, marks, checks }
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

    pub fn second_stage(&self) -> Option<&SecondStage> {
        self.second_stage.as_ref()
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

    /// Of the ROM.
    #[inline]
    pub fn word(&self, address: u32) -> Option<u32> {
        self.words.get(address.wrapping_sub(kRomBase) as usize / 4).copied()
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The physical address of the second stage's first instruction, in each slot that holds it.
    pub fn second_stage_entries(&self, flash: &[u8]) -> Vec<u32> {
        let entries = (kFlashBase + SecondStage::CODE_OFFSET..).step_by(kSlotSizeBytes as usize);
        let holds = |slot| self.second_stage().is_some_and(|stage| stage.is_in(slot));
        let slots = flash.chunks(kSlotSizeBytes as usize).zip(entries);
        slots.filter_map(|(slot, entry)| holds(slot).then_some(entry)).collect()
    }

    #[inline]
    pub fn mark(&self, pc: u32) -> Option<Mark> {
        *self.marks.get(halfword_index(pc))?
    }

    pub fn check_name(&self, number: u32) -> Option<&str> {
        self.checks.get(number as usize).map(String::as_str)
    }

    pub fn function_at(&self, pc: u32) -> &str {
        let later = || {
            let (_, offset) = self.second_stage()?.symbols().locate(pc)?;
            self.second_stage_functions.get(&(pc - offset)).map(String::as_str)
        };
        let name = self.rom.locate(pc).map(|(name, _)| source_name(name));
        name.or_else(later).unwrap_or("(no symbol)")
    }

    /// The instruction at `pc` as the ROM or the second stage holds it, in hex. Empty elsewhere.
    pub fn bits_at(&self, pc: u32) -> String {
        let (base, bytes) = match self.second_stage() {
            Some(stage) if pc >= SecondStage::ENTRY => (SecondStage::ENTRY, stage.bytes()),
            _ => (kRomBase, self.rom.bytes()),
        };
        let rest = bytes.get(pc.wrapping_sub(base) as usize..).unwrap_or_default();
        let bytes =
            rest.iter().take(if rest.first().is_some_and(|low| low & 3 == 3) { 4 } else { 2 });
        bytes.rev().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Where the functions with these names start, in either stage.
    pub fn entries(&self, names: &[impl AsRef<str>]) -> Vec<u32> {
        let wanted = |name| names.iter().any(|wanted| wanted.as_ref() == source_name(name));
        let later = self.second_stage.iter().flat_map(|stage| stage.symbols().iter());
        let functions = self.rom.functions().chain(later);
        functions.filter(|&(_, name)| wanted(name)).map(|(entry, _)| entry).collect()
    }
}

pub(crate) fn words_of(bytes: &[u8]) -> Vec<u32> {
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    bytes.chunks(4).map(word).collect()
}

/// The ROM's, and then the second stage's.
pub(crate) const HALFWORDS: usize = (kRomSizeBytes + SecondStage::MAX_BYTES) as usize / 2;

/// Not below [`HALFWORDS`] for an address in neither.
#[inline]
pub(crate) fn halfword_index(address: u32) -> usize {
    match address.wrapping_sub(kRomBase) {
        offset @ ..kRomSizeBytes => offset as usize / 2,
        _ => (address.wrapping_sub(kWindowBase) as usize + kRomSizeBytes as usize) / 2,
    }
}
