use cairn::{Domain, Firmware, Image, KeySet, Spec};

use crate::support::{CODE, ECDSA, Folder, SLH, assert_error, sign, spec};

fn hybrid(text: &str) -> cairn::Result<Image> {
    let firmware = Firmware::from_bytes(CODE)?;
    Ok(Image::build(&firmware, &spec(text)?, &ECDSA.public_key(), Some(&SLH.public_key()))?.image)
}

pub fn words(image: &Image, offset: usize, count: usize) -> Vec<u32> {
    image.bytes()[offset..][..4 * count].chunks(4).map(bytemuck::pod_read_unaligned).collect()
}

#[test]
fn each_field_lands_at_opentitans_offset() {
    let text = r#"{
        signature: "0x0", pub_key: "0", address_translation: "0x739", identifier: "0x3042544f"
        manifest_version: { major: "0x71c3", minor: "0x1234" }
        length: "2048", version_major: 1, version_minor: "010", security_version: "true"
        timestamp: ["0x68a00000", 5], binding_value: [1, 2, 3, 4, 5, 6, 7, 8]
        max_key_version: 0xffffffff
        code_start: 1028, code_end: 1032, entry_point: 1028
        usage_constraints: { selector_bits: 257, device_id: [9, 8, 0, 0, 0, 0, 0, 0], manuf_state_creator: 6 }
    }"#;
    let built = sign(CODE, text).unwrap();
    assert_eq!(
        words(&built.image, 816, 22),
        [
            0x739,
            0x3042_544f,
            0x2_1234,
            2048,
            2048,
            1,
            10,
            1,
            0x68a0_0000,
            5,
            1,
            2,
            3,
            4,
            5,
            6,
            7,
            8,
            u32::MAX,
            1028,
            1032,
            1028
        ]
    );
    let mut constraints = [0xa5a5_a5a5; 12];
    (constraints[0], constraints[1], constraints[9]) = (257, 9, 6);
    assert_eq!(words(&built.image, 384, 12), constraints);
    assert_eq!(
        built.warnings,
        ["device_id[1] constrains nothing, for bit 1 of selector_bits is clear"]
    );
}

#[test]
fn extensions_are_laid_out_in_opentitans_order() {
    let image = hybrid(r#"{
        extensions: ["spx_key", "spx_signature", "secver_write", null, null, null, 77, "image_type", { identifier: 5, offset: 0 }]
        extension_params: [
            { raw: { name: 1, identifier: 77, signed: false, value: [1, "0xff"] } }
            { secver_write: { secver_write: false } }
            { integrator_specific_firmware_binding: { strike_mask: "0x40000000300000002000000ff", product_expr: [{ mask: 6, value: 7 }] } }
            { isfb_erase_policy: { erase_allowed: true } }
            { image_type: { image_type: 3 } }
        ]
    }"#).unwrap();
    let [secv, isfb, isfe, tgmi] =
        [b"SECV", b"ISFB", b"ISFE", b"TGMI"].map(|name| u32::from_le_bytes(*name));
    assert_eq!(
        words(&image, 1032, 20),
        [
            0x3f08_6a41,
            secv,
            0x1d4,
            isfb,
            isfb,
            0xff,
            2,
            3,
            4,
            1,
            6,
            7,
            isfe,
            isfe,
            0x739,
            tgmi,
            tgmi,
            3,
            0x94ac_01ec,
            0x3054_5845
        ]
    );
    assert_eq!(words(&image, 1144, 4), [77, 1, 0xff01, u32::MAX]);
    assert_eq!(words(&image, 828, 2), [1144, 1156 + 7864]);
    assert_eq!(
        words(&image, 904, 18),
        [
            0x94ac_01ec,
            1104,
            0xad77_f84a,
            1156,
            0x3f08_6a41,
            1032,
            isfb,
            1044,
            isfe,
            1080,
            0,
            0,
            77,
            1144,
            tgmi,
            1092,
            0,
            0
        ]
    );
}

