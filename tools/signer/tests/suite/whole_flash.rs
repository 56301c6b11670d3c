//! A whole flash: how `cairn flash` makes one, and what the other commands find in it.

use serde_json::{Value, json};

use crate::firmware::hex;
use crate::support::{CODE, Folder};

/// With the first stages v1.img and v2.img, and owner stages under a key of their own.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("device", "spx: false\nkeys: [{file: \"ecdsa.pub.pem\"}]");
    folder.write("window.hex", hex(0x9000_0400, CODE));
    for version in [1, 2] {
        folder.json(
            0,
            &format!("sign window.hex -k ecdsa.pem --security-version {version} -o v{version}.img"),
        );
    }
    folder.json(0, "keygen ecdsa-p256 -o owner.pem");
    folder.write("owner.spec", "identifier: 0x3042544f");
    for (name, address) in [("either", 0xa001_0400), ("b-88", 0x2009_6400)] {
        folder.write("owner.hex", hex(address, CODE));
        folder.json(0, &format!("sign owner.hex -m owner.spec -k owner.pem -o {name}.img"));
    }
    folder
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn each_stage_goes_to_its_place() {
    let folder = folder();
    for (images, places) in [
        ("v1.img either.img", &[("v1.img", 0), ("either.img", 0x1_0000)][..]),
        ("b-88.img v1.img", &[("v1.img", 0), ("b-88.img", 0x9_6000)]),
        (
            "v1.img v2.img either.img either.img",
            &[
                ("v1.img", 0),
                ("either.img", 0x1_0000),
                ("v2.img", 0x8_0000),
                ("either.img", 0x9_0000),
            ],
        ),
    ] {
        assert_eq!(folder.json(0, &format!("flash {images} -o flash"))["warnings"], json!([]));
        let mut expected = vec![0xff; 1 << 20];
        for (name, offset) in places {
            let image = folder.read(name);
            expected[*offset..][..image.len()].copy_from_slice(&image);
        }
        assert!(folder.read("flash") == expected, "{images}");
        let addresses = places.iter().map(|(_, offset)| format!("{:#x}", 0x2000_0000 + offset));
        assert_eq!(
            column(&folder.json(0, "inspect flash")["images"], "address"),
            addresses.collect::<Value>()
        );
    }
    folder.write("empty", []);
    for image in ["either.img", "empty"] {
        let warnings = &folder.json(0, &format!("flash {image} -o flash"))["warnings"];
        assert!(warnings[0].as_str().unwrap().contains("no first stage"));
    }
}

#[test]
fn an_owner_stage_that_the_second_stage_would_miss_is_named() {
    let folder = folder();
    let settings = [&b"CRN2\x00\x60\x01\x00"[..], &[0; 2048]].concat();
    folder.write("stage.hex", hex(0x9000_0400, &[&settings, CODE].concat()));
    folder.json(0, "sign stage.hex -k ecdsa.pem -o stage.img");
    assert_eq!(folder.json(0, "flash stage.img b-88.img -o flash")["warnings"], json!([]));
    let warning = &folder.json(0, "flash stage.img either.img -o flash")["warnings"][0];
    assert!(warning.as_str().unwrap().contains("the second stage looks at 88 KiB"), "{warning}");
}

#[test]
fn what_is_not_a_finished_image_is_refused_by_name() {
    let folder = folder();
    folder.write("app.elf", [b"\x7fELF\x01\x01\x01", &[0; 2000][..]].concat());
    folder.write("cut.img", &folder.read("v1.img")[..1028]);
    folder.write("long.bin", vec![0x13; 0x1_0000]);
    folder.json(0, "sign long.bin -k ecdsa.pem -o long.img");
    folder.json(0, "prepare fw.bin -k ecdsa.pub.pem -o request");
    folder.json(0, "flash v1.img -o flash");
    for (images, part) in [
        ("app.elf", "app.elf: this is not an image: it is a file of the type ELF"),
        (
            "v1.img cut.img",
            "cut.img: the image is cut short: it has 1028 bytes, and its manifest gives a length of 1032",
        ),
        ("request/unsigned.img", "no signature"),
        ("long.img either.img", "the first stage there has 66560 bytes"),
        ("v1.img v1.img v2.img", "v2.img: both slots already"),
        ("flash v1.img", "whole flash"),
    ] {
        folder.refuses(&format!("flash {images} -o new"), part);
    }
    for (image, part) in [
        ("app.elf", "type ELF"),
        ("cut.img", "it has 1028 bytes, and its manifest gives a length of 1032"),
    ] {
        let report = folder.json(1, &format!("verify {image} --device device"));
        assert!(report["reason"].as_str().unwrap().contains(part), "{report}");
    }
}

#[test]
fn a_flash_is_verified_and_booted_with_a_verdict_for_each_slot() {
    let folder = folder();
    folder.json(0, "flash v1.img v2.img either.img -o flash");
    folder.assert_boots("flash", "device");
    let report = folder.json(0, "verify flash --device device");
    assert_eq!(column(&report["slots"], "accepted"), json!([true, true]));
    assert_eq!(column(&report["slots"], "booted"), json!([false, true]));
    assert!(report["unjudged"][0].as_str().unwrap().contains("owner stage"));

    let mut dump = folder.read("flash");
    dump[0x8_0400] ^= 1;
    folder.write("dump", dump);
    let report = folder.json(0, "verify dump --device device");
    assert_eq!(column(&report["slots"], "slot"), json!(["A", "B"]));
    assert_eq!(column(&report["slots"], "booted"), json!([true, false]));
    assert_eq!(column(&report["slots"], "fault"), json!([null, "07535603"]));
    let report = folder.json(0, "verify v1.img --device device");
    assert_eq!(column(&report["slots"], "erased"), json!([false, true]));

    folder.write("part", &folder.read("flash")[..0x9_0000]);
    folder.refuses("verify part --device device", "it has 589824 bytes");
}

#[test]
fn every_image_of_a_flash_is_checked_against_the_keys() {
    let folder = folder();
    folder.json(0, "flash v1.img v2.img either.img -o flash");
    folder.json(0, "verify flash -k ecdsa.pub.pem -k owner.pub.pem");
    let report = folder.json(1, "verify flash -k ecdsa.pub.pem");
    assert_eq!(column(&report["images"], "valid"), json!([true, false, true]));

    // The dump of one slot.
    let mut slot = folder.read("flash")[..0x8_0000].to_vec();
    slot[0x1_0400] ^= 1;
    folder.write("slot", slot);
    let report = folder.json(1, "verify slot -k ecdsa.pub.pem -k owner.pub.pem");
    assert_eq!(column(&report["images"], "valid"), json!([true, false]));
    assert_eq!(folder.json(0, "inspect slot")["kind"], "flash");
}
