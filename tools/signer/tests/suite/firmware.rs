use cairn::{Firmware, Image, Slot, Spec};
use ihex::Record;

use crate::support::{CODE, ECDSA, SLH, assert_error, sign};

/// `CODE`, and then a word of data that runs in SRAM and is stored after the code.
fn elf(address: u32, entry: u32) -> Vec<u8> {
    let (text, data) = (52 + 2 * 32 + 2 * 40, 52 + 2 * 32 + 2 * 40 + 8);
    let words: [&[u32]; 5] = [
        &[
            0x464c_457f,
            0x0001_0101,
            0,
            0,
            243 << 16 | 2,
            1,
            entry,
            52,
            116,
            0,
            32 << 16 | 52,
            40 << 16 | 2,
            2,
        ],
        // As a linker does, the first segment takes in the file's headers.
        &[1, 0, address - text, address - text, data, data, 5, 4],
        &[1, data, 0x1000_0000, address + 8, 4, 64, 6, 4],
        &[0, 1, 6, address, text, 8, 0, 0, 4, 0],
        &[0, 1, 3, 0x1000_0000, data, 4, 0, 0, 4, 0],
    ];
    [bytemuck::cast_slice(&words.concat()), CODE, b"data"].concat()
}

pub fn hex(address: u32, bytes: &[u8]) -> String {
    let mut records = vec![Record::ExtendedLinearAddress((address >> 16) as u16)];
    let offsets = (address as u16..).step_by(16);
    records.extend(
        bytes
            .chunks(16)
            .zip(offsets)
            .map(|(value, offset)| Record::Data { offset, value: value.into() }),
    );
    records.push(Record::EndOfFile);
    ihex::create_object_file_representation(&records).unwrap()
}

fn image(firmware: impl AsRef<[u8]>) -> Image {
    sign(firmware.as_ref(), "{}").unwrap().image
}

#[test]
fn the_link_address_chooses_the_translation() {
    for (address, translation, slot) in [
        (0x9000_0400, 0x739, None),
        (0x2000_0400, 0x1d4, Some(Slot::A)),
        (0x2008_0400, 0x1d4, Some(Slot::B)),
    ] {
        let built = sign(&elf(address, address + 4), "{}").unwrap();
        let manifest = built.image.manifest();
        assert_eq!((manifest.address_translation, built.only_slot), (translation, slot));
        assert_eq!(
            [manifest.code_start, manifest.entry_point, manifest.code_end],
            [1024, 1028, 1032]
        );
        assert_eq!(built.image.bytes()[1024..], [CODE, b"data"].concat());
    }
    assert_eq!(image(elf(0x2000_0800, 0x2000_0800)).manifest().entry_point, 0x800);
}

#[test]
fn an_elf_may_be_stored_in_a_slot_and_run_through_the_window() {
    let mut stored_in_a = elf(0x9000_0400, 0x9000_0400);
    for load_address in [52 + 12, 52 + 32 + 12] {
        stored_in_a[load_address + 3] = 0x20;
    }
    assert_eq!(image(stored_in_a), image(elf(0x9000_0400, 0x9000_0400)));
}

#[test]
fn a_function_that_is_copied_to_sram_is_data() {
    let mut firmware = elf(0x2000_0400, 0x2000_0400);
    let second_sections_flags = 52 + 2 * 32 + 40 + 8;
    firmware[second_sections_flags] |= 4;
    assert_eq!(image(firmware).manifest().code_end, 1032);
}

#[test]
fn a_stub_with_only_an_entry_point_is_filled_in() {
    let mut stub = Image::from_bytes([&[0; 1024], CODE].concat()).unwrap();
    stub.edit_manifest(|manifest| manifest.entry_point = 1028);
    for form in [stub.bytes().to_vec(), hex(0x2000_0000, stub.bytes()).into()] {
        let signed = image(form);
        let manifest = signed.manifest();
        assert_eq!(
            [manifest.code_start, manifest.entry_point, manifest.code_end],
            [1024, 1028, 1032]
        );
        assert_eq!(&signed.bytes()[1024..], CODE);
    }
}

