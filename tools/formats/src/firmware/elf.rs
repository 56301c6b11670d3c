//! ELF: the bytes that `objcopy -O binary` would give, with the code's extent and the entry point.

use cairn_base::{Error, ErrorKind, Result, bail};
use object::elf::{self, FileHeader32};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};
use object::{LittleEndian as LE, ReadRef};
use rom_sys::bindings::kSlotSizeBytes;

use super::Firmware;
use crate::memory_file::Chunk;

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
    let sections = sections.filter_map(|section| load(section, &segments, data).transpose());
    arrange(sections.collect::<Result<_>>()?, header.e_entry(LE))
}

struct Section<'a> {
    /// At its load address.
    stored: Chunk<&'a [u8]>,
    run_address: u32,
    executable: bool,
}

impl Section<'_> {
    /// What is added to a load address to give the run address.
    fn displacement(&self) -> u32 {
        self.run_address.wrapping_sub(self.stored.address as u32)
    }
}

/// The sections that move together with the entry point run from flash. Any other is copied to
/// SRAM first, and so is data even if it holds functions.
fn arrange(sections: Vec<Section>, entry: u32) -> Result<Firmware> {
    let code = || sections.iter().filter(|section| section.executable);
    let has_entry = |section: &&Section| {
        (entry.wrapping_sub(section.run_address) as usize) < section.stored.bytes.len()
    };
    let Some(first) = code().find(has_entry).or(code().next()) else {
        bail!(Format, "this ELF file has no section of code");
    };
    let displacement = if has_entry(&first) { first.displacement() } else { 0 };
    let code = code()
        .filter(|section| section.displacement() == displacement)
        .map(|section| section.stored.address..section.stored.end())
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));

    let chunks = sections.iter().map(|Section { stored, .. }| Chunk { ..*stored }).collect();
    let mut firmware =
        Firmware::linked(chunks, code, Some(entry.wrapping_sub(displacement).into()))?;
    let start = firmware.address.unwrap_or_default().wrapping_add(displacement);
    (firmware.address, firmware.is_load_address) = (Some(start), false);

    let is_misplaced = |section: &&Section| {
        let is_inside = (section.run_address.wrapping_sub(start) as usize) < firmware.bytes.len();
        is_inside && section.displacement() != displacement
    };
    if let Some(section) = sections.iter().find(is_misplaced) {
        bail!(
            Format,
            "a section has the run address {:#x}, and its load address puts it at {:#x}\nAlign its load address as its run address is, as `ALIGN_WITH_INPUT` does.",
            section.run_address,
            (section.stored.address as u32).wrapping_add(displacement)
        );
    }
    Ok(firmware)
}

/// A section with its load address, which only the segment around it gives.
fn load<'a>(
    section: &elf::SectionHeader32<LE>,
    segments: &[elf::ProgramHeader32<LE>],
    data: impl ReadRef<'a>,
) -> Result<Option<Section<'a>>> {
    let bytes = section.data(LE, data).map_err(damaged)?;
    if bytes.is_empty() {
        return Ok(None);
    }
    let run_address = section.sh_addr(LE);
    let address = segments.iter().find_map(|segment| {
        let offset = section.sh_offset(LE).checked_sub(segment.p_offset(LE))?;
        (offset < segment.p_filesz(LE)).then(|| u64::from(segment.p_paddr(LE)) + u64::from(offset))
    });
    let Some(address) = address else {
        bail!(Format, "the section at {run_address:#x} is in no loadable segment")
    };
    let executable = section.sh_flags(LE).contains(elf::SHF_EXECINSTR);
    Ok(Some(Section { stored: Chunk { address, bytes }, run_address, executable }))
}

fn damaged(error: object::Error) -> Error {
    Error::from_source(ErrorKind::Format, error).within("this ELF file is damaged")
}
