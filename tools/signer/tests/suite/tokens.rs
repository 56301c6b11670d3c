//! PKCS #11, against SoftHSM and Kryoptic. Each test makes a token of its own.

use std::path::Path;

use crate::support::{Folder, path_or_skip};

const SOFTHSM: &str = "/usr/lib/softhsm/libsofthsm2.so";
pub const PIN: &str = "correct-pin";
const INITIALISE: &str = "--init-token --label release --so-pin officer-pin --pin correct-pin";

pub fn softhsm() -> Option<Folder> {
    if !Path::new(SOFTHSM).exists() {
        println!("SKIPPED: SoftHSM is not installed");
        return None;
    }
    let mut folder = Folder::new();
    folder.write("softhsm.conf", "directories.tokendir = tokens\nlog.level = ERROR\n");
    folder.set("SOFTHSM2_CONF", folder.path("softhsm.conf"));
    folder.set("CAIRN_PKCS11_MODULE", SOFTHSM);
    folder.write("pin", format!("{PIN}\r\n"));
    folder.shell(&format!("mkdir tokens; softhsm2-util --free {INITIALISE}"));
    Some(folder)
}

pub fn kryoptic() -> Option<Folder> {
    let (module, openssl) = (path_or_skip("KRYOPTIC")?, path_or_skip("OPENSSL")?);
    let mut folder = Folder::new();
    folder.write("token.toml", "[[slots]]\nslot = 1\ndbtype = \"sqlite\"\ndbargs = \"token.db\"\n");
    folder.set("KRYOPTIC_CONF", folder.path("token.toml"));
    folder.set("CAIRN_PKCS11_MODULE", &module);
    folder.set("CAIRN_PIN", PIN);
    // SoftHSM's tool can set up any token, but would load Debian's older OpenSSL first.
    let libraries = openssl.with_file_name("../lib");
    folder.shell(&format!(
        "LD_LIBRARY_PATH={libraries:?} softhsm2-util --module {module:?} --slot 1 {INITIALISE}"
    ));
    Some(folder)
}

/// Replaces NAME.pub.pem, which the example devices trust.
pub fn generate(folder: &Folder, algorithm: &str, name: &str, options: &str) {
    folder.json(0, &format!("keygen {algorithm} -o pkcs11:object={name} {options}"));
    folder.shell(&format!(
        "rm -f {name}.pub.pem; cairn pubkey pkcs11:object={name} -o {name}.pub.pem {options}"
    ));
}

#[test]
fn both_keys_in_kryoptic_sign_an_image_that_boots_in_each_domain() {
    let Some(folder) = kryoptic() else { return };
    generate(&folder, "ecdsa-p256", "ecdsa", "");
    generate(&folder, "slh-dsa-sha2-128s", "slh", "");
    for (domain, device) in [("pure", "prod.hjson"), ("prehash", "prod-prehash.hjson")] {
        let keys = "-k pkcs11:token=release;object=slh -k pkcs11:object=ecdsa;type=private";
        folder.json(0, &format!("sign fw.bin {keys} --domain {domain} -o fw.img"));
        folder.assert_boots("fw.img", device);
    }
}

#[test]
fn a_token_signs_blobs_with_a_context_in_each_family() {
    let Some(folder) = kryoptic() else { return };
    for set in ["sha2-128f", "sha2-192f", "shake-128f"] {
        generate(&folder, &format!("slh-dsa-{set}"), set, "");
        for domain in ["pure", "prehash"] {
            let subject = format!("fw.bin --domain {domain} --context release");
            for output in ["one", "two"] {
                folder.json(
                    0,
                    &format!(
                        "blob sign {subject} -k pkcs11:object={set} --deterministic -o {output}"
                    ),
                );
            }
            assert_eq!(folder.read("one"), folder.read("two"));
            folder.json(0, &format!("blob verify {subject} -k {set}.pub.pem -s one"));
        }
    }
    generate(&folder, "slh-dsa-shake-256f", "long", "");
    folder.refuses(
        "blob sign fw.bin -k pkcs11:object=long --domain prehash -o sig",
        "does not offer CKM_HASH_SLH_DSA_SHAKE256",
    );
    folder.json(0, "blob sign fw.bin -k pkcs11:object=sha2-128f --hash sha512 -o sig512");
    folder.json(0, "blob verify fw.bin -k sha2-128f.pub.pem --hash sha512 -s sig512");
    folder.refuses(
        "blob sign fw.bin -k pkcs11:object=sha2-128f --domain none -o sig",
        "does not offer",
    );
}