#[test]
fn what_is_not_code_gets_a_warning() {
    let warnings =
        |bytes: &[u8]| sign(bytes, "address_translation: 0x739").unwrap().warnings.concat();
    for (bytes, part) in [
        (&b"<!DOCTYPE html>\n<html><body>404 Not Found</body></html>\n"[..], "HTML"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x13\x66\0\0", "gzip"),
        (b"correct horse battery staple\n", "looks like text"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "ZIP"),
    ] {
        let warning = warnings(bytes);
        assert!(warning.contains(part) && !warning.contains("horse"), "{part}: {warning}");
    }
    assert_eq!(warnings(CODE), "");
}

#[test]
fn firmware_that_could_not_run_is_refused() {
    for (address, entry, part) in [
        (0x1000_0400, 0x1000_0400, "linked at 0x10000400"),
        (0xa000_0400, 0xa000_0400, "cannot run"),
        (0x2000_0000, 0x2000_0000, "where the manifest goes"),
        (0x2000_0400, 0x2000_0402, "multiple of 4"),
        (0x2000_0400, 0x2000_0408, "not in the code"),
        (0x2000_0400, 0x2000_0000, "entry point 0x20000000"),
        (0x2007_fffc, 0x2007_fffc, "the limit is 524288"),
    ] {
        assert_error(sign(&elf(address, entry), "{}"), part);
    }
    assert_error(
        sign(&elf(0x9000_0400, 0x9000_0400), "address_translation: 0x1d4"),
        "only with 0x739",
    );
}

#[test]
fn a_damaged_elf_is_never_signed_as_raw_bytes() {
    let good = elf(0x2000_0400, 0x2000_0400);
    for end in 4..good.len() {
        assert_error(sign(&good[..end], "{}"), "ELF");
    }
    for index in 4..good.len() {
        let mut damaged = good.clone();
        damaged[index] ^= 0xff;
        assert!(!Firmware::from_bytes(&damaged).is_ok_and(|firmware| firmware.is_image()));
    }
}

#[test]
fn every_form_of_the_same_code_gives_the_same_image() {
    let image = |form: Vec<u8>| sign(&form, "manifest_base_address: 0x20000000").unwrap().image;
    let expected = image(CODE.into());
    let text = hex(0x2000_0400, CODE);
    let with_room = |blank| [&[blank; 1024], CODE].concat();
    let read_back = [expected.bytes(), &[0xff; 64]].concat();
    for form in [
        with_room(0),
        with_room(0xff),
        expected.bytes().into(),
        read_back,
        hex(0x2000_0000, &with_room(0)).into(),
        hex(0x2000_0000, expected.bytes()).into(),
        format!("\u{feff}\n{}", text.to_lowercase().replace('\n', " \r\n")).into(),
        text.into(),
    ] {
        assert_eq!(image(form), expected);
    }
    assert_eq!(image(CODE[..5].into()), expected);
}

#[test]
fn a_damaged_hex_file_is_never_signed_as_raw_bytes() {
    let text = hex(0x2000_0400, CODE);
    for (damaged, part) in [
        (text.replace("6F", "6E"), "line 2"),
        (text.replace("6F", "é"), "line 2"),
        (format!("firmware 1.0\n{text}"), "line 1"),
        (text.replace(":00000001FF", ""), "cut short"),
        (text.repeat(2), "after the end"),
        (text.replace(":00000001FF", &text), "two things"),
        (hex(0, CODE), "linked at 0x0"),
    ] {
        assert_error(sign(damaged.as_bytes(), "{}"), part);
    }
}

#[test]
fn a_manifest_that_the_firmware_brings_keeps_its_fields() {
    let spec =
        "security_version: 7\nentry_point: 1028\nextension_params: [{image_type: {image_type: 9}}]";
    let mut first = sign(CODE, spec).unwrap().image;
    first.edit_manifest(|manifest| manifest.public_key[95] = 0x2000_0000);
    let second = sign(first.bytes(), "version_major: 2").unwrap().image;
    first.edit_manifest(|manifest| manifest.version_major = 2);
    assert_eq!(second.bytes()[384..], first.bytes()[384..]);
    assert_error(sign(&[first.bytes(), b"more"].concat(), "{}"), "data after");
    assert_error(sign(&first.bytes()[..1040], "{}"), "cut short");

    // As OpenTitan's linker leaves it: no identifier, and no lengths.
    let mut linked = Image::from_bytes([&[0; 1024], CODE].concat()).unwrap();
    linked.edit_manifest(|m| (m.code_start, m.entry_point, m.code_end) = (1028, 1028, 1032));
    assert_eq!(image(linked.bytes()).manifest().code_start, 1028);
}

#[test]
fn the_largest_image_is_the_largest_that_boots() {
    assert_eq!(image(vec![0x13; 0x80000 - 1024]).manifest().length, 0x80000);
    assert_error(sign(&vec![0x13; 0x80000 - 1023], "{}"), "limit");
    assert_error(sign(&[], "{}"), "empty");
    let hybrid = |size| {
        let firmware = Firmware::from_bytes(&vec![0x13; size]).unwrap();
        Image::build(&firmware, &Spec::default(), &ECDSA.public_key(), Some(&SLH.public_key()))
            .map(drop)
    };
    assert_eq!(hybrid(0x80000 - 1024 - 7904 - 4), Ok(()));
    assert_error(hybrid(0x80000 - 1024 - 7904), "limit");
}
