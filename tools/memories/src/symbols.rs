//! The names of addresses in code, from ELF files.

use std::collections::BTreeMap;
use std::path::Path;

use cairn_base::{Error, ErrorKind, Result};
use cairn_formats::user_files;
use object::read::elf::ElfFile32;
use object::{
    Architecture, LittleEndian, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind,
};

pub const MAX_ELF_BYTES: u64 = 64 << 20;

/// `what` is the file's role, such as "a ROM".
pub fn parse<'a>(elf: &'a [u8], what: &str) -> Result<ElfFile32<'a, LittleEndian>> {
    let file = ElfFile32::parse(elf).ok();
    file.filter(|file| file.architecture() == Architecture::Riscv32).ok_or_else(|| {
        Error::of(ErrorKind::Format, format!("{what} must be a whole ELF file for 32-bit RISC-V"))
    })
}

/// Its name and version, if the file has a `.comment`.
pub fn compiler(file: &ElfFile32<LittleEndian>) -> Option<String> {
    let comment = String::from_utf8_lossy(file.section_by_name(".comment")?.data().ok()?);
    Some(comment.split('\0').filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; "))
}

/// GCC marks a specialised copy of a function with a suffix such as `.isra.0`.
pub fn source_name(symbol: &str) -> &str {
    symbol.split_once('.').map_or(symbol, |(name, _)| name)
}

/// By its start: each symbol's name, and the end of its section.
#[derive(Clone, Default)]
pub struct Symbols(BTreeMap<u32, (String, u64)>);

impl Symbols {
    pub fn load(path: &Path) -> Result<Self> {
        let elf = user_files::read(path, MAX_ELF_BYTES, "an ELF file")?;
        Self::from_elf(&elf).map_err(|error| error.in_file(path))
    }

    pub fn from_elf(elf: &[u8]) -> Result<Self> {
        parse(elf, "a file of symbols").map(|file| Self::of(&file))
    }

    /// Labels in assembly count too, but not the assembler's own, which start with `$` or `.`.
    pub(crate) fn of(file: &ElfFile32<LittleEndian>) -> Self {
        let mut symbols: Vec<_> = file.symbols().collect();
        symbols.retain(|symbol| matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Unknown));
        // Of two at one address the later is kept, and a function says more than a label.
        symbols.sort_by_key(|symbol| symbol.kind() == SymbolKind::Text);
        let named = symbols.iter().filter_map(|symbol| {
            let section = file.section_by_index(symbol.section_index()?).ok()?;
            let (name, end) = (symbol.name().ok()?, section.address() + section.size());
            let is_code = section.kind() == SectionKind::Text && symbol.address() < end;
            (is_code && !name.is_empty() && !name.starts_with(['$', '.']))
                .then(|| (symbol.address() as u32, (name.escape_debug().to_string(), end)))
        });
        Self(named.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Where each starts, and its name.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &str)> {
        self.0.iter().map(|(&address, (name, _))| (address, name.as_str()))
    }

    /// The function that an address is in, and how far in.
    pub fn locate(&self, address: u32) -> Option<(&str, u32)> {
        let (start, (name, end)) = self.0.range(..=address).next_back()?;
        (u64::from(address) < *end).then_some((name, address - start))
    }

    /// As `main+0x12`.
    pub fn name(&self, address: u32) -> Option<String> {
        self.locate(address).map(|(function, offset)| format!("{function}+{offset:#x}"))
    }
}
