//! Tells the formats of firmware apart, by their content.

use std::io::{Read, Seek};
use std::path::Path;

use cairn_base::{Result, bail, files};
use object::elf::ELFMAG;
use rom_sys::bindings::{self as rom};

use super::{Firmware, elf};
use crate::memory_file::{MAX_FILE_BYTES, intel_hex};
use crate::{key_file, user_files};

/// Far more than a slot, for an ELF file carries its debugging information.
const MAX_ELF_BYTES: u64 = 256 << 20;

impl Firmware {
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(path).map_err(|error| error.in_file(path))
    }

    fn read(path: &Path) -> Result<Self> {
        user_files::refuse_uri(path)?;
        let what = "firmware";
        let (mut file, mut bytes) = (files::open(path, MAX_ELF_BYTES, what)?, Vec::new());
        let start = (&file).take(ELFMAG.len() as u64).read_to_end(&mut bytes);
        start.map_err(|error| files::cannot_read(what, error))?;
        if bytes != ELFMAG {
            files::read_rest(file, MAX_FILE_BYTES, "firmware that is not ELF", &mut bytes)?;
        } else if file.rewind().is_ok() {
            // Only the parts that load are read.
            return elf::read(&object::ReadCache::new(file));
        } else {
            files::read_rest(file, MAX_ELF_BYTES, what, &mut bytes)?;
        }
        Self::from_bytes(&bytes)
    }

    /// Reads ELF, Intel HEX or a raw binary, told apart by content.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(&ELFMAG) {
            return elf::read(bytes);
        }
        if bytes.len() as u64 > MAX_FILE_BYTES {
            bail!(Format, "it is not ELF, and is too large for Intel HEX or a raw binary");
        }
        // What does not fit a slot is never signed as raw bytes, so it need not be searched.
        if bytes.len() <= rom::kSlotSizeBytes as usize && key_file::is_key_file(bytes) {
            bail!(Format, "this is a key, not firmware");
        }
        match files::text(bytes) {
            Some(text) if intel_hex::has_records(&text) => {
                let records = intel_hex::read(&text)?;
                return Self::linked(records.chunks, None, records.entry);
            }
            Some(text) if is_other_text(text.trim()) => bail!(
                Format,
                "this is text, and not Intel HEX\nGive the firmware as ELF, Intel HEX or a raw binary."
            ),
            None if intel_hex::starts_with_record(bytes) => {
                bail!(Format, "{}", intel_hex::HAS_NULS)
            }
            _ => {}
        }
        check_size(bytes.len() as u64)?;
        Ok(Self::raw(bytes.into()))
    }
}

/// S-records, a Verilog memory file, or a spec or device file given in the firmware's place.
fn is_other_text(text: &str) -> bool {
    let has_line = |marks: &[char], digits: usize| {
        let mut lines =
            text.split(['\r', '\n']).filter_map(|line| line.trim_start().strip_prefix(marks));
        lines.any(|rest| rest.bytes().take_while(u8::is_ascii_hexdigit).count() >= digits)
    };
    !text.contains(char::REPLACEMENT_CHARACTER)
        && (has_line(&['S', 's'], 9)
            || has_line(&['@'], 4)
            || text.contains('{') && text.ends_with('}'))
}

fn check_size(size: u64) -> Result<()> {
    if size == 0 {
        bail!(Format, "the file is empty");
    }
    if size > rom::kSlotSizeBytes.into() {
        bail!(
            Format,
            "it is not ELF or Intel HEX, and its {size} bytes do not fit a slot of {}",
            rom::kSlotSizeBytes
        );
    }
    Ok(())
}
