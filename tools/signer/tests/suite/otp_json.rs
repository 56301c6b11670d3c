//! OpenTitan's OTP JSON as a device, or as the source of one's keys.

use cairn::{Device, PrivateKey};
use serde_json::{Value, json};

use crate::support::{ECDSA, Folder, SLH, assert_error};

const CODESIGN: &str = "ROT_CREATOR_AUTH_CODESIGN";
const PROVISIONED: &str = "0xe8a16781";

pub fn integer(little_endian: &[u8]) -> String {
    format!("0x{}", hex::encode(little_endian.iter().rev().copied().collect::<Vec<_>>()))
}

fn stored(key: &PrivateKey) -> String {
    integer(&key.public_key().stored_bytes())
}

pub fn partition(name: &str, items: &[(&str, &str)]) -> Value {
    let item =
        |(item, value): &(&str, &str)| json!({"name": format!("{name}_{item}"), "value": value});
    json!({"name": name, "lock": true, "items": items.iter().map(item).collect::<Vec<_>>()})
}

pub fn keys() -> String {
    let codesign = [
        ("ECDSA_KEY_TYPE0", "0x43a839ad"),
        ("ECDSA_KEY0", &stored(&ECDSA)),
        ("SPX_KEY_TYPE0", "0x7a01a471"),
        ("SPX_KEY0", &stored(&SLH)),
        ("SPX_KEY_CONFIG0", "0x4694e9cb"),
        ("DIGEST", "0x0"),
    ];
    let states = [("ECDSA_KEY0", PROVISIONED), ("SPX_KEY0", PROVISIONED)];
    let partitions = [partition(CODESIGN, &codesign), partition("ROT_CREATOR_AUTH_STATE", &states)];
    format!("{:#}", json!({ "partitions": partitions }))
}

/// In the manner of OpenTitan's own files, with items that the ROM does not read.
const SETTINGS: &str = r#"
// A comment.
{
    seed: 94259314771464387118412057112651478420894259314771464387
    partitions: [
        {
            name:  "CREATOR_SW_CFG",
            items: [
                { name: "CREATOR_SW_CFG_SIGVERIFY_SPX_EN", value: "0x8d6c8c17", },
                { name: "CREATOR_SW_CFG_MIN_SEC_VER_ROM_EXT", value: 3 }
                { name: "CREATOR_SW_CFG_MANUF_STATE", value: "0x30305653" }
                { name: "CREATOR_SW_CFG_AST_CFG", value: ["0x1", "0x2",] }
            ],
        }
        {
            name: "HW_CFG0", lock: "True",
            items: [{ name: "DEVICE_ID", value: "<random>" }, { name: "EN_SRAM_IFETCH", value: true }]
        }
        { name: "LIFE_CYCLE", state: "TEST_UNLOCKED3", count: "5" }
    ]
}
"#;

fn load(folder: &Folder, text: &str) -> cairn::Result<Device> {
    folder.write("device", text);
    Device::load(&folder.path("device"))
}

fn native(folder: &Folder, fields: &str) -> Device {
    let keys =
        r#"[{file: "ecdsa.pub.pem"}, {file: "slh.pub.pem", type: "dev", domain: "prehash"}]"#;
    let text = format!(
        r#"{{chip: "earlgrey-1.0.0", error_reporting: "nothing", keys: {keys}, {fields}}}"#
    );
    load(folder, &text).unwrap()
}

#[test]
fn it_is_the_device_that_the_same_keys_would_make() {
    let folder = Folder::new();
    assert_eq!(load(&folder, &keys()), Ok(native(&folder, "")));
    let saved_on_windows = format!("\u{feff}{}", keys().replace('\n', "\r\n"));
    assert_eq!(load(&folder, &saved_on_windows), Ok(native(&folder, "")));
}

