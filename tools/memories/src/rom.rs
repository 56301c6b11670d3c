//! A ROM's contents and symbols, from its ELF file.

use std::path::Path;

use cairn_base::{Error, ErrorKind, Result};
use cairn_formats::user_files;
use object::LittleEndian;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use rom_sys::bindings::{kRomBase, kRomSizeBytes};

use crate::symbols::{self, Symbols};

const FIRST_INSTRUCTION: usize = 0x80;
const LAYER2_REVISION: u32 = 1;

#[derive(Clone)]
pub struct Rom {
    bytes: Vec<u8>,
    symbols: Symbols,
    uses_layer2: bool,
    compiler: Option<String>,
}

impl Rom {
    pub const SHIPPED_ELF: &[u8] = include_bytes!(env!("CAIRN_ROM_ELF"));
    pub const MAX_ELF_BYTES: u64 = symbols::MAX_ELF_BYTES;
    /// What to tell the user of a ROM that does not [use layer 2](Self::uses_layer2).
    pub const WITHOUT_LAYER2: &str = "this ROM has no Cairn note, so it runs with layer 2 tied off\n\
        The monitor, the firewall and the verdicts are out, as in the first release. A real chip has no such switch.";

    /// The ROM that was built with this simulator.
    pub fn shipped() -> Self {
        Self::from_elf(Self::SHIPPED_ELF).expect("the build made this ROM")
    }

    pub fn load(path: &Path) -> Result<Self> {
        let elf = user_files::read(path, Self::MAX_ELF_BYTES, "a ROM")?;
        Self::from_elf(&elf).map_err(|error| error.in_file(path))
    }

    pub fn from_elf(elf: &[u8]) -> Result<Self> {
        let file = symbols::parse(elf, "a ROM")?;
        Ok(Self {
            bytes: contents(&file)?,
            symbols: Symbols::of(&file),
            uses_layer2: has_note(&file)?,
            compiler: symbols::compiler(&file),
        })
    }

    /// From the ROM's first byte to the last that the file gives.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it carries the note of `rom/boot/note.S`. Any other ROM is run with layer 2 tied off.
    pub fn uses_layer2(&self) -> bool {
        self.uses_layer2
    }

    /// Its name and version, if the ELF file has a `.comment`.
    pub fn compiler(&self) -> Option<&str> {
        self.compiler.as_deref()
    }

    /// Where each starts, and its name.
    pub fn functions(&self) -> impl Iterator<Item = (u32, &str)> {
        self.symbols.iter()
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The function that an address is in, and how far in.
    pub fn locate(&self, address: u32) -> Option<(&str, u32)> {
        self.symbols.locate(address)
    }
}

fn contents(file: &ElfFile32<LittleEndian>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let headers = file.elf_program_headers().iter();
    for header in headers.filter(|header| header.p_type(LittleEndian) == PT_LOAD) {
        let data = header.data(LittleEndian, file.data());
        let data = data.map_err(|()| Error::of(ErrorKind::Format, "the ELF file is cut short"))?;
        if data.is_empty() {
            continue;
        }
        let address = header.p_paddr(LittleEndian);
        let start = address.wrapping_sub(kRomBase) as usize;
        let end = start + data.len();
        if end > kRomSizeBytes as usize {
            return Err(Error::of(
                ErrorKind::Format,
                format!(
                    "{} bytes at {address:#x} are not within the ROM's {kRomSizeBytes} at {kRomBase:#x}",
                    data.len()
                ),
            ));
        }
        bytes.resize(bytes.len().max(end), 0);
        bytes[start..end].copy_from_slice(data);
    }
    if bytes.len() <= FIRST_INSTRUCTION {
        let reset = kRomBase as usize + FIRST_INSTRUCTION;
        return Err(Error::of(
            ErrorKind::Format,
            format!("there is no code at {reset:#x}, where the core starts"),
        ));
    }
    Ok(bytes)
}

fn has_note(file: &ElfFile32<LittleEndian>) -> Result<bool> {
    let damaged =
        |error| Error::of(ErrorKind::Format, format!("its ELF notes are damaged: {error}"));
    for section in file.elf_section_table().iter() {
        for note in section.notes(LittleEndian, file.data()).map_err(damaged)?.into_iter().flatten()
        {
            match note.map_err(damaged)? {
                note if note.name() != b"Cairn" => {}
                note if note.desc() == LAYER2_REVISION.to_le_bytes() => return Ok(true),
                _ => {
                    return Err(Error::of(
                        ErrorKind::Format,
                        "its note names a later chip than this tool has",
                    ));
                }
            }
        }
    }
    Ok(false)
}
