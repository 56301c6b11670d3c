//! Tokens that fail, run out of tries or hold less than usual: SoftHSM behind `token_faults.c`.

use crate::key_forms::assert_same_key;
use crate::support::{Folder, path_or_skip};
use crate::tokens::{PIN, generate, kryoptic, softhsm};

const SIGN: &str = "sign fw.bin -k pkcs11:object=ecdsa -k slh.pem -o fw.img";

fn faulty_token() -> Option<Folder> {
    let mut folder = softhsm()?;
    folder.write("faults.c", include_str!("token_faults.c"));
    folder.shell("gcc -shared -fPIC -o faults.so faults.c; touch logins");
    folder.set("CAIRN_PKCS11_MODULE", folder.path("faults.so"));
    Some(folder)
}

/// The PINs that tokens have got since the last call.
fn take_logins(folder: &Folder) -> Vec<String> {
    let log = String::from_utf8(folder.read("logins")).unwrap();
    folder.write("logins", "");
    log.lines().map(Into::into).collect()
}

fn with_key(habit: Option<&str>) -> Option<Folder> {
    let folder = faulty_token()?;
    habit.iter().for_each(|habit| folder.write(habit, ""));
    generate(&folder, "ecdsa-p256", "ecdsa", "--pin-file pin");
    take_logins(&folder);
    Some(folder)
}

#[track_caller]
fn assert_signs(folder: &Folder, options: &str) {
    folder.json(0, &format!("{SIGN} {options}"));
    folder.json(0, "verify fw.img --device prod.hjson");
}

#[test]
fn a_stored_pin_does_not_spend_the_last_try_unasked() {
    let Some(mut folder) = with_key(None) else { return };
    folder.write("final-try", "");
    folder.set("CAIRN_PIN", PIN);
    for source in ["", " --pin-file pin", "?pin-source=pin", "?pin-value=correct-pin"] {
        let line = format!("sign fw.bin -o fw.img -k pkcs11:object=ecdsa{source}");
        folder.refuses(&line, "one more wrong PIN locks the token");
    }
    folder.refuses("keygen ecdsa-p256 -o pkcs11:object=new", "--allow-final-pin-try");
    assert_eq!(take_logins(&folder), [""; 0]);
    assert_signs(&folder, "--allow-final-pin-try");
    assert_eq!(take_logins(&folder), [PIN]);
}

#[test]
fn a_terminal_is_warned_of_the_last_try_and_asked() {
    let Some(folder) = with_key(None) else { return };
    folder.write("final-try", "");
    folder.shell(&format!(
        "(until grep -qs 'PIN for' screen; do sleep 0.1; done; sleep 1; echo {PIN}) |
           CAIRN_PIN=stale script --quiet --return --flush --command 'cairn {SIGN}' screen
         grep 'this is the last try' screen"
    ));
    assert_eq!(take_logins(&folder), [PIN]);
}

#[test]
fn one_pin_does_not_go_to_two_tokens_unasked() {
    let Some(mut folder) = with_key(None) else { return };
    folder.shell(
        "softhsm2-util --free --init-token --label spare --so-pin officer-pin --pin spare-pin
         echo spare-pin >spare
         cairn keygen ecdsa-p256 -o 'pkcs11:token=spare;object=two' --pin-file spare",
    );
    take_logins(&folder);
    folder.set("CAIRN_PIN", PIN);
    let sign = "sign fw.bin -o fw.img -k pkcs11:token=release -k pkcs11:token=spare";
    for source in ["", "--pin-file pin"] {
        folder.refuses(&format!("{sign} {source}"), "went to another token");
        assert_eq!(take_logins(&folder), [PIN]);
    }
    // SoftHSM has no SLH-DSA, so the two keys open and then do not go together.
    folder.refuses(&format!("{sign}?pin-source=spare"), "both classical");
    assert_eq!(take_logins(&folder), [PIN, "spare-pin"]);
}

#[test]
fn keys_in_two_tokens_sign_with_one_pipe_that_each_uri_names() {
    let (Some(mut folder), Some(other)) = (with_key(None), kryoptic()) else { return };
    generate(&other, "slh-dsa-sha2-128s", "slh", "");
    folder.write("slh.pub.pem", other.read("slh.pub.pem"));
    folder.write("token.db", other.read("token.db"));
    folder.set("KRYOPTIC_CONF", other.path("token.toml"));
    // Kryoptic goes first, for SoftHSM would load Debian's older OpenSSL.
    folder.shell(
        r#"cat pin | cairn sign fw.bin -o fw.img \
             -k "pkcs11:object=slh?pin-source=/dev/stdin&module-path=$KRYOPTIC" \
             -k 'pkcs11:object=ecdsa?pin-source=/dev/stdin'"#,
    );
    folder.json(0, "verify fw.img --device prod.hjson");
}

