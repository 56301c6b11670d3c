//! OTP that is read back, and changed by burning more of it.

use serde_json::{Value, json};

use crate::support::{ECDSA, Folder, SLH};

const KEYS: &str = r#"keys: [{file: "ecdsa.pub.pem", state: "provisioned"}, {file: "slh.pub.pem", type: "dev", domain: "prehash"}]"#;

fn change(folder: &Folder, status: i32, old: &str, new: &str) -> Value {
    folder.write("old", old);
    folder.write("new", new);
    folder.json(0, "otp old -o old.otp");
    let _ = std::fs::remove_file(folder.path("new.otp"));
    let report = folder.json(status, "otp new --from old.otp -o new.otp");
    assert_eq!(
        (folder.path("new.otp").exists(), &report["burnable"]),
        (status == 0, &json!(status == 0))
    );
    assert_eq!(folder.json(status, "otp new --from old")["changes"], report["changes"]);
    report
}

#[test]
fn inspect_gives_back_what_the_device_file_said() {
    let folder = Folder::new();
    let fields = json!({
        "chip": "cairn-sha256", "life_cycle": "dev", "spx": false, "min_security_version": 7,
        "require_binding": true, "error_reporting": "status", "manuf_state_creator": "0x00000005",
        "manuf_state_owner": "0x00000006", "device_id": (1..=8).map(|word| format!("{word:#010x}")).collect::<Value>(),
    });
    folder.write("device", fields.to_string().replacen('{', &format!("{{{KEYS},"), 1));
    folder.json(0, "otp device -o device.otp");
    folder.write("dump", &folder.read("device.otp")[16..]);
    for name in ["device.otp", "dump"] {
        let shown = folder.json(0, &format!("inspect {name}"));
        fields
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(field, value)| assert_eq!(&shown[field], value));
        let [ecdsa, slh] = [&*ECDSA, &*SLH].map(|key| format!("{:08x}", key.public_key().id()));
        let keys = json!([
            {"slot": 0, "algorithm": "ecdsa-p256", "key_id": ecdsa, "type": "prod", "state": "provisioned"},
            {"slot": 0, "algorithm": "slh-dsa-sha2-128s", "key_id": slh, "type": "dev", "state": "provisioned", "domain": "prehash"},
        ]);
        assert_eq!((&shown["keys"], &shown["key_hash_matches"]), (&keys, &json!(true)));
    }
    let mut damaged = folder.read("device.otp");
    damaged[16 + 0x480] ^= 1;
    folder.write("damaged", &damaged);
    assert_eq!(folder.json(0, "inspect damaged")["key_hash_matches"], false);
    folder.write("cut", &damaged[..100]);
    folder.refuses("inspect cut", "holds 84 bytes of OTP");
    folder.write("misspelt", "life_cycel: dev");
    folder.refuses("inspect misspelt", "nearest known name is `life_cycle`");
}

#[test]
fn a_change_that_only_sets_fuses_is_listed() {
    let folder = Folder::new();
    let old = format!("min_security_version: 1\n{KEYS}");
    let new = format!("min_security_version: 3\n{}", KEYS.replace("provisioned", "revoked"));
    let expected = json!([
        {"item": "min_security_version", "address": "0x0000010c", "old": "0x00000001", "new": "0x00000003", "sets": "0x00000002", "clears": "0x00000000"},
        {"item": "state of classical key 0", "address": "0x00000650", "old": "0xe8a16781", "new": "0xe9f57fa1", "sets": "0x01541820", "clears": "0x00000000"},
    ]);
    let report = change(&folder, 0, &old, &new);
    assert_eq!((&report["changes"], &report["warnings"]), (&expected, &json!([])));
    assert_eq!(change(&folder, 0, &old, &old)["changes"], json!([]));

    let [old, new] = [old, new].map(|text| format!("chip: earlgrey-1.0.0\n{text}"));
    assert!(
        change(&folder, 0, &old, &new)["warnings"][0]
            .as_str()
            .unwrap()
            .starts_with("min_security_version is already")
    );
}

#[test]
fn a_change_that_would_clear_a_fuse_is_refused() {
    let folder = Folder::new();
    for (old, new, advice) in [
        ("min_security_version: 1", "min_security_version: 2", "that can be burnt is 3"),
        ("min_security_version: 3", "min_security_version: 1", "cannot go down"),
        (&KEYS.replace("provisioned", "revoked"), KEYS, "never back"),
        (r#"keys: [{file: "ecdsa.pub.pem"}]"#, KEYS, "none can be added"),
    ] {
        let report = change(&folder, 1, old, new);
        assert!(report["advice"][0].as_str().unwrap().contains(advice), "{report}");
    }
    assert_eq!(change(&folder, 1, "spx: true", "spx: false")["changes"][0]["item"], "spx");
}
