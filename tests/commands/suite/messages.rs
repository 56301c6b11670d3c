//! No message holds a secret from the command line, or a code that a terminal would obey.

use base64ct::{Base64, Encoding};

use crate::arguments::{PLACE, every_place};
use crate::desk::{Desk, printed};

const PASSPHRASE: &str = "correct horse battery";
const PIN: &str = "731594";

/// What it prints, without `--json` and with it, when `typed` is in the line's one place.
fn printed_with(desk: &Desk, line: &str, typed: &[&str]) -> String {
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        words.push(word.replace(PLACE, typed[0]));
        words.extend(typed[1..].iter().filter(|_| word.contains(PLACE)).map(|it| it.to_string()));
    }
    let with_json = [&words[..1], &["--json".into()], &words[1..]].concat();
    let run = |words: Vec<String>| {
        let mut command = desk.command_of(&words);
        let variables = [("CAIRN_PASSPHRASE", PASSPHRASE), ("CAIRN_PIN", PIN)];
        let output = command.envs(variables).env_remove("CAIRN_PKCS11_MODULE").output().unwrap();
        assert!(matches!(output.status.code(), Some(0..=2)), "{line}: {}", printed(&output));
        printed(&output)
    };
    [words, with_json].map(run).concat()
}

#[test]
fn no_argument_of_any_command_gives_a_secret_away() {
    let desk = Desk::full();
    let pem = desk.text("ec.pem");
    let lines: Vec<&str> = pem.lines().filter(|line| !line.starts_with('-')).collect();
    let (body, encoded) = (lines.join("\n"), Base64::encode_string(pem.as_bytes()));
    let der = hex::encode(Base64::decode_vec(&lines.concat()).unwrap());
    let one_line = pem.replace('\n', "\\n");
    // Each secret as a shell passes it on, and a part of it that must be found nowhere.
    let secrets = [
        (vec![&*pem], &lines[1][..16]),
        (pem.split_whitespace().collect(), &lines[1][..16]),
        (vec![&one_line], &lines[1][..16]),
        (vec![&body], &lines[1][..16]),
        (vec![&encoded], &encoded[120..140]),
        (vec![&der], &der[80..100]),
        (vec!["pkcs11:object=key?pin-value=s3cret"], "s3cret"),
        (vec!["pkcs11:object=key?pn-value=s3cret"], "s3cret"),
        (vec!["pkcs11:object=key,pin-value:s3cret"], "s3cret"),
        (vec!["pkcs1:object=key?pin=s3cret"], "s3cret"),
        (vec![PASSPHRASE], "correct"),
        (PASSPHRASE.split(' ').collect(), "correct"),
        (vec![PIN], PIN),
    ];
    for line in every_place(&desk) {
        for (typed, part) in &secrets {
            let text = printed_with(&desk, &line, typed);
            assert!(!text.contains(part), "{line}: {text}");
        }
    }
    for name in desk.names().into_iter().filter(|name| name != "ec.pem") {
        let content = std::fs::read(desk.path(&name)).unwrap_or_default();
        let stored = name.clone() + &String::from_utf8_lossy(&content);
        assert!(secrets.iter().all(|(_, part)| !stored.contains(part)), "{name}");
    }
}

#[test]
fn a_key_in_der_is_known_without_its_nuls() {
    let desk = Desk::new();
    let pem = desk.text("ec.pem");
    let body: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
    let typed = String::from_utf8_lossy(&Base64::decode_vec(&body).unwrap()).replace('\0', "");
    let text = printed_with(&desk, "cairn sign fw.bin -k @ -o out", &[&typed]);
    assert!(text.starts_with("error: argument 4: this is the text of a key"), "{text}");
}

#[test]
fn a_word_that_has_no_place_is_not_quoted() {
    let desk = Desk::new();
    for ending in ["--passphrase=@", "--pin @", "--pin:@", "-p@", "@", "--domain @"] {
        let line = format!("cairn sign fw.bin -k ec.pem -o out {ending}");
        let text = printed_with(&desk, &line, &["hunter2"]);
        assert!(text.starts_with("error: ") && !text.contains("hunter"), "{line}: {text}");
    }
    for ending in ["ecdsa-p256 --encrypt @", "--encrypt @ ecdsa-p256", "ecdsa-p256 --encrypt=@"] {
        let text = printed_with(&desk, &format!("cairn keygen {ending} -o k.pem"), &["hunter2"]);
        assert!(text.starts_with("error: ") && !text.contains("hunter"), "{ending}: {text}");
    }
    desk.refuses("cairn inspect fw.img hunter2", "unexpected argument '<argument 3>'");
    desk.refuses("cairn sign fw.bin --kye ec.pem", "unexpected argument '--kye'");
}

#[test]
fn what_may_be_a_bare_key_is_left_out_of_an_error_and_yet_may_be_a_name() {
    let desk = Desk::new();
    let bytes: Vec<u8> = (1..=64).map(|number: u8| number.wrapping_mul(157)).collect();
    for bare in [Base64::encode_string(&bytes), hex::encode(&bytes[..32])] {
        let text = printed_with(&desk, "cairn sign fw.bin -k @ -o out", &[&bare]);
        assert!(text.contains("cannot read it") && !text.contains(&bare[8..24]), "{text}");
    }
    let digest = hex::encode(&bytes[..32]);
    for name in [&digest, "build-731594.img", "pinout=2.img"] {
        assert!(printed_with(&desk, "cairn flash fw.img -o @", &[name]).contains(name));
        assert!(desk.path(name).exists());
    }
}

#[test]
fn escape_codes_in_any_argument_or_in_a_field_are_shown_as_text() {
    const CODES: &str = "a\x1b]0;b\x07\r\u{9b}2J\x7f\u{202e}z";
    let is_inert =
        |text: &str| !text.contains(['\x1b', '\x07', '\r', '\u{9b}', '\x7f', '\u{202e}']);
    let desk = Desk::full();
    // The bench would run in full, and only names its folder in an error.
    for line in every_place(&desk).iter().filter(|line| !line.starts_with("cairn-sim bench")) {
        let text = printed_with(&desk, line, &[CODES]);
        assert!(is_inert(&text), "{line}: {text:?}");
    }

    desk.write("spec", format!("{{ {}: 1 }}", serde_json::json!(CODES)));
    let text = printed_with(&desk, "cairn sign fw.bin -k ec.pem -o out -m @", &["spec"]);
    assert!(is_inert(&text) && text.contains(r"a\u{1b}]0;b"), "{text:?}");

    let name = format!("{CODES}.flash");
    let output = desk.command_of(&["cairn", "flash", "fw.img", "--json", "-o", &name]).output();
    let report: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(report["output"], name);
}
