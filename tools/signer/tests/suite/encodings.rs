//! Intel HEX and VMEM, as outputs and as inputs.

use crate::firmware::hex;
use crate::support::{CODE, Folder};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("device", "spx: false\nkeys: [{file: \"ecdsa.pub.pem\"}]");
    folder.write("window.hex", hex(0x9000_0400, CODE));
    folder.json(0, "sign window.hex -k ecdsa.pem -o fw.img");
    folder
}

/// The first address and the bytes, as binutils reads them.
fn from_hex(folder: &Folder, name: &str) -> (usize, Vec<u8>) {
    folder.run("riscv64-unknown-elf-objcopy", &format!("-I ihex -O binary {name} decoded"));
    let headers = folder.run("riscv64-unknown-elf-objdump", &format!("-h -b ihex {name}"));
    let headers = String::from_utf8(headers).unwrap();
    let mut first = headers.split_whitespace().skip_while(|&word| word != ".sec1");
    (usize::from_str_radix(first.nth(2).unwrap(), 16).unwrap(), folder.read("decoded"))
}

/// The first offset and the bytes, as `$readmemh` would fill a memory of words.
fn from_vmem(folder: &Folder, name: &str) -> (usize, Vec<u8>) {
    let (mut start, mut bytes) = (None, Vec::new());
    for token in String::from_utf8(folder.read(name)).unwrap().split_whitespace() {
        let number = u32::from_str_radix(token.trim_start_matches('@'), 16).unwrap();
        if token.starts_with('@') {
            let offset = 4 * number as usize;
            assert_eq!(*start.get_or_insert(offset) + bytes.len(), offset);
        } else {
            bytes.extend(number.to_le_bytes());
        }
    }
    (start.unwrap(), bytes)
}

#[test]
fn the_outputs_name_chooses_its_encoding() {
    let folder = folder();
    folder.json(0, "prepare window.hex -k ecdsa.pub.pem -o request");
    folder.write("sig", &folder.read("fw.img")[..64]);
    for (command, header, base, offset) in [
        ("sign window.hex -k ecdsa.pem", 0, 0x2000_0000, 0),
        ("sign window.hex -k ecdsa.pem --slot b", 0, 0x2000_0000, 0x8_0000),
        ("attach request -s sig", 0, 0x2000_0000, 0),
        ("flash fw.img fw.img", 0, 0x2000_0000, 0),
        ("otp device", 16, rom_sys::bindings::kOtpBase as usize, 0),
    ] {
        for name in ["out.bin", "out.HEX", "out.vmem"] {
            folder.json(0, &format!("{command} -o {name}"));
        }
        let bytes = folder.read("out.bin").split_off(header);
        assert!(from_hex(&folder, "out.HEX") == (base + offset, bytes.clone()), "{command}");
        assert!(from_vmem(&folder, "out.vmem") == (offset, bytes), "{command}");
    }
    let report = folder.json(0, "sign window.hex -k ecdsa.pem -o out.srec");
    assert!(report["warnings"][0].as_str().unwrap().contains("raw bytes"));
}

#[test]
fn an_image_is_addressed_where_flash_stores_it() {
    let folder = folder();
    folder.write("owner.spec", "identifier: 0x3042544f");
    for (linked, spec, stored) in [
        (0x2008_0400, "", 0x2008_0000),
        (0xa001_0400, "-m owner.spec", 0x2001_0000),
        (0x2009_6400, "-m owner.spec", 0x2009_6000),
    ] {
        folder.write("linked.hex", hex(linked, CODE));
        folder.json(0, &format!("sign linked.hex {spec} -k ecdsa.pem -o out.hex"));
        assert_eq!(from_hex(&folder, "out.hex").0, stored);
    }
    folder.refuses(
        "sign linked.hex -m owner.spec -k ecdsa.pem --slot a -o new.hex",
        "only from slot B",
    );
}

#[test]
fn what_is_written_is_read_again() {
    let folder = folder();
    for extension in ["hex", "vmem"] {
        let [image, flash, otp] =
            ["image", "flash", "otp"].map(|stem| format!("{stem}.{extension}"));
        folder.json(0, &format!("sign window.hex -k ecdsa.pem --slot b -o {image}"));
        folder.json(0, &format!("flash {image} -o {flash}"));
        folder.json(0, &format!("otp device -o {otp}"));
        assert_eq!(folder.json(0, &format!("inspect {image}")), folder.json(0, "inspect fw.img"));
        assert_eq!(folder.json(0, &format!("inspect {otp}")), folder.json(0, "inspect device"));
        for file in [image, flash] {
            assert_eq!(folder.json(0, &format!("verify {file} --device {otp}"))["slot"], "B");
        }
        let text = folder.read(&otp);
        folder.write(&otp, &text[..text.len() / 2]);
        folder.refuses(&format!("verify fw.img --device {otp}"), &otp);
    }
    folder.json(0, "sign image.hex -k ecdsa.pem -o again.img");
    assert_eq!(folder.read("again.img"), folder.read("fw.img"));
}
