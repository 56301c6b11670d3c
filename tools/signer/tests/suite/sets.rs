//! Images under each parameter set, and the chips that verify fewer.

use cairn::slh_dsa::{ParameterSet, VerifyingKey};
use cairn::{Algorithm, Domain, PublicKey};

use crate::support::{Folder, path_or_skip};

/// Adds key.pem, and a device that trusts it.
fn with_key(set: ParameterSet, domain: Domain, chip: &str) -> Folder {
    let folder = Folder::new();
    folder.json(0, &format!("keygen {} -o key.pem", Algorithm::SlhDsa(set)));
    provision(&folder, domain, chip);
    folder
}

fn provision(folder: &Folder, domain: Domain, chip: &str) {
    let key = serde_json::json!({ "file": "key.pub.pem", "domain": domain.to_string() });
    let device = serde_json::json!({ "chip": chip, "keys": [{ "file": "ecdsa.pub.pem" }, key] });
    folder.write("device", device.to_string());
}

#[track_caller]
fn assert_refused(folder: &Folder, device: &str, fault: &str, part: &str) {
    let verdict = folder.json(1, &format!("verify fw.img --device {device}"));
    assert_eq!(verdict["fault"], fault, "{verdict}");
    assert!(verdict["reason"].as_str().unwrap().contains(part), "{verdict}");
}

#[test]
fn each_standard_set_signs_an_image_that_boots_only_in_its_domain() {
    for (index, &set) in ParameterSet::STANDARD.iter().enumerate() {
        let mut domains = [Domain::Pure, Domain::Prehash];
        domains.rotate_left(index % 2);
        let folder = with_key(set, domains[0], "cairn");
        folder.json(
            0,
            &format!("sign fw.bin -k ecdsa.pem -k key.pem --domain {} -o fw.img", domains[0]),
        );
        folder.json(0, "verify fw.img --device device");
        provision(&folder, domains[1], "cairn");
        assert_refused(&folder, "device", "02535603", &format!("--domain {}", domains[1]));
    }
}

#[test]
fn a_long_key_that_the_device_lacks_is_named() {
    let folder = with_key(ParameterSet::SHAKE_192F, Domain::Pure, "cairn");
    folder.json(0, "keygen slh-dsa-shake-192f -o other.pem");
    folder.json(0, "sign fw.bin -k ecdsa.pem -k other.pem -o fw.img");
    let id = folder.json(0, "inspect fw.img")["spx"]["key_id"].as_str().unwrap().to_owned();
    assert_refused(&folder, "device", "05535603", &format!("{id} is not on this device"));
}

#[test]
fn a_smaller_chip_refuses_the_sets_that_it_lacks() {
    for (set, chip, boots) in [
        (ParameterSet::SHA2_128F, "cairn-sha256", true),
        (ParameterSet::SHA2_192F, "cairn-sha256", false),
        (ParameterSet::SHAKE_128F, "cairn-sha256", false),
        (ParameterSet::SHA2_128F, "earlgrey-1.0.0", false),
    ] {
        let folder = with_key(set, Domain::Pure, chip);
        folder.json(0, "sign fw.bin -k ecdsa.pem -k key.pem -o fw.img");
        if boots {
            folder.assert_boots("fw.img", "device");
            continue;
        }
        assert_refused(&folder, "device", "0a535603", &format!("the chip {chip} does not verify"));

        // A file may leave blank the word that refuses sets. Its chip still decides.
        folder.json(0, "otp device -o otp");
        let mut otp = folder.read("otp");
        assert_ne!(otp[16 + 0x7b0..][..4], [0; 4]);
        otp[16 + 0x7b0..][..4].fill(0);
        folder.write("blank", otp);
        assert_refused(&folder, "blank", "0a535603", chip);
        assert_eq!(
            cairn::Device::load(&folder.path("blank")),
            cairn::Device::load(&folder.path("otp"))
        );
    }
}

fn commands(folder: &Folder, domain: Domain) -> Vec<String> {
    let line =
        format!("prepare fw.bin -k ecdsa.pub.pem -k key.pub.pem --domain {domain} -o request");
    serde_json::from_value(folder.json(0, &line)["commands"].clone()).unwrap()
}

#[test]
fn openssl_signs_a_request_for_a_long_key() {
    if path_or_skip("OPENSSL").is_none() {
        return;
    }
    for (set, domain) in [
        (ParameterSet::SHA2_192F, Domain::Prehash),
        (ParameterSet::SHAKE_256F, Domain::Prehash),
        (ParameterSet::SHA2_256F, Domain::Pure),
    ] {
        let folder = with_key(set, domain, "cairn");
        folder.shell(&commands(&folder, domain).join("\n"));
        if cairn_sweep::is_on() {
            folder.assert_boots("request/signed.img", "device");
        }
        folder.json(0, "verify request/signed.img --device device");
    }
}

#[test]
fn a_request_for_a_limited_set_is_for_cairn_to_sign() {
    let folder = Folder::new();
    let key = VerifyingKey::from_bytes(ParameterSet::SHA2_128S_Q20, &[7; 32]).unwrap();
    folder.write("key.pub.pem", PublicKey::SlhDsa(key).to_pem().unwrap());
    assert_eq!(
        commands(&folder, Domain::Prehash)[1],
        "cairn blob sign request/message.bin -k key.pem --domain prehash -o request/slh.sig"
    );
}
