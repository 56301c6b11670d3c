//! Binding an image to its slot: what `sign` records, and what the other commands make of it.

use cairn::{Built, Device, Image, Slot};
use serde_json::{Value, json};

use crate::firmware::hex;
use crate::support::{CODE, ECDSA, Folder, assert_error, sign};

const SLOT_A: u32 = 0x2000_0000;
const SLOT_B: u32 = 0x2008_0000;
const WINDOW: u32 = 0x9000_0000;
const FILLER: u32 = 0xa5a5_a5a5;
const OWNER: &str = "identifier: 0x3042544f\n";

fn linked(base: u32) -> Vec<u8> {
    hex(base + 0x400, CODE).into()
}

fn field(address: u32) -> String {
    format!("manifest_base_address: {address:#x}\n")
}

fn stored(built: &Built) -> u32 {
    bytemuck::pod_read_unaligned(&built.image.bytes()[812..816])
}

/// With a.img, b.img, either.img and unbound.img, and the devices `lax` and `strict`.
fn folder() -> Folder {
    let folder = Folder::new();
    let firmware = [linked(SLOT_A), linked(SLOT_B), linked(WINDOW), CODE.into()];
    for (name, firmware) in ["a", "b", "either", "unbound"].into_iter().zip(firmware) {
        folder.write(&format!("{name}.img"), sign(&firmware, "{}").unwrap().image.bytes());
    }
    folder.write("erased", []);
    let device = "spx: false\nkeys: [{file: \"ecdsa.pub.pem\"}]\n";
    folder.write("lax", device);
    folder.write("strict", format!("{device}require_binding: true"));
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, fault: &str, part: &str) {
    let report = folder.json(1, &format!("verify {arguments}"));
    assert_eq!(report["fault"], fault, "{report}");
    assert!(report["reason"].as_str().unwrap().contains(part), "{report}");
}

#[test]
fn the_link_address_or_the_spec_binds_an_image() {
    for (address, slot) in [(SLOT_A, Slot::A), (SLOT_B, Slot::B)] {
        let built = sign(&linked(address), "{}").unwrap();
        assert_eq!((stored(&built), built.only_slot), (address, Some(slot)));
        // As a linker leaves it, with no key or version.
        let mut unsigned = Image::from_bytes([&[0; 1024], CODE].concat()).unwrap();
        unsigned.edit_manifest(|m| {
            (m.code_start, m.entry_point, m.code_end) = (1024, 1024, 1032);
            m.public_key[95] = address;
        });
        for same in [
            sign(CODE, &field(address)),
            sign(&linked(address), &field(address)),
            sign(built.image.bytes(), "{}"),
            sign(sign(CODE, "{}").unwrap().image.bytes(), &field(address)),
            sign(unsigned.bytes(), "{}"),
        ] {
            let Built { image, only_slot, warnings, .. } = same.unwrap();
            assert_eq!((&image, only_slot, warnings), (&built.image, Some(slot), vec![]));
        }
    }
}

#[test]
fn a_translated_first_stage_gets_an_address_only_from_the_spec() {
    let built = sign(&linked(WINDOW), "{}").unwrap();
    assert_eq!((stored(&built), built.warnings), (FILLER, vec![]));
    assert_eq!(stored(&sign(&linked(WINDOW), &field(WINDOW)).unwrap()), WINDOW);
}

#[test]
fn an_owner_stage_starts_64_or_88_kib_into_its_slot_or_its_window() {
    for (start, translation, slot) in
        [(0xa000_0000, 0x739, None), (SLOT_A, 0x1d4, Some(Slot::A)), (SLOT_B, 0x1d4, Some(Slot::B))]
    {
        for base in [start + 0x1_0000, start + 0x1_6000] {
            let built = sign(&linked(base), OWNER).unwrap();
            let manifest = built.image.manifest();
            assert_eq!((stored(&built), built.only_slot, built.warnings), (base, slot, vec![]));
            assert_eq!((manifest.address_translation, manifest.entry_point), (translation, 1024));
            assert_error(sign(&linked(base), "{}"), "looks like an owner stage");
        }
    }
    assert_error(sign(&linked(0xa000_0000), OWNER), "Link it at 0xa0010400");
    assert_eq!(sign(CODE, OWNER).unwrap().warnings, [""; 0]);
}

#[test]
fn an_address_that_cannot_be_right_is_refused() {
    let mut key = ECDSA.public_key().stored_bytes();
    key.resize(380, 0xa5);
    key.extend(SLOT_B.to_le_bytes());
    key.reverse();
    let in_key = format!("pub_key: \"0x{}\"", hex::encode(key));
    assert_eq!(stored(&sign(CODE, &in_key).unwrap()), SLOT_B);

    let bound = sign(&linked(SLOT_A), "{}").unwrap().image.bytes().to_vec();
    for (firmware, spec, part) in [
        (linked(SLOT_A), field(SLOT_B), "0x20000000 by the link address, and 0x20080000 by the"),
        (linked(SLOT_A), in_key, "0x20080000 by the spec's pub_key"),
        (linked(0x2001_0000), field(0x2009_0000) + OWNER, "0x20010000 by the link address"),
        (hex(SLOT_B, &bound).into(), "{}".into(), "0x20000000 by the firmware's own manifest"),
        (bound, field(SLOT_B), "0x20000000 by the firmware's own manifest"),
        (CODE.into(), field(SLOT_A + 0x400), "must be 0x20000000 (slot A) or 0x20080000"),
        (linked(WINDOW), field(SLOT_A), "from either slot"),
    ] {
        assert_error(sign(&firmware, &spec), part);
    }
}

