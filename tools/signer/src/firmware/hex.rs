//! Intel HEX.

use ihex::Record;
use rom_sys::bindings::kSlotSizeBytes;

use super::{Chunk, Firmware};
use crate::error::bail;
use crate::{Error, Result};

/// One record is enough: a damaged HEX file must get an error, not be signed as raw bytes.
pub(super) fn has_records(text: &str) -> bool {
    let is_record = |digits: &str| digits.bytes().take_while(u8::is_ascii_hexdigit).count() >= 8;
    text.split(':').skip(1).any(is_record) && !text.contains(char::REPLACEMENT_CHARACTER)
        || text.strip_prefix(':').is_some_and(is_record)
}

pub(super) fn read(text: &str) -> Result<Firmware> {
    let (mut chunks, mut base, mut entry, mut ended, mut total) = (Vec::new(), 0, None, false, 0);
    let lines = (1..).zip(text.lines()).flat_map(|(number, line): (u32, _)| {
        line.split('\r').map(move |line| (number, line.trim()))
    });
    for (number, line) in lines.filter(|(_, line)| !line.is_empty()) {
        let at_line = |error: Error| error.within(format_args!("Intel HEX line {number}"));
        if ended {
            return Err(at_line(Error::new("there is more after the end-of-file record")));
        }
        if !line.is_ascii() {
            return Err(at_line(Error::new("a record has only a colon and hex digits")));
        }
        match line.parse().map_err(|error: ihex::ReaderError| at_line(Error::new(error)))? {
            Record::Data { offset, value } if !value.is_empty() => {
                total += value.len();
                chunks.push(Chunk {
                    address: base + u64::from(offset),
                    bytes: value,
                    executable: false,
                });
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
        if total > kSlotSizeBytes as usize {
            return Err(at_line(Error::new(format_args!(
                "the data does not fit a slot of {kSlotSizeBytes} bytes"
            ))));
        }
    }
    if !ended {
        bail!("this Intel HEX file is cut short: it has no end-of-file record");
    }
    Firmware::from_chunks(chunks, entry)
}
