//! Each text format, as people save it: the same result as the clean file.

use crate::firmware::hex;
use crate::support::{CODE, Folder};

fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        format!("\n\n{}", text.replace('\n', "\n\n")),
        text.replace('\n', " \t\n  "),
        format!("# ours\n{text}"),
        text.trim_end().into(),
    ];
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.map(String::into_bytes).into_iter().chain([utf16]).collect()
}

/// `command` reads `file` and writes `out`.
fn assert_all_alike(folder: &Folder, command: &str, clean: &str, others: &[String]) {
    let result = |bytes: &[u8]| {
        folder.write("file", bytes);
        folder.json(0, command);
        folder.read("out")
    };
    let expected = result(clean.as_bytes());
    for bytes in as_saved(clean).into_iter().chain(others.iter().map(|text| text.clone().into())) {
        assert!(result(&bytes) == expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn keys() {
    let folder = Folder::new();
    let clean = String::from_utf8(folder.read("ecdsa.pem")).unwrap();
    let others = [
        format!("Bag Attributes\n  friendlyName: release\n{clean}Thanks\n"),
        clean.replace("PRIVATE KEY", "Private Key"),
        clean.replace('\n', " "),
    ];
    assert_all_alike(&folder, "sign fw.bin -k file -o out", &clean, &others);
}

#[test]
fn hex_files() {
    let clean = hex(0x9000_0400, &CODE.repeat(8));
    let others = [clean.to_lowercase(), clean.replace('\n', " ; data\n"), format!("{clean}\x1a")];
    assert_all_alike(&Folder::new(), "sign file -k ecdsa.pem -o out", &clean, &others);
}

#[test]
fn specs() {
    let (folder, command) = (Folder::new(), "sign fw.bin -m file -k ecdsa.pem -o out");
    let clean = "{\n  security_version: 10\n  timestamp: [1, 2]\n}\n";
    let others = [
        "{ \"security_version\": \"0XA\", /* ten */ timestamp: [1, 2,], }".into(),
        "security_version: 0xa\ntimestamp: [\"1\", 2] // low first".into(),
    ];
    assert_all_alike(&folder, command, clean, &others);
    for (text, cause) in [
        ("\nSecurity_Version: 10", "line 2, Security_Version"),
        ("securty_version: 10", "nearest known name is `security_version`"),
        ("security_version: 0xa, // ten", "double quotes"),
    ] {
        folder.write("file", text);
        folder.refuses(command, cause);
    }
}

#[test]
fn device_files() {
    let clean = "{\n  life_cycle: dev\n  spx: false\n  keys: [{ file: \"ecdsa.pub.pem\" }]\n}\n";
    let others =
        ["{ life_cycle: \"DEV\", spx: \"False\", keys: [{ file: \"ecdsa.pub.pem\", },], }".into()];
    assert_all_alike(&Folder::new(), "otp file -o out", clean, &others);
}

#[test]
fn opentitan_otp_files() {
    let clean = "{\n  partitions: [\n    { name: \"LIFE_CYCLE\", state: \"DEV\" }\n  ]\n}\n";
    assert_all_alike(&Folder::new(), "otp file -o out", clean, &[clean.replace('\n', "\r")]);
}
