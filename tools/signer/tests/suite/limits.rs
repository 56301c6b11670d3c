//! Input past a limit, and output that cannot be finished.

use crate::firmware::hex;
use crate::support::{CODE, Folder};

/// With less address space than any of the inputs would take.
#[track_caller]
fn assert_refused_in_little_memory(folder: &Folder, arguments: &str, cause: &str) {
    let output = folder.script(&format!("ulimit -v 100000; cairn {arguments}"));
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(cause), "{message}");
}

#[test]
fn a_10_gb_file_is_refused_in_any_place() {
    let folder = Folder::new();
    folder.shell("truncate --size 10G huge; cairn prepare fw.bin -k ecdsa.pub.pem -o request");
    for arguments in [
        "sign huge -k ecdsa.pem -o out",
        "sign fw.bin -k huge -o out",
        "sign fw.bin -k ecdsa.pem -m huge -o out",
        "keygen ecdsa-p256 --passphrase-file huge -o out",
        "attach request -s huge -o out",
        "verify huge --device prod.hjson",
        "verify fw.bin --device huge",
        "inspect huge",
        "blob sign huge -k slh.pem -o out",
        "sign /dev/zero -k ecdsa.pem -o out",
        "otp /dev/zero -o out",
    ] {
        assert_refused_in_little_memory(&folder, arguments, "too large");
    }
}

#[test]
fn records_4_gb_apart_are_refused() {
    let folder = Folder::new();
    folder.write("far.hex", hex(0, CODE).replace(":00000001FF\n", &hex(0xffff_0000, CODE)));
    assert_refused_in_little_memory(
        &folder,
        "sign far.hex -k ecdsa.pem -o out",
        "does not fit a slot",
    );
}

#[test]
fn deep_nesting_is_an_error_and_not_a_crash() {
    let folder = Folder::new();
    for start in ["", "keys: ", "extension_params: ", "partitions: ", "seed: ", "timestamp: "] {
        for level in ["[", "{a:"] {
            folder.write("deep", format!("{start}{}", level.repeat(20_000)));
            folder.refuses("otp deep -o out", "deep: ");
            folder.refuses("sign fw.bin -k ecdsa.pem -m deep -o out", "deep: ");
        }
    }
}

/// The limit on a file's size stands for a full disk if its signal is ignored, and else for a kill.
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("fw.img", "old");
    let (sign, names) = ("ulimit -f 1; cairn sign fw.bin -k ecdsa.pem -o fw.img", folder.names());
    assert_eq!(folder.script(&format!("trap '' XFSZ; {sign}")).status.code(), Some(2));
    assert_eq!((folder.read("fw.img"), folder.names()), (b"old".into(), names));
    assert!(!matches!(folder.script(&format!("ulimit -c 0; {sign}")).status.code(), Some(0..=2)));
    assert_eq!(folder.read("fw.img"), b"old");
}
