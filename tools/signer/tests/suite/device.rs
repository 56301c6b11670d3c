use cairn::slh_dsa::ParameterSet;
use cairn::{Device, Spec};
use sha2::{Digest, Sha256};

use crate::support::{ECDSA, Folder, SLH, assert_error};

fn load(folder: &Folder, content: impl AsRef<[u8]>) -> cairn::Result<Device> {
    folder.write("device", content);
    Device::load(&folder.path("device"))
}

#[test]
fn every_example_loads() {
    let folder = Folder::new();
    let examples: Vec<_> =
        folder.names().into_iter().filter(|name| name.ends_with(".hjson")).collect();
    assert!(examples.len() >= 7);
    for name in examples {
        let path = folder.path(&name);
        let result = if name.ends_with(".spec.hjson") {
            Spec::load(&path).map(drop)
        } else {
            Device::load(&path).map(drop)
        };
        assert_eq!(result, Ok(()));
    }
    folder.json(0, "sign fw.bin -m unit.spec.hjson -k ecdsa.pem -k slh.pem -o fw.img");
    folder.json(0, "verify fw.img --device unit.hjson");
    assert_eq!(folder.json(1, "verify fw.img --device prod.hjson")["fault"], "07535603");
}

#[test]
fn each_field_lands_at_opentitans_address() {
    let text = r#"
        life_cycle: PROD_END
        spx: false
        min_security_version: 0x10
        error_reporting: nothing
        device_id: ["0x1", 2, 3, 4, 5, 6, 7, "010"]
        manuf_state_creator: 11 // a comment
        manuf_state_owner: "12"
        keys: [
          { file: "slh.pub.pem", type: "test", domain: "prehash" }
          { file: "ecdsa.pub.pem", state: "revoked" }
        ]"#;
    let mut expected = [0; 2048];
    let mut put =
        |address: usize, bytes: &[u8]| expected[address..][..bytes.len()].copy_from_slice(bytes);
    for (address, word) in [
        (0x0e4, 0x8d6c_8c17),
        (0x100, 11),
        (0x10c, 16),
        (0x1b0, 0x48eb_4bd9),
        (0x3b8, 12),
        (0x478, 0x43a8_39ad),
        (0x588, 0x3ff0_c819),
        (0x5ac, 0x4694_e9cb),
        (0x650, 0xe9f5_7fa1),
        (0x660, 0xe8a1_6781),
        (0x7a8, 0x2529_4a52),
    ] {
        put(address, &u32::to_le_bytes(word));
    }
    put(0x47c, &ECDSA.public_key().stored_bytes());
    put(0x58c, &SLH.public_key().stored_bytes());
    put(0x678, bytemuck::bytes_of(&[1u32, 2, 3, 4, 5, 6, 7, 10]));
    let hash = Sha256::digest(&expected[0x478..0x628]);
    expected[0x628..0x648].copy_from_slice(&hash);
    expected[0x628..0x648].reverse();

    let folder = Folder::new();
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in [
        text.into(),
        format!("\u{feff}{{{text}}}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        utf16,
    ] {
        assert_eq!(load(&folder, form).unwrap().otp(), &expected);
    }
}

#[test]
fn the_otp_file_is_the_same_device() {
    let folder = Folder::new();
    let device =
        load(&folder, r#"{chip: "earlgrey-1.0.0", keys: [{file: "ecdsa.pub.pem"}]}"#).unwrap();
    folder.json(0, "otp device -o otp");
    let bytes = folder.read("otp");
    assert_eq!(bytes, [&b"CAIRNOTP\x01\0\0\0\x02\0\0\0"[..], device.otp()].concat());
    assert_eq!(load(&folder, &bytes), Ok(device));
    assert_error(load(&folder, &bytes[..2063]), "2047 bytes");
    assert_error(load(&folder, &bytes[..9]), "cut short");
    assert_error(load(&folder, [&bytes[..8], &[3], &bytes[9..]].concat()), "version 3");
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    let five = (0..5)
        .map(|i| folder.json(0, &format!("keygen ecdsa-p256 -o {i}.pem"))["public_key"].clone());
    let five: Vec<_> = five.map(|file| serde_json::json!({ "file": file })).collect();
    for (text, part) in [
        ("{\nlifecycle: \"dev\"}", "line 2, lifecycle"),
        ("{lifecycle: \"dev\"}", "nearest known name is `life_cycle`"),
        ("{spx: true, spx: false}", "duplicate field `spx`"),
        ("{spx: 0}", "true or false"),
        ("life_cycle: prod // comment", "double quotes"),
        ("{device_id: [1, 2]}", "expected 8 numbers"),
        ("[]", "named fields"),
        ("", "empty"),
        (r#"{keys: [{file: "absent.pem"}]}"#, "absent.pem"),
        (r#"{keys: [{file: "ecdsa.pem"}]}"#, "private key"),
        (r#"{keys: [{file: "ecdsa.pub.pem", domain: "pure"}]}"#, "only an SLH-DSA key"),
        (r#"{keys: [{file: "slh.pub.pem", state: "revoked"}, {file: "slh.pub.pem"}]}"#, "same id"),
        (&serde_json::json!({ "keys": five }).to_string(), "5 classical keys"),
    ] {
        assert_error(load(&folder, text), part);
    }
}

#[test]
fn the_roms_parameters_are_the_hosts() {
    assert_eq!(rom_sys::slh_sets().len(), ParameterSet::ALL.len());
    for (&set, rom) in ParameterSet::ALL.iter().zip(rom_sys::slh_sets()) {
        assert_eq!(cairn::spx_config(set, cairn::Domain::Pure), Ok(rom.config_pure));
        assert_eq!(
            [
                rom.layers,
                rom.tree_height,
                rom.fors_height,
                rom.fors_trees,
                rom.lg_w,
                rom.message_chains,
                rom.checksum_chains
            ],
            [
                set.layers(),
                set.tree_height(),
                set.fors_height(),
                set.fors_trees(),
                set.lg_w(),
                set.message_chains(),
                set.checksum_chains()
            ]
        );
        assert_eq!(
            [4 * rom.node_words, rom.digest_bytes, rom.signature_bytes].map(|size| size as usize),
            [set.node_bytes(), set.digest_bytes(), set.signature_bytes()]
        );
    }
}

#[test]
fn config_words_are_far_apart_and_never_change() {
    let rows = rom_sys::slh_sets().iter();
    let words: Vec<u32> = rows.flat_map(|row| [row.config_pure, row.config_prehash]).collect();
    assert_eq!([words[0], words[1]], [0x0142_410e, 0x4694_e9cb], "OpenTitan's, for SHA2-128s");
    assert_eq!([words[24], words[25]], [0x9b28_d8da, 0xa3ed_7f9a], "OpenTitan's, for q20");
    assert_eq!(hex::encode(&Sha256::digest(bytemuck::cast_slice(&words))[..8]), "ff4515ee4d2a101d");
    for (index, a) in words.iter().enumerate() {
        for b in &words[..index] {
            assert!((a ^ b).count_ones() >= 13, "{a:08x} and {b:08x}");
        }
    }
}
