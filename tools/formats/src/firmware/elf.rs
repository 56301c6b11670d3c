//! ELF: the bytes that `objcopy -O binary` would give, with the code's extent and the entry point.

use cairn_base::{Error, ErrorKind, Result, bail};
use object::elf::{self, FileHeader32};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};
use object::{LittleEndian as LE, ReadRef};
use rom_sys::bindings::kSlotSizeBytes;

use super::contents::{Chunk, Firmware};

/// A linked image has tens of each. Every section is looked for in every segment.
const MAX_SEGMENTS: u32 = 256;
const MAX_SECTIONS: u32 = 65_536;

pub(super) fn read<'a>(data: impl ReadRef<'a>) -> Result<Firmware> {
    let header = FileHeader32::<LE>::parse(data).ok();
    let Some(header) =
        header.filter(|header| header.is_little_endian() && header.e_machine(LE) == elf::EM_RISCV)
    else {
        bail!(Format, "this ELF file is damaged, or is not for 32-bit RISC-V");
    };
    let counts =
        (header.phnum(LE, data).map_err(damaged)?, header.shnum(LE, data).map_err(damaged)?);
    if counts.0 > MAX_SEGMENTS || counts.1 > MAX_SECTIONS {
        bail!(
            Format,
            "this ELF file has more than {MAX_SEGMENTS} segments or {MAX_SECTIONS} sections"
        );
    }
    let mut segments = header.program_headers(LE, data).map_err(damaged)?.to_vec();
    segments.retain(|segment| segment.p_type(LE) == elf::PT_LOAD);
    if segments.is_empty() {
        bail!(Format, "this ELF file has not been linked");
    }
    // Sections, because the first segment often holds the file's own headers too.
    let sections = header.section_headers(LE, data).map_err(damaged)?.iter();
    let sections = sections.filter(|section| section.sh_flags(LE).contains(elf::SHF_ALLOC));
    let size: u64 =
        sections.clone().filter_map(|section| section.file_range(LE)).map(|(_, size)| size).sum();
    if size > kSlotSizeBytes.into() {
        bail!(
            Format,
            "this ELF file loads {size} bytes, which do not fit a slot of {kSlotSizeBytes}"
        );
    }
    let chunks = sections.filter_map(|section| load(section, &segments, data).transpose());
    let chunks = chunks.collect::<Result<Vec<_>>>()?;
    if !chunks.iter().any(|chunk| chunk.executable) {
        bail!(Format, "this ELF file has no section of code");
    }
    Firmware::from_chunks(chunks, Some(header.e_entry(LE).into()))
}

/// A section at its load address, which only the segment around it gives.
fn load<'a>(
    section: &elf::SectionHeader32<LE>,
    segments: &[elf::ProgramHeader32<LE>],
    data: impl ReadRef<'a>,
) -> Result<Option<Chunk<&'a [u8]>>> {
    let flags = section.sh_flags(LE);
    let bytes = section.data(LE, data).map_err(damaged)?;
    let address = segments.iter().find_map(|segment| {
        let offset = section.sh_offset(LE).checked_sub(segment.p_offset(LE))?;
        (offset < segment.p_filesz(LE)).then(|| u64::from(segment.p_paddr(LE)) + u64::from(offset))
    });
    match address {
        _ if bytes.is_empty() => Ok(None),
        Some(address) => {
            Ok(Some(Chunk { address, bytes, executable: flags.contains(elf::SHF_EXECINSTR) }))
        }
        None => {
            bail!(Format, "the section at {:#x} is in no loadable segment", section.sh_addr(LE))
        }
    }
}

fn damaged(error: object::Error) -> Error {
    Error::from_source(ErrorKind::Format, error).within("this ELF file is damaged")
}
