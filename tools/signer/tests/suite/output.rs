//! What every command promises of its files and its streams.

use crate::support::Folder;

#[test]
fn no_output_replaces_a_key_or_an_input() {
    let folder = Folder::new();
    for (name, part) in [
        ("ecdsa.pem", "inputs"),
        ("./fw.bin", "inputs"),
        ("slh.pem", "a key"),
        ("slh.pub.pem", "a key"),
    ] {
        let before = folder.read(name);
        folder.refuses(&format!("sign fw.bin -k ecdsa.pem -o {name}"), part);
        assert_eq!(folder.read(name), before);
    }
    std::os::unix::fs::symlink("slh.pem", folder.path("link")).unwrap();
    folder.refuses("otp prod.hjson -o link", "a key");
    folder.refuses("otp prod.hjson -o prod.hjson", "inputs");
    folder.json(0, "otp prod.hjson -o dev.otp");
    folder.write("keys.json", "{partitions: []}");
    folder.write("listing.hjson", r#"{otp: ["keys.json"]}"#);
    folder.refuses("otp listing.hjson -o keys.json", "inputs");
    folder.refuses("otp prod.hjson --from dev.otp -o dev.otp", "inputs");
    folder.refuses("otp prod.hjson -o .", "regular file");
    folder.refuses("otp prod.hjson -o absent/out", "absent/out");
}

#[test]
fn an_unusable_file_is_named() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder")).unwrap();
    std::fs::File::create(folder.path("huge")).unwrap().set_len(2 << 30).unwrap();
    for bad in ["absent", "folder", "huge"] {
        for command in [
            "sign @ -k ecdsa.pem -o out",
            "sign fw.bin -m @ -k ecdsa.pem -o out",
            "sign fw.bin -k @ -o out",
            "verify @ --device prod.hjson",
            "verify fw.bin --device @",
            "inspect @",
            "otp @ -o out",
            "flash @ -o out",
            "blob sign @ -k slh.pem -o out",
            "blob verify fw.bin -k slh.pub.pem -s @",
        ] {
            folder.refuses(&command.replace('@', bad), &format!("{bad}: "));
        }
    }
    folder.refuses("inspect fw.bin", "fw.bin: this is not an image");
    folder.refuses("sign ecdsa.pem -k ecdsa.pem -o out", "a key, not firmware");
    folder.refuses("sign prod.hjson -k ecdsa.pem -o out", "this is text");
    folder.refuses("verify fw.bin --device fw.bin", "binary data");
}

#[test]
fn a_closed_standard_output_changes_no_verdict() {
    let folder = Folder::new();
    for (arguments, status) in
        [("otp prod.hjson -o out", 0), ("verify fw.bin --device prod.hjson --json", 1)]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let output = folder.cairn(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), vec![]));
    }
}

#[test]
fn inspect_never_says_valid() {
    let folder = Folder::new();
    folder.json(0, "sign fw.bin -m release.spec.hjson -k ecdsa.pem -o fw.img");
    for arguments in ["inspect fw.img", "inspect fw.img --json"] {
        let text = String::from_utf8(folder.cairn(arguments).output().unwrap().stdout).unwrap();
        assert!(text.contains("security_version") && !text.to_lowercase().contains("valid"));
    }
    let mut damaged = folder.read("fw.img");
    damaged[828..1024].fill(0xfc);
    folder.write("damaged.img", damaged);
    assert!(folder.json(0, "inspect damaged.img")["digest"].is_null());
}

#[test]
fn any_file_that_fits_a_slot_goes_into_erased_flash() {
    let folder = Folder::new();
    folder.write("full", vec![7; 0x80000]);
    folder.write("over", vec![7; 0x80001]);
    folder.write("empty", "");
    folder.json(0, "flash --unchecked full fw.bin -o flash");
    assert!(
        folder.read("flash")
            == [folder.read("full"), folder.read("fw.bin"), vec![0xff; 0x80000 - 8]].concat()
    );
    assert_eq!(folder.json(1, "verify empty full --device prod.hjson")["fault"], "0142500d");
    folder.refuses("verify over --device prod.hjson", "over: too large");
    folder.json(0, "sign fw.bin -k ecdsa.pem -o fw.img");
    assert_eq!(folder.json(0, "verify full fw.img --device dev.hjson")["slot"], "B");
}
