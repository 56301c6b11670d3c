//! The one form that all firmware is brought to.

use std::ops::Range;

use cairn_base::{Result, bail};
use rom_sys::bindings::{kSlotSizeBytes, manifest_t};

use crate::manifest::{self, MANIFEST_BYTES};
use crate::memory_file::{Chunk, join};

/// Code and data, with what their file says about where they run.
#[derive(Clone, Debug)]
pub struct Firmware {
    /// From the lowest address to the highest, with zeros in any gaps.
    pub(crate) bytes: Vec<u8>,
    /// The address at which the first byte runs. A raw binary has none.
    pub(crate) address: Option<u32>,
    /// Whether that is only where it is stored, for the file does not say where it runs.
    pub(crate) is_load_address: bool,
    /// Offsets into `bytes`, where the file gives them.
    pub(crate) code: Option<Range<u32>>,
    pub(crate) entry: Option<u32>,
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

    pub(super) fn raw(bytes: Vec<u8>) -> Self {
        Self { bytes, address: None, is_load_address: false, code: None, entry: None }
    }

    /// Everything here is a load address.
    pub(super) fn linked<Bytes: AsRef<[u8]>>(
        chunks: Vec<Chunk<Bytes>>,
        code: Option<Range<u64>>,
        entry: Option<u64>,
    ) -> Result<Self> {
        let (address, bytes) = join(chunks, 0, ("a slot", kSlotSizeBytes))?;
        let (start, end) = (u64::from(address), u64::from(address) + bytes.len() as u64);
        if let Some(entry) = entry.filter(|entry| !(start..end).contains(entry)) {
            bail!(
                Format,
                "its entry point {entry:#x} is outside what it loads, {start:#x} to {end:#x}"
            );
        }
        let offset = |address: u64| (address - start) as u32;
        let code = code.map(|code| offset(code.start)..offset(code.end));
        Ok(Self {
            bytes,
            address: Some(address),
            is_load_address: true,
            code,
            entry: entry.map(offset),
        })
    }
}
