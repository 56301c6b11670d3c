//! Where an Earl Grey decides otherwise than Cairn.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::otp_json::{keys, partition};
use crate::support::{CODE, Folder};

/// Writes `device`: the keys of `keys()`, these items, and these fields.
fn device(folder: &Folder, items: &[(&str, &str)], fields: &str) {
    folder.write("keys.json", keys());
    folder.write(
        "items.json",
        json!({"partitions": [partition("CREATOR_SW_CFG", items)]}).to_string(),
    );
    folder.write("device", format!("otp: [\"keys.json\", \"items.json\"]\n{fields}"));
}

/// From the device file, and the same from its OTP file.
#[track_caller]
fn verdict(folder: &Folder, status: i32, images: &str) -> Value {
    let report = folder.json(status, &format!("verify {images} --device device"));
    folder.json(0, "otp device -o device.otp");
    assert_eq!(folder.json(status, &format!("verify {images} --device device.otp")), report);
    report
}

#[test]
fn the_rom_halts_while_rom_exec_en_is_zero() {
    let folder = Folder::new();
    folder.json(0, "sign fw.bin -k ecdsa.pem -o fw.img");
    device(&folder, &[("ROM_EXEC_EN", "0x0")], "spx: false");
    let report = verdict(&folder, 1, "fw.img");
    assert!(report["fault"].is_null() && report["reason"].as_str().unwrap().contains("halts"));

    for (items, is_assumed) in [(&[("ROM_EXEC_EN", "0xffffffff")][..], false), (&[], true)] {
        device(&folder, items, "spx: false");
        let unjudged = verdict(&folder, 0, "fw.img")["unjudged"].to_string();
        assert_eq!(
            (unjudged.contains("Boot data"), unjudged.contains("ROM_EXEC_EN")),
            (true, is_assumed)
        );
        assert_eq!(folder.read("device.otp")[8], 1);
    }
    device(&folder, &[("ROM_EXEC_EN", "0x0")], "spx: false\nchip: cairn");
    assert_eq!(verdict(&folder, 0, "fw.img")["unjudged"], json!([]));
}

#[test]
fn the_immutable_section_must_have_the_hash_in_otp() {
    let folder = Folder::new();
    folder.write("other.bin", [CODE, CODE].concat().split_off(4));
    folder.json(0, "sign fw.bin -k ecdsa.pem -o right.img");
    folder.json(0, "sign other.bin -k ecdsa.pem --security-version 1 -o wrong.img");
    let hash = Sha256::digest([&1024u32.to_le_bytes()[..], &8u32.to_le_bytes(), CODE].concat());
    let hash = format!("0x{}", hex::encode(hash));
    let section = |enable| {
        [
            ("IMMUTABLE_ROM_EXT_EN", enable),
            ("IMMUTABLE_ROM_EXT_START_OFFSET", "0x400"),
            ("IMMUTABLE_ROM_EXT_LENGTH", "0x8"),
            ("IMMUTABLE_ROM_EXT_SHA256_HASH", &hash),
        ]
    };
    device(&folder, &section("0x1d4"), "spx: false");
    verdict(&folder, 0, "wrong.img");

    device(&folder, &section("0x739"), "spx: false");
    verdict(&folder, 0, "right.img");
    assert_eq!(verdict(&folder, 1, "wrong.img")["fault"], "034d5203");
    let report = verdict(&folder, 0, "right.img wrong.img");
    assert_eq!([&report["slot"], &report["slots"][1]["fault"]], ["A", "034d5203"]);

    device(&folder, &section("0x739"), "spx: false\nchip: earlgrey-a1");
    verdict(&folder, 0, "right.img");
    assert_eq!(verdict(&folder, 1, "right.img wrong.img")["fault"], "02495202");
}

#[test]
fn a1_reverses_the_digest_and_takes_dev_keys_only_in_dev() {
    let folder = Folder::new();
    for domain in ["prehash", "prehash-reversed"] {
        folder
            .json(0, &format!("sign fw.bin -k ecdsa.pem -k slh.pem --domain {domain} -o {domain}"));
    }
    for (chip, good, bad) in
        [("a1", "prehash-reversed", "prehash"), ("1.0.0", "prehash", "prehash-reversed")]
    {
        device(&folder, &[], &format!("life_cycle: dev\nchip: earlgrey-{chip}"));
        verdict(&folder, 0, good);
        let report = verdict(&folder, 1, bad);
        assert_eq!(report["fault"], "02535603");
        assert!(
            report["reason"].as_str().unwrap().ends_with(&format!("--domain {good}.")),
            "{report}"
        );
    }
    device(&folder, &[], "life_cycle: rma");
    verdict(&folder, 0, "prehash");
    device(&folder, &[], "life_cycle: rma\nchip: earlgrey-a1");
    assert_eq!(verdict(&folder, 1, "prehash-reversed")["fault"], "05535603");

    folder.write("device", r#"keys: [{file: "slh.pub.pem", domain: "prehash-reversed"}]"#);
    folder.refuses("otp device -o new", "earlgrey-a1");
}