#[test]
fn a_pin_is_read_once_from_a_pipe_and_as_bytes() {
    let Some(folder) = with_key(None) else { return };
    // Each public key is read in a session of its own.
    folder.shell(&format!("softhsm2-util --import ecdsa.pem --token release --label bare --id 01 --pin {PIN} --no-public-key"));
    let output = folder.script(
        "cairn prepare fw.bin -k pkcs11:object=bare -k pkcs11:id=%01 --pin-file <(cat pin) --token-public-key ecdsa.pub.pem -o request",
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("both classical"), "{output:?}");
    assert_eq!(take_logins(&folder), [PIN, PIN]);

    folder.write("latin", b"w\xf6rd\r\n");
    folder.refuses(&format!("{SIGN} --pin-file latin"), "the PIN is wrong");
    assert_eq!(folder.read("logins"), b"w\xf6rd\n");
}

#[test]
fn a_pin_in_the_place_of_its_file_is_not_quoted() {
    let Some(folder) = with_key(None) else { return };
    for (source, place) in [(" --pin-file ", "--pin-file: "), ("?pin-source=", "its pin-source: ")]
    {
        let line = format!("sign fw.bin -o fw.img -k pkcs11:object=ecdsa{source}{PIN}");
        let report = folder.json(2, &line).to_string();
        assert!(report.contains(place) && !report.contains(PIN), "{report}");
    }
}

#[test]
fn a_token_that_cannot_be_read_gives_its_own_error() {
    let Some(folder) = with_key(None) else { return };
    folder.write("device-error", "");
    folder.refuses(&format!("{SIGN} --pin-file pin"), "C_GetTokenInfo returned DeviceError");
}

#[test]
fn a_missing_public_key_comes_from_the_token_or_the_user() {
    let (Some(folder), Some(_)) = (faulty_token(), path_or_skip("OPENSSL")) else { return };
    folder.shell(&format!(
        "softhsm2-util --import ecdsa.pem --token release --label ecdsa --id 01 --pin {PIN} --no-public-key
         cairn keygen ecdsa-p256 -o other.pem"
    ));
    folder.refuses(&format!("{SIGN} --pin-file pin"), "--token-public-key");
    let wrong = format!("{SIGN} --pin-file pin --token-public-key other.pub.pem");
    assert!(folder.json(2, &wrong).to_string().contains("does not verify"));
    assert_signs(
        &folder,
        "--pin-file pin --token-public-key slh.pub.pem --token-public-key ecdsa.pub.pem",
    );

    for (place, content) in [
        ("certificate", "openssl req -x509 -key ecdsa.pem -subj /CN=test -outform DER"),
        ("public-key-info", "openssl pkey -in ecdsa.pem -pubout -outform DER"),
        ("ec-point", "openssl pkey -in ecdsa.pem -pubout -outform DER | tail -c 65"),
    ] {
        folder.shell(&format!("{content} >{place}"));
        assert_signs(&folder, "--pin-file pin");
        assert_same_key(&folder, "pkcs11:object=ecdsa --pin-file pin", "ecdsa.pem");
        std::fs::remove_file(folder.path(place)).unwrap();
    }
}

#[test]
fn a_key_that_always_authenticates_signs() {
    let Some(folder) = with_key(Some("always-authenticate")) else { return };
    assert_signs(&folder, "--pin-file pin");
    assert_eq!(take_logins(&folder), [PIN, PIN]);

    generate(&folder, "rsa-3072", "rsa", "--pin-file pin");
    folder.shell("cairn sign fw.bin -k pkcs11:object=rsa --pin-file <(cat pin) -o rsa.img");
    folder.write("device", r#"{ spx: false, keys: [{ file: "rsa.pub.pem" }] }"#);
    folder.json(0, "verify rsa.img --device device");
}

#[test]
fn the_login_inside_a_signature_does_not_spend_the_last_try_either() {
    let Some(folder) = with_key(Some("always-authenticate")) else { return };
    folder.shell("rm logins; touch final-try-once-logged-in");
    let report = folder.json(2, &format!("{SIGN} --pin-file pin")).to_string();
    assert!(report.contains("--allow-final-pin-try"), "{report}");
    assert_eq!(take_logins(&folder), [PIN]);
}
