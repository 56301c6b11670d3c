//! Intel HEX.

use cairn_base::{ErrorKind, OfKind, Result, bail};
use ihex::Record;
use rom_sys::bindings::kFlashSizeBytes;

use super::chunks::{Chunk, append};

/// Enough for a flash of 4-byte records, no two of them in order.
const MAX_PIECES: usize = kFlashSizeBytes as usize / 4;
const RECORD_BYTES: usize = 16;
/// Ends a text file from DOS.
const CONTROL_Z: char = '\x1a';

pub(crate) const HAS_NULS: &str = "this is Intel HEX with NUL bytes in it\nSave it as plain ASCII, or as UTF-16 with a byte-order mark.";

fn is_record(digits: &str) -> bool {
    digits.bytes().take_while(u8::is_ascii_hexdigit).count() >= 8
}

/// One record is enough: a damaged HEX file must get an error, not be signed as raw bytes.
pub(crate) fn has_records(text: &str) -> bool {
    let starts_line = |line: &str| line.trim_start().strip_prefix(':').is_some_and(is_record);
    text.split(':').skip(1).any(is_record) && !text.contains(char::REPLACEMENT_CHARACTER)
        || text.split(['\r', '\n']).any(starts_line)
}

/// For a file that is not text: HEX that is padded with NULs, or is UTF-16 with no mark to say so.
pub(crate) fn starts_with_record(bytes: &[u8]) -> bool {
    let start: Vec<u8> = bytes.iter().copied().take(64).filter(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&start)
        .trim_start_matches(['\u{feff}', '\r', '\n'])
        .strip_prefix(':')
        .is_some_and(is_record)
}

fn without_comment(line: &str) -> &str {
    let end = [";", "#", "//"].iter().filter_map(|mark| line.find(mark)).min();
    line[..end.unwrap_or(line.len())].trim()
}

#[derive(Default)]
pub(crate) struct Records {
    pub chunks: Vec<Chunk>,
    pub entry: Option<u64>,
    base: u64,
    data_bytes: usize,
    ended: bool,
}

pub(crate) fn read(text: &str) -> Result<Records> {
    let mut records = Records::default();
    for (number, line) in (1u32..).zip(text.trim_end().trim_end_matches(CONTROL_Z).lines()) {
        let mut parts = line.split('\r').map(without_comment).filter(|part| !part.is_empty());
        let added = parts.try_for_each(|record| records.add(record));
        added.map_err(|error| error.within(format_args!("Intel HEX line {number}")))?;
    }
    if !records.ended {
        bail!(Format, "this Intel HEX file is cut short: it has no end-of-file record");
    }
    Ok(records)
}

impl Records {
    fn add(&mut self, line: &str) -> Result<()> {
        if self.ended {
            bail!(Format, "there is more after the end-of-file record");
        }
        if let Some(stray) = line.chars().find(|&digit| digit != ':' && !digit.is_ascii_hexdigit())
        {
            bail!(Format, "a record has only a colon and hex digits, and this has {stray:?}");
        }
        match line.parse::<Record>().of_kind(ErrorKind::Format)? {
            Record::Data { value, .. } if value.is_empty() => {}
            Record::Data { offset, value } => {
                self.data_bytes += value.len();
                append(&mut self.chunks, self.base + u64::from(offset), &value);
            }
            Record::ExtendedLinearAddress(high) => self.base = u64::from(high) << 16,
            Record::ExtendedSegmentAddress(segment) => self.base = u64::from(segment) << 4,
            Record::StartLinearAddress(address) => self.entry = Some(address.into()),
            Record::StartSegmentAddress { cs, ip } => {
                self.entry = Some((u64::from(cs) << 4) + u64::from(ip))
            }
            Record::EndOfFile => self.ended = true,
        }
        if self.chunks.len() > MAX_PIECES {
            bail!(Format, "the data is in more than {MAX_PIECES} separate pieces");
        }
        if self.data_bytes > kFlashSizeBytes as usize {
            bail!(Format, "the data does not fit a flash of {kFlashSizeBytes} bytes");
        }
        Ok(())
    }
}

/// `start` is a multiple of a record's size, so no record crosses into another 64 KiB.
pub(super) fn write(start: u32, bytes: &[u8]) -> Result<String> {
    let mut records = Vec::new();
    for (value, address) in bytes.chunks(RECORD_BYTES).zip((start..).step_by(RECORD_BYTES)) {
        let (high, offset) = ((address >> 16) as u16, address as u16);
        if address == start || offset == 0 {
            records.push(Record::ExtendedLinearAddress(high));
        }
        records.push(Record::Data { offset, value: value.into() });
    }
    records.push(Record::EndOfFile);
    ihex::create_object_file_representation(&records).of_kind(ErrorKind::Format)
}
