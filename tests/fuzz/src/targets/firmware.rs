//! Firmware of any kind, starting from raw binaries. What the signer accepts gives an image that boots.

use cairn::{Firmware, Image, Spec};
use rom_sys::bindings::kManifestSizeBytes;

use crate::Reply;
use crate::fixtures::code;
use crate::signing::Scheme;

const MANIFEST_BYTES: usize = kManifestSizeBytes as usize;

pub fn sign_and_boot(file: &[u8]) -> cairn::Result<Image> {
    Scheme::Classical.sign_and_boot(&Firmware::from_bytes(file)?, &Spec::default())
}

pub fn run(input: &[u8]) -> Reply {
    let image = sign_and_boot(input)?;
    let is_linked = input.starts_with(b"\x7fELF") || input.contains(&b':');
    if !is_linked && !Firmware::from_bytes(input)?.is_image() {
        let blank = |room: &[u8]| [[0; MANIFEST_BYTES], [0xff; _]].iter().any(|fill| room == fill);
        let after_room = input.split_at_checked(MANIFEST_BYTES).filter(|(room, _)| blank(room));
        let code = after_room.map_or(input, |(_, rest)| rest);
        assert!(image.bytes()[MANIFEST_BYTES..].starts_with(code), "the code has changed");
    }
    Ok(())
}

pub fn seeds() -> Vec<Vec<u8>> {
    let after = |fill: u8| [vec![fill; MANIFEST_BYTES], code()].concat();
    vec![code(), code().repeat(20), after(0), after(0xff)]
}
