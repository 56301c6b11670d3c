//! What `verify` says, for each reason that an image does not boot.

use std::sync::LazyLock;

use cairn::slh_dsa::{Message, PreHash};
use cairn::*;
use p256::ecdsa::signature::hazmat::PrehashSigner;
use sha2::{Digest, Sha256};

use crate::support::{CODE, ECDSA, Folder, SLH, sign, spec};

const SPX_SIGNATURE_BYTES: usize = 7856;

static HYBRID: LazyLock<Image> = LazyLock::new(|| {
    let keys = KeySet::new([ECDSA.clone(), SLH.clone()]).unwrap();
    let firmware = Firmware::from_bytes(CODE).unwrap();
    cairn::sign(&firmware, &spec("{}").unwrap(), &keys, Domain::Pure).unwrap().image
});

fn classical(spec: &str) -> Image {
    sign(CODE, spec).unwrap().image
}

fn id(key: &PrivateKey) -> String {
    format!("{:08x}", key.public_key().id())
}

fn device(spx: bool, change: impl FnOnce(&mut DeviceConfig)) -> Device {
    let mut config = DeviceConfig::default();
    config.spx = spx;
    config.keys = [&ECDSA, &SLH].map(|key| DeviceKey::new(key.public_key())).into();
    change(&mut config);
    Device::new(&config).unwrap()
}

fn flipped(image: &Image, offset: usize) -> Image {
    let mut image = image.clone();
    image.bytes_mut()[offset] ^= 1;
    image
}

#[track_caller]
fn assert_says(image: &[u8], device: &Device, fault: u32, parts: &[&str]) {
    let verdict = verify(&Flash::new(image, &[]).unwrap(), device);
    assert_eq!(verdict.fault, Some(fault), "{}", verdict.reason);
    for part in parts {
        assert!(verdict.reason.contains(part), "{:?} lacks {part:?}", verdict.reason);
    }
}

#[test]
fn the_other_domain() {
    let folder = Folder::new();
    folder.write("fw.img", HYBRID.bytes());
    let output = folder.cairn("verify fw.img --device prod-prehash.hjson").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        format!(
            "error: fw.img will not boot on prod-prehash.hjson (fault 02535603)\n  \
             The SLH-DSA signature is valid as `pure`, but key {} is provisioned as `prehash`.\n  \
             Sign again with --domain prehash.\n",
            id(&SLH)
        )
    );
}

#[test]
fn a_reversed_digest() {
    let mut digest = HYBRID.digest().unwrap();
    digest.reverse();
    let message = Message::from_digest(PreHash::Sha256, &digest, &[]).unwrap();
    let mut bytes = HYBRID.bytes().to_vec();
    bytes.truncate(bytes.len() - SPX_SIGNATURE_BYTES);
    bytes.extend(SLH.slh_dsa().unwrap().sign_deterministic(&message));
    let prehashed = device(true, |config| config.keys[1].domain = Domain::Prehash);
    let parts = ["SLH-DSA signature is of the digest with its bytes reversed", "--domain prehash"];
    assert_says(&bytes, &prehashed, 0x02535603, &parts);

    let parts = ["ECDSA signature is of the digest with its bytes reversed", "Sign again"];
    assert_says(&with_ecdsa_of(&HYBRID, &digest), &device(true, |_| {}), 0x07535603, &parts);
}

fn with_ecdsa_of(image: &Image, digest: &[u8]) -> Vec<u8> {
    let PrivateKey::EcdsaP256(key) = &*ECDSA else { unreachable!() };
    let signature: p256::ecdsa::Signature = key.sign_prehash(digest).unwrap();
    let mut bytes = image.bytes().to_vec();
    bytes[..64].copy_from_slice(&signature.to_bytes());
    bytes[..64].chunks_mut(32).for_each(<[u8]>::reverse);
    bytes
}