#[test]
fn a_raw_binary_gets_a_warning() {
    let folder = Folder::new();
    for command in
        ["sign fw.bin -k ecdsa.pem -o fw.img", "prepare fw.bin -k ecdsa.pub.pem -o request"]
    {
        let report = folder.json(0, command);
        let warning = report["warnings"][0].as_str().unwrap();
        assert!(warning.contains("Give the spec a manifest_base_address"), "{warning}");
        assert_eq!(report["image"]["bound_slot"], Value::Null);
    }
    assert_eq!(sign(CODE, "address_translation: 0x739").unwrap().warnings, [""; 0]);
}

#[test]
fn an_rsa_image_cannot_be_bound() {
    let folder = folder();
    folder.json(0, "keygen rsa-3072 -o rsa.pem");
    folder.write("rsa", r#"{spx: false, require_binding: true, keys: [{file: "rsa.pub.pem"}]}"#);
    let report = folder.json(0, "sign b.img -k rsa.pem -o rsa.img");
    assert!(report["warnings"][0].as_str().unwrap().contains("Sign with an ecdsa-p256 key"));
    assert_eq!(report["image"]["manifest_base_address"], Value::Null);
    assert_refused(&folder, "rsa.img --device rsa", "064d410d", "RSA manifest has no room");

    assert_eq!(folder.json(0, "sign either.img -k rsa.pem -o rsa.img")["warnings"], json!([]));
    folder.json(0, "verify rsa.img --device rsa");
    folder.write("spec", field(SLOT_A));
    folder.refuses("sign fw.bin -m spec -k rsa.pem -o new.img", "no room");
}

#[test]
fn inspect_and_a_request_show_the_binding() {
    let folder = folder();
    let shown = |image: &Value| json!([image["manifest_base_address"], image["bound_slot"]]);
    assert_eq!(shown(&folder.json(0, "inspect a.img")), json!(["0x20000000", "A"]));
    assert_eq!(shown(&folder.json(0, "inspect either.img")), json!(["0xa5a5a5a5", null]));
    folder.write("b.hex", linked(SLOT_B));
    let report = folder.json(0, "prepare b.hex -k ecdsa.pub.pem -o request");
    assert_eq!(shown(&report["image"]), json!(["0x20080000", "B"]));
}

#[test]
fn verify_explains_an_image_in_the_other_slot() {
    let folder = folder();
    for (slots, part) in [
        (
            "erased a.img",
            "bound to slot A by its manifest_base_address, 0x20000000, and is in slot B",
        ),
        ("b.img erased", "Put it in slot B"),
        ("b.img a.img", "Slot A is refused (fault 064d410d)"),
    ] {
        assert_refused(&folder, &format!("{slots} --device lax"), "064d410d", part);
    }
    let report = folder.json(0, "verify a.img a.img --device lax");
    assert!(report["reason"].as_str().unwrap().contains("Slot B is refused (fault 064d410d)"));
}

#[test]
fn a_bound_image_in_its_own_slot_keeps_its_own_fault() {
    let folder = folder();
    for name in ["a.img", "b.img"] {
        let mut image = folder.read(name);
        image[1024] ^= 1;
        folder.write(name, image);
        assert_refused(&folder, &format!("{name} --device lax"), "07535603", "ECDSA signature");
    }
}

#[test]
fn a_device_that_requires_binding_refuses_only_an_unbound_image() {
    let folder = folder();
    folder.json(0, "otp strict -o strict.otp");
    assert_refused(&folder, "unbound.img --device strict.otp", "064d410d", "require_binding");
    for (slots, device, slot) in [
        ("a.img", "strict", "A"),
        ("erased b.img", "strict", "B"),
        ("erased either.img", "strict", "B"),
        ("erased unbound.img", "lax", "B"),
    ] {
        assert_eq!(folder.json(0, &format!("verify {slots} --device {device}"))["slot"], slot);
    }
}

#[test]
fn require_binding_sets_one_word_and_only_on_a_cairn_chip() {
    let folder = folder();
    let load = |name| Device::load(&folder.path(name));
    let mut expected = *load("lax").unwrap().otp();
    expected[0x7b4..0x7b8].fill(0xff);
    assert_eq!(load("strict").unwrap().otp(), &expected);
    folder.write("earlgrey", r#"{chip: "earlgrey-1.0.0", require_binding: true}"#);
    assert_error(load("earlgrey"), "no such option");
}

#[test]
fn a_lone_image_goes_in_the_slot_that_it_is_bound_to() {
    let folder = folder();
    assert_eq!(folder.json(0, "verify b.img --device lax")["slot"], "B");
    assert_eq!(folder.json(0, "flash b.img -o lone")["warnings"], json!([]));
    folder.json(0, "flash erased b.img -o second");
    assert!(folder.read("lone") == folder.read("second"));
}

#[test]
fn flash_warns_of_an_image_in_the_other_slot() {
    let folder = folder();
    let warnings = &folder.json(0, "flash b.img b.img -o flash")["warnings"];
    assert_eq!(warnings.as_array().unwrap().len(), 1);
    assert!(warnings[0].as_str().unwrap().contains("in slot A is bound to slot B"));
    assert!(folder.read("flash").starts_with(&folder.read("b.img")));
}
