//! The one part of a ROM's ELF file that is neither contents nor symbols: who compiled it.

/// Offsets in ELF32's file header, and then in a section's header.
const SECTION_TABLE: usize = 0x20;
const SECTION_HEADER_BYTES: usize = 0x2e;
const SECTION_COUNT: usize = 0x30;
const NAMES_SECTION: usize = 0x32;
const SECTION_OFFSET: usize = 0x10;
const SECTION_SIZE: usize = 0x14;

/// The strings of `.comment`, which a stripped file may lack.
pub(crate) fn compiler(elf: &[u8]) -> Option<String> {
    let strings = section(elf, b".comment\0")?.split(|&byte| byte == 0);
    let strings = strings.filter(|string| !string.is_empty()).map(String::from_utf8_lossy);
    Some(strings.collect::<Vec<_>>().join("; "))
}

fn section<'a>(elf: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    let word = |at: usize| Some(u32::from_le_bytes(*elf.get(at..)?.first_chunk()?) as usize);
    let half = |at: usize| Some(usize::from(u16::from_le_bytes(*elf.get(at..)?.first_chunk()?)));
    let (table, header_bytes) = (word(SECTION_TABLE)?, half(SECTION_HEADER_BYTES)?);
    let header = |index: usize| table + index * header_bytes;
    let contents = |header: usize| {
        elf.get(word(header + SECTION_OFFSET)?..)?.get(..word(header + SECTION_SIZE)?)
    };
    let names = contents(header(half(NAMES_SECTION)?))?;
    let is_named = |&header: &usize| {
        word(header).and_then(|at| names.get(at..)).is_some_and(|it| it.starts_with(name))
    };
    contents((0..half(SECTION_COUNT)?).map(header).find(is_named)?)
}