#[test]
fn a_constraint_that_names_another_device() {
    let image = classical(
        r#"{usage_constraints: {selector_bits: "0x406", device_id: [0, 7, 8, 0, 0, 0, 0, 0], life_cycle_state: "0x0b5a75e0"}}"#,
    );
    let device = device(false, |config| config.device_id = [1, 7, 9, 0, 0, 0, 0, 0]);
    let cause = "bound to another device: device_id[2] must be 0x00000008, and is 0x00000009; \
                 life_cycle_state must be dev, and is prod.";
    assert_says(image.bytes(), &device, 0x07535603, &[cause, "usage_constraints"]);
}

#[test]
fn a_constraint_signed_without_its_selector_bit() {
    let image = flipped(&classical("{}"), 388);
    let bytes = with_ecdsa_of(&image, &Sha256::digest(&image.bytes()[384..]));
    assert_says(&bytes, &device(false, |_| {}), 0x07535603, &["selector_bits does not select"]);
}

#[test]
fn a_revoked_or_blank_key() {
    for (index, name, key, fault) in
        [(0, "ECDSA", &ECDSA, 0x09535603), (1, "SLH-DSA", &SLH, 0x05535603)]
    {
        let in_state = |state| device(true, |config| config.keys[index].state = state);
        let cause =
            format!("The {name} key {} is revoked on this device.\nSign again with", id(key));
        assert_says(HYBRID.bytes(), &in_state(KeyState::Revoked), fault, &[&cause]);
        assert_says(HYBRID.bytes(), &in_state(KeyState::Blank), fault, &["0x0, not provisioned"]);
    }
}

#[test]
fn a_key_type_wrong_for_the_life_cycle() {
    let dev_key = device(true, |config| config.keys[0].key_type = KeyType::Dev);
    let cause = "is a dev key, and the device's life cycle is prod.\nSign again with a prod key.";
    assert_says(HYBRID.bytes(), &dev_key, 0x09535603, &[&id(&ECDSA), cause]);

    let test_key = device(true, |config| {
        (config.keys[1].key_type, config.life_cycle) = (KeyType::Test, LifeCycle::Dev);
    });
    let cause =
        "is a test key, and the device's life cycle is dev.\nSign again with a dev or prod key.";
    assert_says(HYBRID.bytes(), &test_key, 0x05535603, &[&id(&SLH), cause]);
}

#[test]
fn a_key_that_the_device_does_not_have() {
    let other = PrivateKey::generate(Algorithm::EcdsaP256).unwrap();
    let cause = format!("{} is not on this device, which has {}.", id(&ECDSA), id(&other));
    let elsewhere = device(true, |config| config.keys[0].key = other.public_key());
    assert_says(HYBRID.bytes(), &elsewhere, 0x09535603, &[&cause]);
    let without = device(true, |config| config.keys.truncate(1));
    assert_says(HYBRID.bytes(), &without, 0x05535603, &["no key of its kind"]);
}

#[test]
fn a_version_below_the_minimum() {
    let device = device(false, |config| config.min_security_version = 5);
    let parts = ["security_version is 3, and the device's minimum is 5", "of 5 or more"];
    assert_says(classical("{security_version: 3}").bytes(), &device, 0x0342500d, &parts);
}

#[test]
fn an_image_altered_after_signing() {
    let device = device(true, |_| {});
    for (offset, fault, cause) in [
        (1026, 0x07535603, "The image was altered after signing"),
        (840, 0x07535603, "The image was altered after signing"),
        (450, 0x09535603, "is not that key: the image was altered after signing"),
        (10, 0x07535603, "The ECDSA signature is damaged"),
        (5000, 0x02535603, "The SLH-DSA signature is damaged"),
    ] {
        assert_says(flipped(&HYBRID, offset).bytes(), &device, fault, &[cause]);
    }
}

