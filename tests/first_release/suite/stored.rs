use std::path::{Path, PathBuf};

use cairn::{Attached, Device, Domain, Firmware, Flash, Image, PublicKey, Request, Spec};
use serde_json::Value;

const NAMES: [&str; 3] = ["pure", "prehash", "rsa"];

fn path(name: &str) -> PathBuf {
    Path::new("stored").join(name)
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

fn key(name: &str) -> PublicKey {
    PublicKey::load(&path(&format!("{name}.pub.pem"))).unwrap()
}

fn device(name: &str) -> Device {
    Device::load(&path(name)).unwrap()
}

#[test]
fn each_image_boots_on_its_own_otp_file_and_on_no_other() {
    for image in NAMES {
        let flash = Flash::load(&path(&format!("{image}.img")), None).unwrap();
        let boots = |otp| cairn::verify(&flash, &device(&format!("{otp}.otp"))).booted;
        assert_eq!(NAMES.map(boots), NAMES.map(|otp| otp == image), "{image}");
    }
}

#[test]
fn an_image_boots_on_the_rtl() {
    let mut options = cairn_sim::Options::default();
    (options.lockstep, options.stop_at_entry) = (false, true);
    let boot = cairn_sim::boot(&read("pure.img"), device("pure.otp").otp(), &options).unwrap();
    assert!(boot.verdict.booted, "{}", boot.verdict.reason);
}

#[test]
fn an_image_keeps_every_field_of_its_summary() {
    let now = serde_json::to_value(Image::load(&path("pure.img")).unwrap().summary()).unwrap();
    let then: Value = serde_json::from_slice(&read("pure.json")).unwrap();
    for (name, value) in then.as_object().unwrap() {
        assert_eq!(&now[name], value, "{name}");
    }
}

#[test]
fn a_device_file_gives_the_same_otp_file() {
    for name in NAMES {
        assert!(
            device(&format!("{name}.hjson")).to_bytes() == read(&format!("{name}.otp")),
            "{name}"
        );
    }
}

#[test]
fn a_request_takes_its_signatures_and_gives_the_same_image() {
    let request = Request::load(&path("request")).unwrap();
    let attached = request.attach(&[path("request/ecdsa.sig"), path("request/slh.sig")]).unwrap();
    assert!(matches!(attached, Attached::Signed(image) if image.bytes() == read("prehash.img")));
}

#[test]
fn the_same_inputs_give_the_same_request() {
    let firmware = Firmware::from_bytes(&[0x13, 0, 0, 0, 0x6f, 0, 0, 0]).unwrap();
    let spec = Spec::from_bytes(b"{ security_version: 3 }", Path::new("")).unwrap();
    let keys = ["ecdsa", "slh"].map(|name| (name.into(), key(name))).into();
    let (request, _) = Request::new(&firmware, &spec, keys, Domain::Prehash).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let summary = String::from_utf8(read("request/summary.txt")).unwrap();
    request.save(folder.path(), &summary, &[]).unwrap();
    for (now, then) in Request::files(folder.path()).iter().zip(Request::files(&path("request"))) {
        assert!(std::fs::read(now).unwrap() == std::fs::read(&then).unwrap(), "{then:?}");
    }
}

#[test]
fn a_keys_counter_and_cache_open() {
    let key = key("q20");
    assert_eq!(cairn_formats::counter::decode(&key.stored_bytes(), &read("q20.count")), Ok(1));
    let tree = slh_dsa::TopTree::from_bytes(key.slh_dsa().unwrap(), &read("q20.tree")).unwrap();
    assert!(tree.to_bytes() == read("q20.tree"));
}
