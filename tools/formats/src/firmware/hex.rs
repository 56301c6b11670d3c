//! Intel HEX.

use cairn_base::{Error, ErrorKind, Result, bail};
use ihex::Record;
use rom_sys::bindings::kSlotSizeBytes;

use super::contents::{Chunk, Firmware};

/// Enough for a slot of 4-byte records, no two of them in order.
const MAX_PIECES: usize = kSlotSizeBytes as usize / 4;
/// Ends a text file from DOS.
const CONTROL_Z: char = '\x1a';

fn is_record(digits: &str) -> bool {
    digits.bytes().take_while(u8::is_ascii_hexdigit).count() >= 8
}

/// One record is enough: a damaged HEX file must get an error, not be signed as raw bytes.
pub(super) fn has_records(text: &str) -> bool {
    let starts_line = |line: &str| line.trim_start().strip_prefix(':').is_some_and(is_record);
    text.split(':').skip(1).any(is_record) && !text.contains(char::REPLACEMENT_CHARACTER)
        || text.split(['\r', '\n']).any(starts_line)
}

/// For a file that is not text: HEX that is padded with NULs, or is UTF-16 with no mark to say so.
pub(super) fn starts_with_record(bytes: &[u8]) -> bool {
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

pub(super) fn read(text: &str) -> Result<Firmware> {
    let (mut chunks, mut base, mut entry, mut ended, mut total) =
        (Vec::<Chunk<Vec<u8>>>::new(), 0, None, false, 0);
    let lines = (1..).zip(text.trim_end().trim_end_matches(CONTROL_Z).lines()).flat_map(
        |(number, line): (u32, _)| {
            line.split('\r').map(move |line| (number, without_comment(line)))
        },
    );
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let at_line = |error: Error| error.within(format_args!("Intel HEX line {number}"));
        if ended {
            return Err(at_line(Error::of(
                ErrorKind::Format,
                "there is more after the end-of-file record",
            )));
        }
        if let Some(stray) = line.chars().find(|&digit| digit != ':' && !digit.is_ascii_hexdigit())
        {
            return Err(at_line(Error::of(
                ErrorKind::Format,
                format_args!("a record has only a colon and hex digits, and this has {stray:?}"),
            )));
        }
        match line.parse().map_err(|error: ihex::ReaderError| {
            at_line(Error::from_source(ErrorKind::Format, error))
        })? {
            Record::Data { offset, value } if !value.is_empty() => {
                total += value.len();
                let address = base + u64::from(offset);
                match chunks.last_mut() {
                    Some(last) if last.address + last.bytes.len() as u64 == address => {
                        last.bytes.extend(value)
                    }
                    _ => chunks.push(Chunk { address, bytes: value, executable: false }),
                }
            }
            Record::Data { .. } => {}
            Record::ExtendedLinearAddress(high) => base = u64::from(high) << 16,
            Record::ExtendedSegmentAddress(segment) => base = u64::from(segment) << 4,
            Record::StartLinearAddress(address) => entry = Some(address.into()),
            Record::StartSegmentAddress { cs, ip } => {
                entry = Some((u64::from(cs) << 4) + u64::from(ip))
            }
            Record::EndOfFile => ended = true,
        }
        if chunks.len() > MAX_PIECES {
            return Err(at_line(Error::of(
                ErrorKind::Format,
                format_args!("the data is in more than {MAX_PIECES} separate pieces"),
            )));
        }
        if total > kSlotSizeBytes as usize {
            return Err(at_line(Error::of(
                ErrorKind::Format,
                format_args!("the data does not fit a slot of {kSlotSizeBytes} bytes"),
            )));
        }
    }
    if !ended {
        bail!(Format, "this Intel HEX file is cut short: it has no end-of-file record");
    }
    Firmware::from_chunks(chunks, entry)
}