#[test]
fn a_key_in_softhsm_signs_beside_one_in_a_file() {
    let Some(folder) = softhsm() else { return };
    for algorithm in ["ecdsa-p256", "rsa-3072"] {
        generate(&folder, algorithm, algorithm, "--pin-file pin");
        folder.write(
            "device",
            format!(r#"keys: [{{ file: "{algorithm}.pub.pem" }}, {{ file: "slh.pub.pem" }}]"#),
        );
        folder.json(
            0,
            &format!(
                "sign fw.bin -k pkcs11:object={algorithm}?pin-source=file:pin -k slh.pem -o fw.img"
            ),
        );
        folder.assert_boots("fw.img", "device");
    }
    // A public key needs no PIN.
    folder.json(0, "prepare fw.bin -k pkcs11:object=ecdsa-p256 -o request");
}

#[test]
fn a_key_that_another_tool_imported_signs() {
    let Some(folder) = softhsm() else { return };
    folder.shell(&format!(
        "softhsm2-util --import ecdsa.pem --token release --label 'my key' --id 01ab --pin {PIN}"
    ));
    for uri in ["pkcs11:id=%01%AB", "PKCS11:object=my%20key?module-name=softhsm2"] {
        folder.json(0, &format!("sign fw.bin -k {uri} -k slh.pem --pin-file pin -o fw.img"));
        folder.json(0, "verify fw.img --device prod.hjson");
    }
}

#[test]
fn each_mistake_is_named_and_no_pin_is_shown() {
    let Some(folder) = softhsm() else { return };
    generate(&folder, "ecdsa-p256", "one", "--pin-file pin");
    generate(&folder, "ecdsa-p256", "two", "--pin-file pin");
    let sign = |uri: &str| format!("sign fw.bin -o fw.img -k pkcs11:{uri}");
    for (arguments, cause) in [
        (sign("object=one"), "needs a PIN"),
        (sign("object=one?pin-value=wrong-pin"), "the PIN is wrong"),
        (sign("object=three?pin-value=correct-pin"), "Its keys: object="),
        (sign("token=release?pin-value=correct-pin"), "2 keys in the token"),
        (sign("token=other;object=one?pin-value=correct-pin"), "no token matches"),
        (sign("objet=one?pin-value=correct-pin"), "`object`"),
        (sign("object=one;pin_value=correct-pin"), "`pin-value`"),
        (sign("object=%zz?pin-value=correct-pin"), "two hex digits"),
        (sign("object=one?module-path=./fw.bin&pin-value=correct-pin"), "cannot load the module"),
        (sign("object=one?pin-value=correct-pin --deterministic"), "deterministic"),
        ("keygen ecdsa-p256 -o pkcs11:object=one?pin-value=correct-pin".into(), "replaces nothing"),
        (
            "keygen slh-dsa-sha2-128s -o pkcs11:object=new?pin-value=correct-pin".into(),
            "does not offer",
        ),
        ("inspect pkcs11:object=one?pin-value=correct-pin".into(), "a file is needed"),
        ("inspect fw.bin pkcs11:object=one?pin-value=correct-pin".into(), "unexpected argument"),
    ] {
        folder.refuses(&arguments, cause);
        let output = folder.cairn(&arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.contains(PIN) && !text.contains("wrong-pin"), "{text}");
    }
}
