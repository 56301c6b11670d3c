//! Intel HEX firmware. What the signer accepts boots, with each record's data at its address.

use cairn::Firmware;
use ihex::Record;
use rom_sys::bindings::*;

use super::firmware::sign_and_boot;
use crate::Reply;
use crate::fixtures::code;
use crate::text::read_as_saved;

/// Makes a line's count and checksum right, if it is a colon and hex digits.
fn mended(line: &str) -> String {
    let digits = line.strip_prefix(':').and_then(|digits| hex::decode(digits).ok());
    let Some([_, fields @ .., _]) = digits.as_deref() else { return line.into() };
    let count = fields.len().wrapping_sub(3) as u8;
    let checksum = fields.iter().fold(count.wrapping_neg(), |sum, byte| sum.wrapping_sub(*byte));
    format!(":{count:02X}{}{checksum:02X}", hex::encode_upper(fields))
}

pub fn run(input: &[u8]) -> Reply {
    let as_given = sign_and_boot(input);
    // Otherwise hardly a change would get past the checksums.
    let text = str::from_utf8(input)?.lines().map(mended).collect::<Vec<_>>().join("\n");
    let is_hex = text.is_ascii() && text.starts_with(':') && !text.contains('\0');
    let records = is_hex.then(|| ihex::Reader::new(&text).collect::<Result<Vec<_>, _>>());
    let Some(Ok(records)) = records else { return Ok(as_given.map(drop)?) };
    read_as_saved(text.as_bytes(), |file| Firmware::from_bytes(file).map(|it| format!("{it:?}")))?;

    let (image, mut base) = (sign_and_boot(text.as_bytes())?, 0);
    for record in records {
        match record {
            Record::ExtendedLinearAddress(high) => base = u32::from(high) << 16,
            Record::ExtendedSegmentAddress(segment) => base = u32::from(segment) << 4,
            Record::Data { offset, value } if !value.is_empty() => {
                let place = (base + u32::from(offset)) % kSlotSizeBytes;
                let in_manifest = place < kManifestSizeBytes;
                assert!(in_manifest || image.bytes()[place as usize..].starts_with(&value));
            }
            _ => {}
        }
    }
    Ok(())
}

fn linked_at(base: u32) -> Vec<u8> {
    let (start, code) = (base + kManifestSizeBytes, code());
    let data = |index: usize| Record::Data {
        offset: start as u16 + 16 * index as u16,
        value: code[16 * index..][..16].to_vec(),
    };
    let records = [
        Record::ExtendedSegmentAddress(0x1000),
        Record::ExtendedLinearAddress((base >> 16) as u16),
        data(0),
        data(3),
        data(1),
        Record::StartSegmentAddress { cs: 1, ip: 2 },
        Record::StartLinearAddress(start + 4),
        Record::EndOfFile,
    ];
    ihex::create_object_file_representation(&records).expect("it has an end").into_bytes()
}

pub fn seeds() -> Vec<Vec<u8>> {
    [kWindowBase, kFlashBase + kSlotSizeBytes].map(linked_at).into()
}
