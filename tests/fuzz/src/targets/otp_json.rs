//! OpenTitan's OTP JSON. Each item lands at its address, and a file that is given as the device
//! reads as it does when a device file names it.

use cairn::Device;
use rom_sys::bindings::*;
use serde_json::{Value, json};

use super::device::load;
use crate::Reply;
use crate::text::{FOLDER, confined, read_as_saved};

/// Name, address and size of items that go to OTP unchanged.
const ITEMS: [(&str, u32, usize); 11] = [
    ("CREATOR_SW_CFG_MIN_SEC_VER_ROM_EXT", kOtpMinSecurityVersion, 4),
    ("CREATOR_SW_CFG_MANUF_STATE", kOtpManufStateCreator, 4),
    ("OWNER_SW_CFG_MANUF_STATE", kOtpManufStateOwner, 4),
    ("DEVICE_ID", kOtpDeviceId, 32),
    ("ROT_CREATOR_AUTH_CODESIGN_ECDSA_KEY_TYPE0", kOtpKeyBlock, 4),
    ("ROT_CREATOR_AUTH_CODESIGN_ECDSA_KEY0", kOtpKeyBlock + 4, 64),
    ("ROT_CREATOR_AUTH_CODESIGN_SPX_KEY_TYPE0", kOtpKeyBlock + 272, 4),
    ("ROT_CREATOR_AUTH_CODESIGN_SPX_KEY0", kOtpKeyBlock + 276, 32),
    ("ROT_CREATOR_AUTH_CODESIGN_SPX_KEY_CONFIG0", kOtpKeyBlock + 308, 4),
    ("ROT_CREATOR_AUTH_STATE_ECDSA_KEY0", kOtpKeyStates, 4),
    ("ROT_CREATOR_AUTH_STATE_SPX_KEY0", kOtpKeyStates + 16, 4),
];

const HJSON: &str = r#"# As OpenTitan's own are written.
{
  seed: 94259314771464387
  partitions: [
    { name: "CREATOR_SW_CFG", lock: "True", items: [
      { name: "CREATOR_SW_CFG_SIGVERIFY_SPX_EN", value: "0x8d6c8c17" }
      { name: "CREATOR_SW_CFG_AST_CFG", value: ["0x0", 1, true] }
      { name: "OWNER_SW_CFG_ROM_ERROR_REPORTING", value: 0 }
      { name: "DEVICE_ID", value: "<random>" }
      { name: "ROT_CREATOR_AUTH_CODESIGN_BLOCK_SHA2_256_HASH", value: "0x1234" }
    ] }
    { name: "LIFE_CYCLE", count: "5", state: "TEST_UNLOCKED3" }
  ]
}
"#;

fn stored(device: &[u8], address: u32, size: usize) -> String {
    hex::encode(device[address as usize..][..size].iter().rev().copied().collect::<Vec<_>>())
}

/// Compares with a second reader, for those files that are plain JSON.
fn check_items(input: &[u8], device: &Device) -> Option<()> {
    let file: Value = serde_json::from_slice(input).ok()?;
    let partitions = file["partitions"].as_array()?.iter();
    let items = partitions.filter_map(|partition| partition["items"].as_array()).flatten();
    for (name, address, size) in ITEMS {
        // The last of a repeated item holds, as in OpenTitan.
        let item = items.clone().rfind(|item| item["name"] == name);
        let digits = item.and_then(|item| item["value"].as_str()?.strip_prefix("0x"));
        let digits = digits.filter(|text| text.bytes().all(|byte| byte.is_ascii_hexdigit()));
        if let Some(digits) = digits {
            let actual = stored(device.otp(), address, size);
            let expected = digits.trim_start_matches('0').to_ascii_lowercase();
            assert_eq!(actual.trim_start_matches('0'), expected, "{name}");
        }
    }
    Some(())
}

pub fn run(input: &[u8]) -> Reply {
    let input = confined(input);
    let named = |bytes: &[u8], list: &str| {
        FOLDER.with(|folder| folder.write("otp.json", bytes));
        load(format!("otp: [{list}]").as_bytes())
    };
    let direct = load(&input);
    let device = read_as_saved(&input, |bytes| named(bytes, r#""otp.json""#))?;
    // Given as the device, a file in an odd layout may not be recognised.
    assert!(direct.is_err() || direct.as_ref() == Ok(&device));
    assert_eq!(named(&input, r#""otp.json", "otp.json""#).as_ref(), Ok(&device));
    check_items(&input, &device);
    Ok(direct.map(drop)?)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let otp = cases::Device::prehashed().otp();
    let items = ITEMS.map(|(name, address, size)| {
        json!({ "name": name, "value": format!("0x{}", stored(&otp, address, size)) })
    });
    let file = json!({ "partitions": [{ "name": "ALL", "items": items }] });
    vec![format!("{file:#}").into_bytes(), HJSON.into()]
}
