//! Images that hold a genuine image's code, or lie beside one, and still must not start.

use cairn_forge::Holder::{Attacker, Owner};
use cairn_forge::{Classical, Domain, Image};
use rom_sys::bindings::*;

use super::forgeries::ECDSA_WORDS;

/// Its last 64 bytes of payload are signed, and are not code.
pub fn with_data() -> Image {
    Image::prehashed().with(|manifest| manifest.code_end -= 64)
}

pub fn patched_data() -> Image {
    let image = with_data().signed();
    let first_byte = image.manifest.code_end as usize;
    image.flipped(first_byte, 1)
}

pub fn patched_entry_point() -> Image {
    Image::prehashed().signed().with(|manifest| manifest.entry_point ^= 4)
}

pub fn of_version(security_version: u32) -> Image {
    Image::prehashed().with(|manifest| manifest.security_version = security_version)
}

/// It was signed as version 0, and claims to be version 1.
pub fn patched_version() -> Image {
    of_version(0).signed().with(|manifest| manifest.security_version = 1)
}

pub fn bound_to_slot_a() -> Image {
    Image::hybrid().based_at(kFlashBase)
}

/// Into SRAM, the ROM and both slots, without end.
pub fn pointers() -> impl Iterator<Item = u32> {
    let bases = [kSramBase, kRomBase, kFlashBase, kFlashBase + kSlotSizeBytes];
    (0..).map(move |n: u32| bases[n as usize % 4] + kManifestSizeBytes + (n & !3))
}

/// It is tried first, and passes every check but its two signatures. Each word that the attacker
/// is free to choose is a pointer. `adapt` has the last word before it is signed.
pub fn prepared_from(adapt: fn(Image) -> Image) -> Image {
    let mut pointers = pointers();
    let mut fill = |words: &mut [u32]| words.fill_with(|| pointers.next().expect("it is endless"));

    let mut body = [0; 256];
    fill(&mut body);
    let named = Some((Owner, Domain::Pure));
    let image = Image::new(bytemuck::cast_slice(&body), Classical::Ecdsa(Owner), named);
    let (classical, spx) = (Classical::Ecdsa(Attacker), Some((Attacker, Domain::Pure)));
    let image = Image { classical, spx, ..image }.with(|manifest| {
        let scalars = [
            &mut manifest.security_version,
            &mut manifest.version_major,
            &mut manifest.version_minor,
            &mut manifest.max_key_version,
        ];
        let unused = manifest.extensions[2..].iter_mut().map(|entry| &mut entry.identifier);
        scalars.into_iter().chain(unused).for_each(|word| fill(std::slice::from_mut(word)));
        fill(&mut manifest.signature[ECDSA_WORDS..]);
        fill(&mut manifest.public_key[ECDSA_WORDS..]);
        fill(&mut manifest.timestamp);
        fill(&mut manifest.binding_value);
    });
    adapt(image).signed().with(|manifest| {
        let constraints: &mut [u32; 12] = bytemuck::cast_mut(&mut manifest.usage_constraints);
        fill(&mut constraints[1..]);
    })
}
