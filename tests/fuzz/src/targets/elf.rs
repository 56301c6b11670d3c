//! ELF firmware. What the signer accepts boots, at the file's entry point.

use bytemuck::{cast_slice, pod_read_unaligned};
use rom_sys::bindings::*;

use super::firmware::sign_and_boot;
use crate::Reply;
use crate::fixtures::code;

const MAGIC: &[u8] = b"\x7fELF";
const ENTRY_OFFSET: usize = 24;

/// An input is what follows the magic.
pub fn run(input: &[u8]) -> Reply {
    let file = [MAGIC, input].concat();
    let manifest = sign_and_boot(&file)?.manifest();
    // A manifest that the file brings has its own say. It takes more bytes than this.
    if file.len() < kManifestSizeBytes as usize / 2 && manifest.length < 2 * kManifestSizeBytes {
        let entry: u32 = pod_read_unaligned(&file[ENTRY_OFFSET..][..4]);
        assert_eq!(manifest.entry_point, entry % kSlotSizeBytes);
        let translated = manifest.address_translation == kHardenedTrue;
        assert_eq!(translated, entry >= kWindowBase);
        let base = if translated { kManifestFiller } else { entry - manifest.entry_point };
        assert_eq!(manifest.public_key[kManifestBaseAddressWord as usize], base);
    }
    Ok(())
}

/// Code, data that is loaded after it but runs from SRAM, and zeroed data.
fn linked_at(base: u32) -> Vec<u8> {
    const SEGMENTS_AT: u32 = 52;
    const SECTIONS_AT: u32 = SEGMENTS_AT + 2 * 32;
    const CODE_AT: u32 = SECTIONS_AT + 4 * 40;
    let (start, code, data) = (base + kManifestSizeBytes, code(), *b"some data...");
    let (size, data_size) = (code.len() as u32, data.len() as u32);

    // 32-bit, little-endian, an executable for RISC-V.
    let identity = [0x0001_0101, 0, 0, 243 << 16 | 2, 1];
    let header = [start + 8, SEGMENTS_AT, SECTIONS_AT, 0, 32 << 16 | 52, 40 << 16 | 2, 4];
    // type, offset, address, load address, size in the file, size in memory, flags, alignment
    let segments = [
        [1, CODE_AT, start, start, size, size, 5, 4],
        [1, CODE_AT + size, kSramBase, start + size + 4, data_size, data_size + 16, 6, 4],
    ];
    // name, type, flags, address, offset, size, link, info, alignment, entry size
    let sections = [
        [0; 10],
        [0, 1, 6, start, CODE_AT, size, 0, 0, 4, 0],
        [0, 1, 3, kSramBase, CODE_AT + size, data_size, 0, 0, 4, 0],
        [0, 8, 3, kSramBase + data_size, CODE_AT + size + data_size, 16, 0, 0, 4, 0],
    ];
    let words = [&identity[..], &header, segments.as_flattened(), sections.as_flattened()].concat();
    [cast_slice(&words), &code[..], &data].concat()
}

pub fn seeds() -> Vec<Vec<u8>> {
    [kWindowBase, kFlashBase, kFlashBase + kSlotSizeBytes].map(linked_at).into()
}
