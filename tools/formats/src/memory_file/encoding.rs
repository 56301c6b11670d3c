//! Chooses among the encodings: by name for an output, and by content for an input.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use cairn_base::{Result, bail, files};
use rom_sys::bindings::kFlashSizeBytes;

use super::{intel_hex, join, vmem};

/// Room for a whole flash in the shortest records.
pub(crate) const MAX_FILE_BYTES: u64 = 16 << 20;

/// How an image, a flash or OTP is written to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Encoding {
    Binary,
    IntelHex,
    Vmem,
}

impl Encoding {
    /// What a file of this name should hold.
    pub fn of(name: &Path) -> Self {
        match name.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("hex" | "ihex") => Self::IntelHex,
            Some("vmem") => Self::Vmem,
            _ => Self::Binary,
        }
    }

    /// `bytes` lie at `offset` in a memory that starts at the address `base`.
    pub(crate) fn encode(self, base: u32, offset: u32, bytes: &[u8]) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Binary => bytes.into(),
            Self::IntelHex => intel_hex::write(base + offset, bytes)?.into(),
            Self::Vmem => vmem::write(offset, bytes).into(),
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Binary => "raw bytes",
            Self::IntelHex => "Intel HEX",
            Self::Vmem => "VMEM",
        })
    }
}

/// What a file holds, with any encoding taken off.
pub(crate) struct Contents<'a> {
    /// Raw bytes have none.
    pub address: Option<u32>,
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> Contents<'a> {
    /// `fill` is what the memory holds where the file gives nothing.
    pub fn decode(file: &'a [u8], fill: u8) -> Result<Self> {
        let chunks = match files::text(file) {
            Some(text) if intel_hex::has_records(&text) => intel_hex::read(&text)?.chunks,
            Some(text) if vmem::has_address(&text) => vmem::read(&text)?,
            None if intel_hex::starts_with_record(file) => bail!(Format, "{}", intel_hex::HAS_NULS),
            _ => return Ok(Self { address: None, bytes: file.into() }),
        };
        let (address, bytes) = join(chunks, fill, ("a flash", kFlashSizeBytes))?;
        Ok(Self { address: Some(address), bytes: bytes.into() })
    }
}
