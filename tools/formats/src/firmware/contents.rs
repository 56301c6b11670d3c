//! The one form that all firmware is brought to.

use std::ops::Range;

use cairn_base::{Result, bail};
use rom_sys::bindings::{self as rom, manifest_t};

use crate::manifest::{self, MANIFEST_BYTES};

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
pub(super) struct Chunk<Bytes> {
    pub address: u64,
    pub bytes: Bytes,
    pub executable: bool,
}

impl Firmware {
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

    pub(super) fn from_chunks<Bytes: AsRef<[u8]>>(
        mut chunks: Vec<Chunk<Bytes>>,
        entry: Option<u64>,
    ) -> Result<Self> {
        let end_of = |chunk: &Chunk<Bytes>| chunk.address + chunk.bytes.as_ref().len() as u64;
        chunks.retain(|chunk| !chunk.bytes.as_ref().is_empty());
        chunks.sort_by_key(|chunk| chunk.address);
        let (Some(first), Some(last)) = (chunks.first(), chunks.last()) else {
            bail!(Format, "it has nothing to load")
        };
        let (start, end) = (first.address, end_of(last));
        if end - start > rom::kSlotSizeBytes.into() || end > u32::MAX.into() {
            bail!(
                Format,
                "it loads from {start:#x} to {end:#x}, which does not fit a slot of {} bytes\nLink everything, initial data too, to load into flash.",
                rom::kSlotSizeBytes
            );
        }
        if let Some(pair) = chunks.windows(2).find(|pair| end_of(&pair[0]) > pair[1].address) {
            bail!(Format, "it loads two things at {:#x}", pair[1].address);
        }
        if let Some(entry) = entry.filter(|entry| !(start..end).contains(entry)) {
            bail!(
                Format,
                "its entry point {entry:#x} is outside what it loads, {start:#x} to {end:#x}"
            );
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
