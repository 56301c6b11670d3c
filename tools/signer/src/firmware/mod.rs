//! Firmware in any of its file formats, brought to one form: bytes that start with a manifest.

mod elf;
mod hex;

use std::io::{Read, Seek};
use std::ops::Range;
use std::path::Path;

use object::elf::ELFMAG;
use rom_sys::bindings::{self as rom, manifest_t};

use crate::error::bail;
use crate::manifest::{self, MANIFEST_BYTES};
use crate::{Result, files, keys};

/// Far more than a slot, for an ELF file carries its debugging information.
const MAX_ELF_BYTES: u64 = 256 << 20;
/// Room for a slot's worth of data in the shortest records.
const MAX_HEX_BYTES: usize = 16 << 20;

/// Code and data, with what their file says about where they run.
#[derive(Clone, Debug)]
pub struct Firmware {
    /// From the lowest address to the highest, with zeros in any gaps.
    pub(crate) bytes: Vec<u8>,
    /// The address of the first byte. A raw binary has none.
    pub(crate) address: Option<u32>,
    /// Offsets into `bytes`, where the file gives them.
    pub(crate) code: Option<Range<u32>>,
    pub(crate) entry: Option<u32>,
}

/// Bytes that a linked file puts at an address.
struct Chunk<Bytes> {
    address: u64,
    bytes: Bytes,
    executable: bool,
}

impl Firmware {
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(path).map_err(|error| error.in_file(path))
    }

    fn read(path: &Path) -> Result<Self> {
        let what = "firmware";
        let (mut file, mut bytes) = (files::open(path, MAX_ELF_BYTES, what)?, Vec::new());
        let start = (&file).take(ELFMAG.len() as u64).read_to_end(&mut bytes);
        start.map_err(|error| files::cannot_read(what, &error))?;
        if bytes != ELFMAG {
            files::read_rest(file, MAX_HEX_BYTES as u64, "firmware that is not ELF", &mut bytes)?;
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
        if bytes.len() > MAX_HEX_BYTES {
            bail!("it is not ELF, and is too large for Intel HEX or a raw binary");
        }
        // What does not fit a slot is never signed as raw bytes, so it need not be searched.
        if bytes.len() <= rom::kSlotSizeBytes as usize && keys::is_key_file(bytes) {
            bail!("this is a key, not firmware");
        }
        match files::text(bytes) {
            Some(text) if hex::has_records(&text) => return hex::read(&text),
            Some(text) if is_other_text(text.trim()) => bail!(
                "this is text, and not Intel HEX\nGive the firmware as ELF, Intel HEX or a raw binary."
            ),
            None if hex::starts_with_record(bytes) => bail!(
                "this is Intel HEX with NUL bytes in it\nSave it as plain ASCII, or as UTF-16 with a byte-order mark."
            ),
            _ => {}
        }
        check_size(bytes.len() as u64)?;
        Ok(Self { bytes: bytes.to_vec(), address: None, code: None, entry: None })
    }

    /// Whether the file was a raw binary with a manifest, so that an image of it loses nothing.
    pub fn is_image(&self) -> bool {
        self.address.is_none() && self.manifest().is_some()
    }

    pub(crate) fn manifest(&self) -> Option<manifest_t> {
        manifest::recognise(&self.bytes)
    }

    /// Whether blank bytes were left for a manifest. No RISC-V instruction is all zeros or all
    /// ones, so they cannot be the start of code.
    pub(crate) fn has_room(&self) -> bool {
        self.bytes
            .split_at_checked(MANIFEST_BYTES)
            .is_some_and(|(room, _)| manifest::is_blank(room))
            && !manifest::is_blank(&self.bytes)
    }

    fn from_chunks<Bytes: AsRef<[u8]>>(
        mut chunks: Vec<Chunk<Bytes>>,
        entry: Option<u64>,
    ) -> Result<Self> {
        let end_of = |chunk: &Chunk<Bytes>| chunk.address + chunk.bytes.as_ref().len() as u64;
        chunks.retain(|chunk| !chunk.bytes.as_ref().is_empty());
        chunks.sort_by_key(|chunk| chunk.address);
        let (Some(first), Some(last)) = (chunks.first(), chunks.last()) else {
            bail!("it has nothing to load")
        };
        let (start, end) = (first.address, end_of(last));
        if end - start > rom::kSlotSizeBytes.into() || end > u32::MAX.into() {
            bail!(
                "it loads from {start:#x} to {end:#x}, which does not fit a slot of {} bytes\nLink everything, initial data too, to load into flash.",
                rom::kSlotSizeBytes
            );
        }
        if let Some(pair) = chunks.windows(2).find(|pair| end_of(&pair[0]) > pair[1].address) {
            bail!("it loads two things at {:#x}", pair[1].address);
        }
        if let Some(entry) = entry.filter(|entry| !(start..end).contains(entry)) {
            bail!("its entry point {entry:#x} is outside what it loads, {start:#x} to {end:#x}");
        }

        let offset = |address: u64| (address - start) as u32;
        let mut bytes = Vec::new();
        for chunk in &chunks {
            bytes.resize(offset(chunk.address) as usize, 0);
            bytes.extend_from_slice(chunk.bytes.as_ref());
        }
        let executable = chunks.iter().filter(|chunk| chunk.executable);
        let code = executable
            .map(|chunk| offset(chunk.address)..offset(end_of(chunk)))
            .reduce(|low, high| low.start..high.end);
        Ok(Self { bytes, address: Some(start as u32), code, entry: entry.map(offset) })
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
        bail!("the file is empty");
    }
    if size > rom::kSlotSizeBytes.into() {
        bail!(
            "it is not ELF or Intel HEX, and its {size} bytes do not fit a slot of {}",
            rom::kSlotSizeBytes
        );
    }
    Ok(())
}
