//! A second stage's code and symbols, from its ELF file. Its settings are left out: they are the
//! only part in which one owner's differs from another's.

use std::path::Path;

use cairn_base::{Result, bail};
use cairn_formats::user_files;
use object::{Object, ObjectSection};
use rom_sys::Otp;
use rom_sys::bindings::*;

use crate::symbols::{self, Symbols};

#[derive(Clone)]
pub struct SecondStage {
    elf: Vec<u8>,
    /// Its instructions, and then its constants.
    bytes: Vec<u8>,
    code_bytes: usize,
    symbols: Symbols,
}

impl SecondStage {
    /// Of its first instruction, in its slot.
    pub const CODE_OFFSET: u32 = kManifestSizeBytes + size_of::<stage_settings_t>() as u32;
    pub const ENTRY: u32 = kWindowBase + Self::CODE_OFFSET;
    /// From its slot's start.
    pub const MAX_BYTES: u32 = 32 << 10;

    /// The one that was built with this tool, as the SDK has it too.
    pub fn shipped() -> Self {
        Self::from_elf(include_bytes!(env!("CAIRN_SECOND_STAGE_ELF")).into())
            .expect("the build made this stage")
    }

    pub fn load(path: &Path) -> Result<Self> {
        let elf = user_files::read(path, symbols::MAX_ELF_BYTES, "a second stage")?;
        Self::from_elf(elf).map_err(|error| error.in_file(path))
    }

    pub fn from_elf(elf: Vec<u8>) -> Result<Self> {
        let file = symbols::parse(&elf, "a second stage")?;
        let (mut bytes, mut ends) = (Vec::new(), Vec::new());
        for name in [".text", ".rodata"] {
            let section = file.section_by_name(name);
            let placed = section.and_then(|it| Some((it.address(), it.data().ok()?)));
            match placed {
                Some((address, data))
                    if address == u64::from(Self::ENTRY) + bytes.len() as u64
                        && file.entry() == u64::from(Self::ENTRY)
                        && data.len().is_multiple_of(4)
                        && !data.is_empty() =>
                {
                    bytes.extend(data)
                }
                _ => bail!(
                    Format,
                    "this is not a second stage: its {name} is not where second_stage.ld puts it"
                ),
            }
            ends.push(bytes.len());
        }
        if bytes.len() > (Self::MAX_BYTES - Self::CODE_OFFSET) as usize {
            bail!(TooLarge, "a second stage must end within {} bytes", Self::MAX_BYTES);
        }
        let symbols = Symbols::of(&file);
        Ok(Self { elf, bytes, code_bytes: ends[0], symbols })
    }

    pub fn elf(&self) -> &[u8] {
        &self.elf
    }

    /// From [`Self::ENTRY`]: its instructions, and then its constants.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The instructions alone.
    pub fn code(&self) -> &[u8] {
        &self.bytes[..self.code_bytes]
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// All that follows the manifest, with these settings.
    pub fn payload(&self, policy: &Otp, owner_offset: u32) -> Vec<u8> {
        let header = [kStageSettingsMagic, owner_offset].map(u32::to_le_bytes);
        [header.as_flattened(), policy, &self.bytes].concat()
    }

    /// Whether an image has this code and these constants, whatever its settings.
    pub fn is_in(&self, image: &[u8]) -> bool {
        image.get(Self::CODE_OFFSET as usize..).is_some_and(|rest| rest.starts_with(&self.bytes))
    }
}
