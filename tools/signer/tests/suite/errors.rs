//! What a program can learn from an error, and what nobody can.

use std::error::Error as _;
use std::io;
use std::path::Path;

use cairn::{
    Credentials, Device, ErrorKind, Firmware, KeySet, PrivateKey, PublicKey, Signer, files,
};

use crate::support::{ECDSA, Folder, SLH, spec};

#[test]
fn each_failure_has_its_kind() {
    let folder = Folder::new();
    folder.write("locked.pem", ECDSA.to_encrypted_pem(b"right").unwrap());
    folder.write("passphrase", "wrong");
    let mut credentials = Credentials::default();
    credentials.passphrase_files = vec![folder.path("passphrase")];
    let private = |name| PrivateKey::load_with(&folder.path(name), &credentials).err();
    let token = Path::new("pkcs11:object=key?module-path=/dev/null");

    for (error, kind) in [
        (private("absent.pem"), ErrorKind::NotFound),
        (private("fw.bin"), ErrorKind::Key),
        (private("ecdsa.pub.pem"), ErrorKind::Key),
        (private("locked.pem"), ErrorKind::Credentials),
        (private("."), ErrorKind::Io),
        (PublicKey::load(&folder.path("ecdsa.pem")).err(), ErrorKind::Key),
        (files::read(&folder.path("fw.bin"), 4, "a word").err(), ErrorKind::TooLarge),
        (files::write(&folder.path("slh.pem"), b"", &[]).err(), ErrorKind::Protected),
        (files::write(&folder.path("absent/file"), b"", &[]).err(), ErrorKind::NotFound),
        (Firmware::from_bytes(b"\x7fELF").err(), ErrorKind::Format),
        (spec("{ security_verison: 1 }").err(), ErrorKind::Format),
        (KeySet::new([SLH.clone()]).err(), ErrorKind::Usage),
        (Signer::open(token, &credentials).err(), ErrorKind::Token),
    ] {
        let error = error.expect("an error");
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn the_kind_and_the_source_survive_the_files_that_name_a_missing_one() {
    let folder = Folder::new();
    folder.write("device", r#"{ keys: [{ file: "absent.pub.pem" }] }"#);
    let error = Device::load(&folder.path("device")).unwrap_err();
    let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
}

#[test]
fn a_pin_is_not_quoted_from_a_place_that_takes_no_uri() {
    const URI: &str = "pkcs11:object=one?PIN-value=s3cret";
    let folder = Folder::new();
    folder.write("as-entry", format!(r#"{{ keys: ["{URI}"] }}"#));
    folder.write("as-file", format!(r#"{{ keys: [{{ file: "{URI}" }}] }}"#));
    for arguments in [
        format!("inspect {}", URI.replace("pkcs11", "pkcs1")),
        format!("keygen {URI} -o new.pem"),
        format!("sign fw.bin -k ecdsa.pem --domain={URI} -o out"),
        format!("sign fw.bin -k ecdsa.pem -o {URI}"),
        format!("sign fw.bin -k pkcs11:object=one --pkcs11-module {URI} -o out"),
        "pubkey pkcs11:object=one?module-path=./absent?pin-value=s3cret".into(),
        "otp as-entry -o out".into(),
        format!("otp {} -o out", folder.path("as-file").display()),
        URI.into(),
    ] {
        for json in ["", " --json"] {
            let output = folder.cairn(&(arguments.clone() + json)).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(output.status.code(), Some(2), "{arguments}: {printed}");
            assert!(!printed.contains("s3cret"), "{arguments}: {printed}");
        }
    }
}
