//! `cairn verify -k`: signatures alone, with no device.

use serde_json::{Value, json};

use crate::support::Folder;

const BOTH: &str = "-k ecdsa.pub.pem -k slh.pub.pem";

#[track_caller]
fn assert_invalid(folder: &Folder, arguments: &str, part: &str) {
    let report = folder.json(1, &format!("verify {arguments}"));
    assert_eq!((&report["valid"], &report["domain"]), (&json!(false), &Value::Null));
    assert!(report["reason"].as_str().unwrap().contains(part), "{report}");
}

#[test]
fn either_stage_is_checked_and_its_domain_is_named() {
    let folder = Folder::new();
    for (spec, domain) in [("release", "pure"), ("owner", "prehash"), ("owner", "prehash-reversed")]
    {
        folder.json(0, &format!("sign fw.bin -m {spec}.spec.hjson -k ecdsa.pem -k slh.pem --domain {domain} -o fw.img"));
        let report = folder.json(0, &format!("verify fw.img {BOTH}"));
        assert_eq!((&report["valid"], &report["domain"]), (&json!(true), &json!(domain)));
        assert_eq!(report["warnings"] != json!([]), domain == "prehash-reversed");
        let text = folder.cairn(&format!("verify fw.img {BOTH}")).output().unwrap().stdout;
        let text = String::from_utf8(text).unwrap() + &report.to_string();
        assert!(text.contains(domain) && !text.contains("boot"), "{text}");
    }
}

#[test]
fn each_way_to_fail_is_named() {
    let folder = Folder::new();
    folder.json(0, "sign fw.bin -k ecdsa.pem -k slh.pem -o fw.img");
    let good = folder.read("fw.img");
    for (index, part) in
        [(0, "by ecdsa-p256"), (1024, "by ecdsa-p256"), (good.len() - 1, "by slh-dsa")]
    {
        let mut bad = good.clone();
        bad[index] ^= 1;
        folder.write("bad.img", bad);
        assert_invalid(&folder, &format!("bad.img {BOTH}"), part);
    }
    folder.write("cut.img", &good[..5000]);
    assert_invalid(
        &folder,
        "cut.img -k ecdsa.pub.pem",
        "it has 5000 bytes, and its manifest gives a length of 8936",
    );

    folder.json(0, "keygen ecdsa-p256 -o other.pem");
    folder.json(0, "keygen slh-dsa-sha2-128f -o other-slh.pem");
    assert_invalid(&folder, "fw.img -k other.pub.pem -k slh.pub.pem", "ECDSA or RSA key");
    assert_invalid(&folder, "fw.img -k ecdsa.pub.pem -k other-slh.pub.pem", "SLH-DSA key");
    folder.json(0, "sign fw.bin -k ecdsa.pem -o classical.img");
    assert_invalid(&folder, &format!("classical.img {BOTH}"), "no SLH-DSA key or signature");
    folder.json(0, "prepare fw.bin -k ecdsa.pub.pem -o request");
    assert_invalid(&folder, "request/unsigned.img -k ecdsa.pub.pem", "no ECDSA or RSA signature");

    folder.refuses("verify fw.bin -k ecdsa.pub.pem", "not an image");
    folder.refuses("verify fw.img -k ecdsa.pub.pem -k other.pub.pem", "one of each");
    folder.refuses("verify fw.img -k ecdsa.pub.pem --device prod.hjson", "cannot be used with");
    folder.refuses("verify fw.img", "required");
}

#[test]
fn a_signature_that_was_not_checked_gets_a_warning() {
    let folder = Folder::new();
    folder.json(0, "sign fw.bin -k ecdsa.pem -k slh.pem -o fw.img");
    for (key, unchecked) in [("ecdsa", "SLH-DSA"), ("slh", "ECDSA or RSA")] {
        let report = folder.json(0, &format!("verify fw.img -k {key}.pub.pem"));
        assert!(
            report["warnings"][0]
                .as_str()
                .unwrap()
                .contains(&format!("{unchecked} signature was not checked"))
        );
    }
}
