//! Reads a target's Hjson file, and the files that it names.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use cairn_base::{Error, Result, bail};
use cairn_formats::hjson::{self, FileName, Number, Object, given};
use cairn_formats::user_files;
use cairn_iss::Verdict;
use cairn_iss::target::{Board, Contents, Device, Region};
use cairn_memories::{MAX_ELF_BYTES, parse_elf, source_name};
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object as _, ObjectSymbol, SymbolKind};
use serde::{Deserialize, Deserializer};

use super::check::{self, MAX_ITEMS, MAX_LOADED_BYTES};
use super::isa;
use crate::listing::REGISTER_NAMES;
use crate::origin::Input;

const MAX_FILE_BYTES: u64 = 64 << 10;

/// A name, a symbol or a number, as it was spelt.
struct Word(String);

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        hjson::scalar(deserializer).map(Self)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TargetFile {
    #[serde(default, deserialize_with = "given")]
    name: Option<Word>,
    elf: FileName,
    #[serde(default, deserialize_with = "given")]
    isa: Option<Word>,
    #[serde(default, deserialize_with = "given")]
    entry: Option<Word>,
    #[serde(default)]
    registers: BTreeMap<String, Word>,
    memory: Vec<Object<MemoryEntry>>,
    #[serde(default)]
    devices: Vec<Object<DeviceEntry>>,
    #[serde(default)]
    load: Vec<Object<LoadEntry>>,
    #[serde(default)]
    attacker: Vec<Object<Span>>,
    accepted: Vec<Word>,
    refused: Vec<Word>,
    #[serde(default)]
    caught: Vec<Word>,
    #[serde(default, deserialize_with = "given")]
    max_instructions: Option<Number<u64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MemoryEntry {
    address: Word,
    size: Number,
    access: Word,
    #[serde(default)]
    fill: Number<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DeviceEntry {
    address: Word,
    size: Number,
    #[serde(default)]
    reads: Number,
    #[serde(default)]
    step: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LoadEntry {
    file: FileName,
    address: Word,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Span {
    address: Word,
    size: Number,
}

pub(super) struct Loaded {
    pub name: String,
    pub elf: Vec<u8>,
    pub board: Board,
    pub inputs: Vec<Input>,
}

type Elf<'a> = ElfFile32<'a, LittleEndian>;

pub(super) fn load(path: &Path) -> Result<Loaded> {
    let text = user_files::read(path, MAX_FILE_BYTES, "a target")?;
    let file: TargetFile = hjson::parse(&text).map_err(|error| error.in_file(path))?;
    let mut inputs = vec![Input::of(Path::new(path.file_name().unwrap_or_default()), &text)];
    let mut read = |FileName(name): &FileName, limit, what| {
        let bytes = user_files::read(&user_files::folder_of(path).join(name), limit, what)?;
        inputs.push(Input::of(name, &bytes));
        Ok(bytes)
    };
    let elf = read(&file.elf, MAX_ELF_BYTES, "an ELF file")?;
    let parsed = parse_elf(&elf, "`elf`").map_err(|error| error.in_file(path))?;
    let board = file.board(&parsed, |name, limit| read(name, limit, "what is left for `load`"));
    let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into();
    let name = file.name.map(|name| name.0).filter(|name| !name.is_empty()).unwrap_or_else(stem);
    Ok(Loaded { name, board: board.map_err(|error| error.in_file(path))?, elf, inputs })
}

/// A number, or every symbol of that name and every copy that the compiler has made of it.
fn addresses(elf: &Elf, Word(word): &Word) -> Result<Vec<u32>> {
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok(vec![hjson::parse_word(word).map_err(Error::new)?]);
    }
    let is_named = |name: &str| name == word || name.contains('.') && source_name(name) == word;
    let symbols = elf.symbols().filter(|it| !it.is_undefined() && it.kind() != SymbolKind::File);
    let found = symbols.filter(|it| it.name().is_ok_and(is_named)).map(|it| it.address() as u32);
    let mut found: Vec<u32> = found.filter(|_| !word.is_empty()).collect();
    found.dedup();
    if found.is_empty() {
        bail!(
            Format,
            "the ELF file has no symbol {word:?}\nA function that was inlined has none. In Hjson, a value with no quotes runs to the end of its line."
        );
    }
    Ok(found)
}

fn address(elf: &Elf, word: &Word) -> Result<u32> {
    match addresses(elf, word)?[..] {
        [only] => Ok(only),
        _ => bail!(Format, "the ELF file has several symbols {:?}\nGive an address.", word.0),
    }
}

fn span(elf: &Elf, start: &Word, Number(size): Number) -> Result<RangeInclusive<u32>> {
    let start = address(elf, start)?;
    match size.checked_sub(1).and_then(|last| start.checked_add(last)) {
        Some(end) => Ok(start..=end),
        None => bail!(Format, "a `size` of {size:#x} at {start:#x} is empty, or passes 4 GiB"),
    }
}

fn region(elf: &Elf, entry: &MemoryEntry) -> Result<Region> {
    let access = entry.access.0.to_ascii_lowercase();
    if !access.contains('r') || !access.chars().all(|letter| "rwx-".contains(letter)) {
        bail!(Format, "`access` is {:?}, and should be r, rw, rx or rwx", entry.access.0);
    }
    Ok(Region {
        addresses: span(elf, &entry.address, entry.size)?,
        is_writable: access.contains('w'),
        is_executable: access.contains('x'),
        fill: entry.fill.0,
    })
}

fn register_number(name: &str) -> Result<u8> {
    let name = name.to_ascii_lowercase();
    let is_named = |&n: &u8| name == REGISTER_NAMES[usize::from(n)] || name == format!("x{n}");
    (1..32).find(is_named).ok_or_else(|| Error::new(format!("no register {name:?} can be set")))
}

impl TargetFile {
    /// `read` is given a file's name, and the most bytes that it may have.
    fn board(
        &self,
        elf: &Elf,
        mut read: impl FnMut(&FileName, u64) -> Result<Vec<u8>>,
    ) -> Result<Board> {
        let device = |Object(it): &Object<DeviceEntry>| {
            let addresses = span(elf, &it.address, it.size)?;
            Ok(Device { addresses, reads: it.reads.0, step: it.step.0 })
        };
        let register =
            |(name, value): (&String, _)| Ok((register_number(name)?, address(elf, value)?));
        let attacker = self.attacker.iter().map(|Object(it)| span(elf, &it.address, it.size));
        let mut board = Board {
            extensions: isa::parse(self.isa.as_ref().map_or(isa::DEFAULT, |isa| &isa.0))?,
            entry: self.entry.as_ref().map_or(Ok(elf.entry() as u32), |it| address(elf, it))?,
            registers: self.registers.iter().map(register).collect::<Result<_>>()?,
            memory: self.memory.iter().map(|it| region(elf, &it.0)).collect::<Result<_>>()?,
            devices: self.devices.iter().map(device).collect::<Result<_>>()?,
            contents: Vec::new(),
            attacker: attacker.collect::<Result<_>>()?,
            verdicts: self.verdicts(elf)?,
            max_instructions: self.max_instructions.map(|most| most.0),
        };
        check::map(&board)?;
        if self.load.len() > MAX_ITEMS {
            bail!(TooLarge, "`load` may have {MAX_ITEMS} entries");
        }

        let mut room = MAX_LOADED_BYTES;
        let segments = elf.elf_program_headers().iter();
        for header in segments.filter(|header| header.p_type(LittleEndian) == PT_LOAD) {
            let bytes = header.data(LittleEndian, elf.data());
            let bytes = bytes.map_err(|()| Error::new("the ELF file is cut short"))?;
            let address = header.p_paddr(LittleEndian);
            check::is_in_memory(&board, address, bytes.len() as u64, "the ELF file")?;
            let Some(left) = room.checked_sub(bytes.len() as u64) else {
                bail!(TooLarge, "the ELF file may load {} MiB", MAX_LOADED_BYTES >> 20);
            };
            room = left;
            board.contents.push(Contents { address, bytes: bytes.into() });
        }
        for Object(entry) in &self.load {
            let (address, bytes) = (address(elf, &entry.address)?, read(&entry.file, room)?);
            check::is_in_memory(
                &board,
                address,
                bytes.len() as u64,
                &format!("{:?}", entry.file.0),
            )?;
            room -= bytes.len() as u64;
            board.contents.push(Contents { address, bytes });
        }
        Ok(board)
    }

    fn verdicts(&self, elf: &Elf) -> Result<BTreeMap<u32, Verdict>> {
        let lists = [
            (&self.accepted, Verdict::Accepted),
            (&self.refused, Verdict::Refused),
            (&self.caught, Verdict::Caught),
        ];
        let mut verdicts = BTreeMap::new();
        for (words, verdict) in lists {
            for word in words {
                for address in addresses(elf, word)? {
                    if verdicts.insert(address, verdict).is_some_and(|other| other != verdict) {
                        bail!(
                            Format,
                            "{:?} is at {address:#x}, which is in two of `accepted`, `refused` and `caught`\nA compiler may merge functions that have the same code.",
                            word.0
                        );
                    }
                }
            }
        }
        Ok(verdicts)
    }
}