#[test]
fn mistakes_are_named() {
    for (text, part) in [
        ("{\n\nsecurty_version: 1}", "line 3"),
        ("securty_version: 1", "nearest known name is `security_version`"),
        ("usage_constraints: { selector: 1 }", "`selector_bits`."),
        ("usage_constraints: [1]", "named fields"),
        ("length: 1\nlength: 2", "duplicate field `length`"),
        ("version_major: 4294967296", "at most 32 bits"),
        ("version_major: -1", "version_major"),
        ("version_major: 1.5", "version_major"),
        ("version_major: 0x1,", "double quotes"),
        ("identifier: 1", "OTRE"),
        ("address_translation: true", "must be 0x739"),
        ("manifest_version: { major: 3 }", "needs 0x2"),
        ("length: 1024", "gives length as 0x400"),
        ("signed_region_end: 4", "signed_region_end"),
        ("code_end: 2048", "code_end"),
        ("pub_key: 5", "pub_key"),
        ("signature: 5", "signature"),
        ("extensions: [\"spx_kye\"]", "spx_kye"),
        ("extensions: [null, null, \"spx_key\"]", "only found in slot 0"),
        ("extensions: [\"image_type\"]", "spx_key needs it"),
        ("extensions: [null, null, { identifier: 9, offset: 4096 }]", "outside the firmware"),
        ("extension_params: [{ secver: {} }]", "`secver_write`."),
        ("extension_params: [{ image_type: { image_type: 1, typo: 2 } }]", "typo"),
        ("extension_params: [{ image_type: { image_type: 1 }, raw: {} }]", "entry of its own"),
        (
            "extension_params: [{ image_type: { image_type: 1 } }, { image_type: { image_type: 2 } }]",
            "twice",
        ),
    ] {
        assert_error(hybrid(text), part);
    }
}

#[test]
fn a_signature_that_the_spec_names_is_verified() {
    let folder = Folder::new();
    let key = r#"{ spx_key: { spx_key: "slh.pub.pem" } }"#;
    let both = format!(r#"{key}, {{ spx_signature: {{ spx_signature: "sig" }} }}"#);
    let sign = |params: &str, domain| {
        let spec =
            Spec::from_bytes(format!("extension_params: [{params}]").as_bytes(), &folder.path(""))?;
        cairn::sign(&Firmware::from_bytes(CODE)?, &spec, &KeySet::new([ECDSA.clone()])?, domain)
    };
    let message = hybrid("{}").unwrap().message().unwrap();
    let signature = SLH
        .slh_dsa()
        .unwrap()
        .sign_deterministic(&cairn::slh_dsa::Message::pure(&message, b"").unwrap());
    folder.write("sig", &signature);
    assert!(sign(&both, Domain::Pure).unwrap().image.bytes().ends_with(&signature));
    assert_error(sign(&both, Domain::Prehash), "does not match");
    assert_error(sign(key, Domain::Pure), "no SLH-DSA key was given");
}

#[test]
fn the_command_line_gives_versions_over_the_specs() {
    let folder = Folder::new();
    folder.write("spec", "security_version: 1\nversion_minor: 9\nmax_key_version: 4");
    for command in
        ["sign fw.bin -k ecdsa.pem -o fw.img", "prepare fw.bin -k ecdsa.pub.pem -o request"]
    {
        let image = &folder
            .json(0, &format!("{command} -m spec --security-version 0x10 --version 2.30"))["image"];
        let fields = ["security_version", "version_major", "version_minor", "max_key_version"];
        assert_eq!(fields.map(|name| image[name].as_u64().unwrap()), [16, 2, 30, 4]);
    }
    for flag in
        ["--version 1", "--version 1.2.3", "--version 1.-2", "--security-version 4294967296"]
    {
        folder.refuses(&format!("sign fw.bin -k ecdsa.pem -o new.img {flag}"), "invalid value");
    }
}

#[test]
fn the_settings_in_the_keys_field_are_stored_and_shown() {
    let built =
        sign(CODE, "dice_cert_storage_mode: 1\non_demand_dice: 2\nmanifest_base_address: 3")
            .unwrap();
    assert_eq!(words(&built.image, 804, 3), [1, 2, 3]);
    let summary = serde_json::to_value(built.image.summary()).unwrap();
    assert_eq!(
        [&summary["dice_cert_storage_mode"], &summary["on_demand_dice"]],
        ["0x00000001", "0x00000002"]
    );
    assert_eq!(sign(built.image.bytes(), "{}").unwrap().image, built.image);
}

#[test]
fn a_null_in_a_list_leaves_the_whole_field() {
    let first = sign(CODE, "timestamp: [5, 6]\naddress_translation: 0x739").unwrap().image;
    for (list, is_warned) in [("[null, null]", false), ("[7, null]", true)] {
        let again = sign(first.bytes(), &format!("timestamp: {list}")).unwrap();
        assert_eq!(
            (again.image.manifest().timestamp, !again.warnings.is_empty()),
            ([5, 6], is_warned)
        );
    }
}

#[test]
fn a_life_cycle_that_no_device_has_gets_a_warning() {
    let warnings = |state| {
        let constraints =
            format!("usage_constraints: {{ selector_bits: 1024, life_cycle_state: \"{state}\" }}");
        sign(CODE, &format!("{constraints}\naddress_translation: 0x739")).unwrap().warnings.concat()
    };
    assert!(warnings("1").contains("no life-cycle state"));
    assert_eq!(warnings("0x65f2520f"), "");
}
