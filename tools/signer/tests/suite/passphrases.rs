//! Passphrase files, as people and other tools write and read them.

use crate::key_forms::assert_same_key;
use crate::support::{ECDSA, Folder, SLH, path_or_skip};

const LATIN_1: &[u8] = b"zwei W\xf6rter\n";
const OTHER_LATIN_1: &[u8] = b"zwei W\xe4rter\n";

fn with_openssl() -> Option<Folder> {
    path_or_skip("OPENSSL").map(|_| Folder::new())
}

/// The command must succeed.
#[track_caller]
fn warnings(folder: &Folder, arguments: &str) -> String {
    let output = folder.cairn(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn bytes_that_are_not_utf_8_are_the_passphrase() {
    let Some(folder) = with_openssl() else { return };
    folder.write("right", LATIN_1);
    folder.write("other", OTHER_LATIN_1);
    assert_eq!(warnings(&folder, "keygen ecdsa-p256 --passphrase-file right -o new.pem"), "");
    folder.shell("openssl pkey -in new.pem -passin file:right -pubout | cmp - new.pub.pem");
    assert_eq!(warnings(&folder, "pubkey new.pem --passphrase-file right"), "");
    folder.refuses("pubkey new.pem --passphrase-file other", "the passphrase is wrong");
}

#[test]
fn a_key_made_with_replaced_bytes_opens_and_its_advice_repairs_it() {
    let Some(folder) = with_openssl() else { return };
    folder.write("FILE", LATIN_1);
    folder.write("other", OTHER_LATIN_1);
    folder.write("KEY", ECDSA.to_encrypted_pem("zwei W\u{fffd}rter".as_bytes()).unwrap());
    assert_same_key(&folder, "KEY --passphrase-file FILE", "ecdsa.pem");
    let advice = warnings(&folder, "pubkey KEY --passphrase-file FILE");
    assert!(advice.contains("other words open it too"), "{advice}");

    folder.shell(advice.split('`').nth(1).unwrap());
    assert_eq!(warnings(&folder, "pubkey NEW --passphrase-file FILE"), "");
    folder.refuses("pubkey NEW --passphrase-file other", "the passphrase is wrong");
}

#[test]
fn a_key_from_openssl_opens_with_the_file_that_made_it() {
    let Some(folder) = with_openssl() else { return };
    let long = "long ".repeat(300);
    let texts =
        ["a b", "a b\n", "a b\r\n", "a b\nnote\n", "Wörter \n", "\u{feff}a b\n", "a\rb\n", &long];
    let contents = texts.map(|text| (text.as_bytes().to_vec(), false));
    for (content, is_cut) in
        contents.into_iter().chain([(LATIN_1.into(), false), (utf16("a b\r\n"), true)])
    {
        folder.write("file", &content);
        folder.shell("openssl pkey -in ecdsa.pem -aes256 -passout file:file -out locked");
        assert_same_key(&folder, "locked --passphrase-file file", "ecdsa.pem");
        let said = warnings(&folder, "pubkey locked --passphrase-file file");
        assert_eq!(said.contains("first NUL byte"), is_cut, "{content:?}: {said}");
    }
}

#[test]
fn a_key_whose_passphrase_is_the_whole_file_opens() {
    let folder = Folder::new();
    folder.write("file", "two words\n");
    folder.write("locked", ECDSA.to_encrypted_pem(b"two words\n").unwrap());
    assert_same_key(&folder, "locked --passphrase-file file", "ecdsa.pem");
}

#[test]
fn a_new_key_takes_the_first_line_and_warns_if_that_may_surprise() {
    let mut folder = Folder::new();
    folder.set("CAIRN_PASSPHRASE", "two words");
    for (name, content, warning) in [
        ("crlf", b"two words\r\n".to_vec(), "OpenSSL will not open"),
        ("utf16", utf16("two words\r\n"), "OpenSSL will not open"),
        ("lines", b"two words\n\xff\xfe more".into(), "only the first"),
    ] {
        folder.write(name, content);
        let said =
            warnings(&folder, &format!("keygen ecdsa-p256 --passphrase-file {name} -o {name}.pem"));
        assert!(said.contains(warning), "{name}: {said}");
        assert_same_key(&folder, &format!("{name}.pem"), &format!("{name}.pub.pem"));
    }
    for content in [&b""[..], b"\nsecond", b"a\0b\n", b"\xf6\0"] {
        folder.write("bad", content);
        folder.refuses("keygen ecdsa-p256 --passphrase-file bad -o new.pem", "is empty, or");
    }
}

#[test]
fn a_space_at_the_end_counts_and_is_named() {
    let folder = Folder::new();
    folder.write("spaced", "words \n");
    folder.write("plain", "words\n");
    let said = warnings(&folder, "keygen ecdsa-p256 --passphrase-file spaced -o new.pem");
    assert!(said.contains("a space or a tab"), "{said}");
    folder.refuses("pubkey new.pem --passphrase-file plain", "the passphrase is wrong");
    folder.write("locked", ECDSA.to_encrypted_pem(b"words").unwrap());
    folder.refuses("pubkey locked --passphrase-file spaced", "a space or a tab");
}

#[test]
fn each_pipe_is_read_once_for_all_keys() {
    let folder = Folder::new();
    folder.write("one.pem", ECDSA.to_encrypted_pem(b"one").unwrap());
    folder.write("two.pem", SLH.to_encrypted_pem(b"two").unwrap());
    folder.write("also.pem", SLH.to_encrypted_pem(b"one").unwrap());
    folder.shell(
        "cairn sign fw.bin -k one.pem -k two.pem --passphrase-file <(echo two) --passphrase-file <(echo one) -o a.img
         echo one | cairn sign fw.bin -k one.pem -k also.pem --passphrase-file /dev/stdin -o b.img",
    );
    for image in ["a.img", "b.img"] {
        folder.json(0, &format!("verify {image} --device prod.hjson"));
    }
}

#[test]
fn a_passphrase_in_the_place_of_its_file_is_not_quoted() {
    let folder = Folder::new();
    folder.write("locked.pem", ECDSA.to_encrypted_pem(b"hunter2").unwrap());
    for (command, place) in [
        ("pubkey locked.pem", "--passphrase-file: cannot read"),
        ("keygen ecdsa-p256 -o new.pem", "--passphrase-file: cannot read"),
        (
            "sign fw.bin -k locked.pem -o new --passphrase-file prod.hjson",
            "--passphrase-file 2 of 2: ",
        ),
    ] {
        let report = folder.json(2, &format!("{command} --passphrase-file hunter2")).to_string();
        assert!(report.contains(place) && !report.contains("hunter2"), "{report}");
    }
}
