//! Manifest specs. One that the signer accepts gives an image that boots.

use cairn::{Firmware, Spec};

use crate::Reply;
use crate::fixtures::code;
use crate::signing::Scheme;
use crate::text::{FOLDER, confined, read_as_saved};

const FIELDS: &str = r#"{
  signature: "0"
  pub_key: "0x0"
  usage_constraints: {
    selector_bits: "0x7ff"
    device_id: ["0x4001", 42, 0, 0, 0, 0, 0, "4294967295"]
    manuf_state_creator: 1
    manuf_state_owner: "0xa5a5a5a5"
    life_cycle_state: "0x65f2520f"
  }
  address_translation: "0x739"
  identifier: "0x4552544f"
  manifest_version: { major: "0x71c3", minor: "0x6c47" }
  length: 16384
  signed_region_end: 0
  code_start: 1024
  code_end: "0x440"
  entry_point: 1028
  max_key_version: true
}
"#;

const EXTENSIONS: &str = r#"# With no outer braces.
manifest_base_address: "0x20080000"
extensions: ["spx_key", "spx_signature", null, "isfb", 0, { identifier: "0x77", offset: 1056 }]
extension_params: [
  { secver_write: { secver_write: true } }
  { isfb_erase_policy: { erase_allowed: "False" } }
  { image_type: { image_type: 3 } }
  { integrator_specific_firmware_binding: {
    strike_mask: "0xffff0000ffff0000ffff"
    product_expr: [{ mask: "0xff", value: 1 }]
  } }
  { raw: { name: 1, identifier: 2, signed: false, value: [1, "0xff", 3] } }
]
"#;

const NAMED_KEY: &str = r#"{
  "binding_value": [1, 2, 3, 4, 5, 6, 7, 8],
  "extension_params": [{ "spx_key": { "spx_key": "slh.pub.pem" } }]
}"#;

pub fn run(input: &[u8]) -> Reply {
    let input = confined(input);
    let read = |bytes: &[u8]| FOLDER.with(|folder| Spec::from_bytes(bytes, folder.path()));
    read_as_saved(&input, |bytes| read(bytes).map(|spec| format!("{spec:?}")))?;

    let (firmware, spec) = (Firmware::from_bytes(&code())?, read(&input)?);
    let [classical, hybrid] =
        [Scheme::Classical, Scheme::Hybrid].map(|scheme| scheme.sign_and_boot(&firmware, &spec));
    Ok(classical.or(hybrid).map(drop)?)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let examples = [
        include_str!("../../../../manifests/owner.spec.hjson"),
        include_str!("../../../../manifests/release.spec.hjson"),
        include_str!("../../../../manifests/unit.spec.hjson"),
    ];
    examples.into_iter().chain([FIELDS, EXTENSIONS, NAMED_KEY]).map(Vec::from).collect()
}
