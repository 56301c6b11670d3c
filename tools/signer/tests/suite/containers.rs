//! Keys in containers that Cairn does not read. Each is named, and the command that is advised works.

use std::path::Path;

use crate::key_forms::assert_same_key;
use crate::support::{Folder, path_or_skip};

/// A folder whose cert.pem certifies ecdsa.pem, if OpenSSL and these programs are there.
fn folder_with(programs: &[&str]) -> Option<Folder> {
    path_or_skip("OPENSSL")?;
    if let Some(name) = programs.iter().find(|name| !Path::new("/usr/bin").join(name).exists()) {
        println!("SKIPPED: {name} is not installed");
        return None;
    }
    let folder = Folder::new();
    folder.shell(
        "chmod 600 ecdsa.pem; openssl req -x509 -key ecdsa.pem -subj /CN=test -out cert.pem",
    );
    Some(folder)
}

/// `make` must write FILE. Returns the command that the refusal advises.
#[track_caller]
fn advice(folder: &Folder, make: &str, name: &str) -> String {
    folder.shell(&format!("rm -f FILE NEW*; {make}"));
    let report = folder.json(2, "pubkey FILE");
    let error = report["error"].as_str().unwrap();
    assert!(error.contains(name) && !error.contains("damaged"), "{make}: {error}");
    error.split('`').nth(1).unwrap().into()
}

#[track_caller]
fn assert_converts(folder: &Folder, make: &str, name: &str, options: &str) {
    folder.shell(&format!("{} {options}", advice(folder, make, name)));
    assert_same_key(folder, "NEW", "ecdsa.pem");
}

#[test]
fn what_openssl_writes_is_named_and_converts() {
    let Some(folder) = folder_with(&[]) else { return };
    let pkcs12 = "openssl pkcs12 -export -inkey ecdsa.pem -in cert.pem -passout pass:p -out FILE";
    assert_converts(&folder, pkcs12, "PKCS #12", "-passin pass:p -nodes");
    for form in ["PEM", "DER"] {
        for (command, name, options) in [
            ("x509 -in cert.pem", "X.509 certificate", ""),
            ("req -new -key ecdsa.pem -subj /CN=test", "certificate request", ""),
            ("ec -in ecdsa.pem -param_enc explicit", "does not name its curve", ""),
            ("pkey -in ecdsa.pem -ec_param_enc explicit", "does not name its curve", ""),
            ("ec -in ecdsa.pem -param_enc explicit -pubout", "does not name its curve", "-pubin"),
        ] {
            let make = format!("openssl {command} -outform {form} -out FILE");
            assert_converts(&folder, &make, name, options);
        }
    }
    assert_converts(&folder, r"sed -z 's/\n/\\n/g' ecdsa.pem >FILE", r"\n written", "");
    assert_converts(&folder, "base64 ecdsa.pem >FILE", "itself in Base64", "");

    folder.shell("openssl genrsa -out rsa.pem 3072");
    let pvk = "openssl rsa -in rsa.pem -outform PVK -pvk-none -out FILE";
    folder.shell(&advice(&folder, pvk, "PVK"));
    assert_same_key(&folder, "NEW", "rsa.pem");
}

#[test]
fn a_key_beside_its_certificate_is_read() {
    let Some(folder) = folder_with(&[]) else { return };
    folder.shell("cat cert.pem ecdsa.pem >both; (cat cert.pem; sed 2d ecdsa.pem) >cut");
    assert_same_key(&folder, "both", "ecdsa.pem");
    folder.refuses("pubkey cut", "damaged");
}

#[test]
fn what_openssh_writes_is_named_and_converts() {
    let Some(folder) = folder_with(&["ssh-keygen"]) else { return };
    let private = "cp ecdsa.pem FILE; ssh-keygen -p -N '' -f FILE";
    assert_converts(&folder, private, "OpenSSH private key", "-N ''");
    assert_converts(&folder, "ssh-keygen -y -f ecdsa.pem >FILE", "OpenSSH public key", "");
    assert_converts(&folder, "ssh-keygen -e -f ecdsa.pem >FILE", "RFC 4716", "");
}

#[test]
fn a_json_web_key_is_named_and_converts() {
    let Some(folder) = folder_with(&["node"]) else { return };
    for (half, name) in [("Private", "private JSON Web Key"), ("Public", "public JSON Web Key")] {
        let key = format!("crypto.create{half}Key(fs.readFileSync(0))");
        let make = format!(
            r#"node -p 'JSON.stringify({key}.export({{format: "jwk"}}))' <ecdsa.pem >FILE"#
        );
        assert_converts(&folder, &make, name, "");
    }
}

#[test]
fn a_private_key_in_any_container_is_named_and_never_replaced() {
    let folder = Folder::new();
    let armoured = |label| format!("-----BEGIN {label}-----\nAAAA\n-----END {label}-----\n");
    for (start, name) in [
        (armoured("OPENSSH PRIVATE KEY").as_bytes(), "OpenSSH private key"),
        (
            armoured("PGP PRIVATE KEY BLOCK").as_bytes(),
            "\"PGP PRIVATE KEY BLOCK\" block is not a kind",
        ),
        (armoured("DSA PRIVATE KEY").as_bytes(), "\"DSA PRIVATE KEY\" block is not a kind"),
        (b"PuTTY-User-Key-File-3: ecdsa-sha2-nistp256\n", "PuTTY"),
        (b"\xfe\xed\xfe\xed\0\0\0\x02", "Java key store"),
        (b"\x30\x80\x02\x01\x03\x30\x80", "PKCS #12"),
        (br#"{"kty": "EC", "d": ""}"#, "private JSON Web Key"),
    ] {
        folder.write("file", start);
        folder.refuses("pubkey file", name);
        folder.refuses("sign fw.bin -k ecdsa.pem -o file", "would replace a key");
    }
}
