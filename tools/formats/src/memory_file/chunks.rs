//! Bytes at addresses, and the one run of bytes that they make.

use cairn_base::{Result, bail};

pub(crate) struct Chunk<Bytes = Vec<u8>> {
    pub address: u64,
    pub bytes: Bytes,
}

impl<Bytes: AsRef<[u8]>> Chunk<Bytes> {
    pub fn end(&self) -> u64 {
        self.address + self.bytes.as_ref().len() as u64
    }
}

/// Adds bytes to the last chunk, if they follow it.
pub(super) fn append(chunks: &mut Vec<Chunk>, address: u64, bytes: &[u8]) {
    match chunks.last_mut() {
        Some(last) if last.end() == address => last.bytes.extend(bytes),
        _ => chunks.push(Chunk { address, bytes: bytes.into() }),
    }
}

/// The lowest address, and the bytes from there to the highest with `fill` in any gaps. They must
/// fit in `room`, which is a name and a size.
pub(crate) fn join<Bytes: AsRef<[u8]>>(
    mut chunks: Vec<Chunk<Bytes>>,
    fill: u8,
    (room, room_bytes): (&str, u32),
) -> Result<(u32, Vec<u8>)> {
    chunks.sort_by_key(|chunk| chunk.address);
    let (Some(first), Some(last)) = (chunks.first(), chunks.last()) else {
        bail!(Format, "it has nothing to load")
    };
    let (start, end) = (first.address, last.end());
    if end - start > room_bytes.into() || end > u32::MAX.into() {
        bail!(
            Format,
            "it loads from {start:#x} to {end:#x}, which does not fit {room} of {room_bytes} bytes\nEverything, initial data too, must load into flash."
        );
    }
    if let Some(pair) = chunks.windows(2).find(|pair| pair[0].end() > pair[1].address) {
        bail!(Format, "it loads two things at {:#x}", pair[1].address);
    }
    let mut bytes = Vec::new();
    for chunk in &chunks {
        bytes.resize((chunk.address - start) as usize, fill);
        bytes.extend_from_slice(chunk.bytes.as_ref());
    }
    Ok((start as u32, bytes))
}