#[test]
fn a_missing_signature() {
    let device = device(true, |_| {});
    assert_says(classical("{}").bytes(), &device, 0x044d410d, &["only a classical signature"]);
    let signed_end = HYBRID.manifest().signed_region_end as usize;
    let mut bytes = HYBRID.bytes()[..signed_end].to_vec();
    assert_says(&bytes, &device, 0x044d410d, &["cut short: it has 1072 bytes", "length of 8936"]);
    bytes.resize(HYBRID.bytes().len(), 0xff);
    assert_says(&bytes, &device, 0x044d410d, &["never attached"]);
    let mut unsigned = HYBRID.clone();
    unsigned.edit_manifest(|manifest| manifest.signature.fill(0));
    assert_says(unsigned.bytes(), &device, 0x07535603, &["has no ECDSA signature"]);
}

#[test]
fn a_wrong_field_is_shown() {
    let device = device(false, |_| {});
    let edited = |edit: fn(&mut rom_sys::bindings::manifest_t)| {
        let mut image = classical("{}");
        image.edit_manifest(edit);
        image.sign_classical(&ECDSA).unwrap();
        image.bytes().to_vec()
    };
    let cause = "entry_point is 0x408, and the code is from 0x400 up to 0x408.\n";
    assert_says(&edited(|m| m.entry_point += 8), &device, 0x014d410d, &[cause]);
    assert_says(&edited(|m| m.length = 5), &device, 0x0242500d, &["length is 0x5."]);
    assert_says(
        &edited(|m| m.extensions[3].offset = 2),
        &device,
        0x044d410d,
        &["extension 3, 0x2,"],
    );
    assert_says(
        &edited(|m| m.address_translation = 1),
        &device,
        0x02495202,
        &["translation is 0x1,"],
    );
    assert_says(
        classical(r#"{identifier: "0x3042544f"}"#).bytes(),
        &device,
        0x0142500d,
        &["This is an owner-stage"],
    );
}

#[test]
fn an_rsa_image_on_an_earl_grey() {
    let key = PrivateKey::generate(Algorithm::Rsa3072).unwrap();
    let (firmware, keys) =
        (Firmware::from_bytes(CODE).unwrap(), KeySet::new([key.clone()]).unwrap());
    let image = cairn::sign(&firmware, &Spec::default(), &keys, Domain::Pure).unwrap().image;
    let on = |chip| {
        device(false, |config| {
            config.chip = chip;
            config.keys.push(DeviceKey::new(key.public_key()));
        })
    };
    let boots =
        |image: &Image, chip| verify(&Flash::new(image.bytes(), &[]).unwrap(), &on(chip)).booted;
    assert!(boots(&image, Chip::Cairn) && boots(&classical("{}"), Chip::EarlGrey100));
    let parts = ["RSA-3072, which an Earl Grey does not verify", "ecdsa-p256"];
    assert_says(image.bytes(), &on(Chip::EarlGrey100), 0x054d410d, &parts);
    assert_says(
        flipped(&image, 1024).bytes(),
        &on(Chip::Cairn),
        0x01535603,
        &["altered after signing"],
    );
}

#[test]
fn each_slot_is_explained_even_when_the_other_boots() {
    let (old, new) = (classical("{security_version: 1}"), classical("{security_version: 2}"));
    let flash = Flash::new(old.bytes(), flipped(&new, 1024).bytes()).unwrap();
    let altered = "Slot B is refused (fault 07535603). The image was altered";

    let fallback = verify(&flash, &device(false, |_| {}));
    assert_eq!(fallback.slot, Some(Slot::A));
    assert!(fallback.reason.contains(altered), "{}", fallback.reason);

    let neither = verify(&flash, &device(false, |config| config.min_security_version = 2));
    assert_eq!(neither.fault, Some(0x0342500d));
    assert!(
        neither
            .reason
            .starts_with("Slot A is refused (fault 0342500d). The image's security_version is 1")
    );
    assert!(neither.reason.contains(altered), "{}", neither.reason);
}
