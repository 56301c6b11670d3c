//! A ROM's contents and symbols, from its ELF file.

use std::collections::BTreeMap;
use std::path::Path;

use cairn::{Error, Result, files};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Architecture, LittleEndian, Object, ObjectSymbol, SymbolKind};
use rom_sys::bindings::{kRomBase, kRomSizeBytes};

const FIRST_INSTRUCTION: usize = 0x80;

#[derive(Clone)]
pub struct Rom {
    bytes: Vec<u8>,
    functions: BTreeMap<u32, String>,
}

impl Rom {
    pub const SHIPPED_ELF: &[u8] = include_bytes!(env!("CAIRN_ROM_ELF"));
    pub const MAX_ELF_BYTES: u64 = 64 << 20;

    /// The ROM that was built with this simulator.
    pub fn shipped() -> Self {
        Self::from_elf(Self::SHIPPED_ELF).expect("the build made this ROM")
    }

    pub(crate) fn sigverify_harness() -> Self {
        Self::from_elf(include_bytes!(env!("CAIRN_SIGVERIFY_ELF")))
            .expect("the build made this ROM")
    }

    pub fn load(path: &Path) -> Result<Self> {
        let elf = files::read(path, Self::MAX_ELF_BYTES, "a ROM")?;
        Self::from_elf(&elf).map_err(|error| error.in_file(path))
    }

    pub fn from_elf(elf: &[u8]) -> Result<Self> {
        let file = ElfFile32::<LittleEndian>::parse(elf).ok();
        let file = file
            .filter(|file| file.architecture() == Architecture::Riscv32)
            .ok_or_else(|| Error::new("a ROM must be a whole ELF file for 32-bit RISC-V"))?;
        Ok(Self { bytes: contents(&file)?, functions: functions(&file) })
    }

    /// From the ROM's first byte to the last that the file gives.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Where each starts, and its name.
    pub fn functions(&self) -> impl Iterator<Item = (u32, &str)> {
        self.functions.iter().map(|(&address, name)| (address, name.as_str()))
    }

    /// The function that an address is in, and how far in.
    pub fn locate(&self, address: u32) -> Option<(&str, u32)> {
        let (start, name) = self.functions.range(..=address).next_back()?;
        (address < kRomBase + kRomSizeBytes).then_some((name, address - start))
    }
}

fn contents(file: &ElfFile32<LittleEndian>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let headers = file.elf_program_headers().iter();
    for header in headers.filter(|header| header.p_type(LittleEndian) == PT_LOAD) {
        let data = header.data(LittleEndian, file.data());
        let data = data.map_err(|()| Error::new("the ELF file is cut short"))?;
        if data.is_empty() {
            continue;
        }
        let address = header.p_paddr(LittleEndian);
        let start = address.wrapping_sub(kRomBase) as usize;
        let end = start + data.len();
        if end > kRomSizeBytes as usize {
            return Err(Error::new(format!(
                "{} bytes at {address:#x} are not within the ROM's {kRomSizeBytes} at {kRomBase:#x}",
                data.len()
            )));
        }
        bytes.resize(bytes.len().max(end), 0);
        bytes[start..end].copy_from_slice(data);
    }
    if bytes.len() <= FIRST_INSTRUCTION {
        let reset = kRomBase as usize + FIRST_INSTRUCTION;
        return Err(Error::new(format!("there is no code at {reset:#x}, where the core starts")));
    }
    Ok(bytes)
}

/// Labels in assembly count too, but not the assembler's own, which start with `$` or `.`.
fn functions(file: &ElfFile32<LittleEndian>) -> BTreeMap<u32, String> {
    file.symbols()
        .filter(|symbol| symbol.section_index().is_some())
        .filter(|symbol| matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Unknown))
        .filter_map(|symbol| Some((symbol.address() as u32, symbol.name().ok()?)))
        .filter(|(_, name)| !name.is_empty() && !name.starts_with(['$', '.']))
        .map(|(address, name)| (address, name.escape_debug().to_string()))
        .collect()
}