#[test]
fn files_lie_over_each_other_and_fields_over_them() {
    let folder = Folder::new();
    folder.write("keys.json", keys());
    folder.write("settings.hjson", SETTINGS);
    let settings = r#"spx: false, manuf_state_creator: "0x30305653", life_cycle: "test_unlocked""#;
    assert_eq!(
        load(&folder, r#"{otp: ["keys.json", "settings.hjson"]}"#),
        Ok(native(&folder, &format!("{settings}, min_security_version: 3")))
    );
    assert_eq!(
        load(&folder, r#"{otp: ["keys.json", "settings.hjson"], min_security_version: 0}"#),
        Ok(native(&folder, settings))
    );

    folder.json(0, "sign fw.bin -k ecdsa.pem -o fw.img");
    folder.write("on.hjson", r#"{otp: ["keys.json"], spx: false}"#);
    folder.json(0, "verify fw.img --device on.hjson");
    let revoke = partition("ROT_CREATOR_AUTH_STATE", &[("ECDSA_KEY0", "0xe9f57fa1")]);
    folder.write("revoke.json", json!({"partitions": [revoke]}).to_string());
    folder.write("off.hjson", r#"{otp: ["keys.json", "revoke.json"], spx: false}"#);
    assert_eq!(folder.json(1, "verify fw.img --device off.hjson")["fault"], "09535603");
}

#[test]
fn a_string_is_hex_and_the_last_of_a_repeated_item_holds() {
    let folder = Folder::new();
    let item = |value| json!({"name": "CREATOR_SW_CFG_MIN_SEC_VER_ROM_EXT", "value": value});
    for (values, minimum) in [
        (vec![json!("10")], 16),
        (vec![json!(10)], 10),
        (vec![json!("0x0001_00ff")], 0x1_00ff),
        (vec![json!(["a"])], 10),
        (vec![json!("0x1"), json!("0x7")], 7),
    ] {
        let items: Vec<_> = values.into_iter().map(item).collect();
        folder.write(
            "otp.json",
            json!({"partitions": [{"name": "CREATOR_SW_CFG", "items": items}]}).to_string(),
        );
        assert_eq!(folder.json(0, "inspect otp.json")["min_security_version"], minimum);
    }
    let id = json!({"name": "DEVICE_ID", "value": ["0x1", "20"]});
    let device =
        load(&folder, &json!({"partitions": [{"name": "HW_CFG0", "items": [id]}]}).to_string());
    assert_eq!(device.unwrap().otp()[0x678..0x684], [1, 0, 0, 0, 0x20, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_hash_that_is_given_is_the_one_that_the_rom_checks() {
    let folder = Folder::new();
    folder.json(0, "sign fw.bin -k ecdsa.pem -o fw.img");
    folder.write("keys.json", keys());
    folder.write("hashed.hjson", r#"{otp: ["keys.json", "hash.json"], spx: false}"#);
    let right = integer(&native(&folder, "").otp()[0x628..0x648]);
    for (hash, status, fault) in [(&right[..], 0, json!(null)), ("0x1234", 1, json!("08535603"))] {
        let hash = partition(CODESIGN, &[("BLOCK_SHA2_256_HASH", hash)]);
        folder.write("hash.json", json!({"partitions": [hash]}).to_string());
        assert_eq!(folder.json(status, "verify fw.img --device hashed.hjson")["fault"], fault);
    }
}

#[test]
fn what_cannot_be_meant_is_named() {
    let folder = Folder::new();
    folder.write("keys.json", keys());
    let deep = format!(r#"{{"partitions": [{{"name": {}}}]}}"#, "[".repeat(60_000));
    for (text, part) in [
        (keys().replace("_ECDSA_KEY_TYPE0", "_ECDSA_KEY_TYPE4"), "KEY_TYPE4\" is not an item"),
        (
            SETTINGS.replace("SEC_VER_ROM", "SECVER_ROM"),
            "name is `CREATOR_SW_CFG_MIN_SEC_VER_ROM_EXT`",
        ),
        (SETTINGS.replace("value: 3", "value: [1, 2]"), "it has 2 words"),
        (SETTINGS.replace("value: 3", "value: null"), "items[1].value"),
        (SETTINGS.replace("value: 3", "value: \"three\""), "expected a hex number"),
        (keys().replace("0x43a839ad", "0x143a839ad"), "KEY_TYPE0: expected a hex number"),
        (keys().replace("\"items\"", "\"item\""), "nearest known name is `items`"),
        (SETTINGS.replace("TEST_UNLOCKED3", "RAW"), "does not run in the life-cycle state RAW"),
        (deep, "partitions[0].name"),
        (r#"{keys: [{file: "keys.json"}]}"#.into(), "List it under `otp`"),
        (
            r#"{keys: [{file: "ecdsa.pub.pem"}], otp: ["keys.json"]}"#.into(),
            "both `keys` and `otp`",
        ),
        (r#"{otp: ["prod.hjson"]}"#.into(), "prod.hjson: line"),
    ] {
        assert_error(load(&folder, &text), part);
    }
}
