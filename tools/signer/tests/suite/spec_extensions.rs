//! Extensions whose content is in a file, or must start on a boundary.

use cairn::Image;

use crate::spec::words;
use crate::support::Folder;

fn signed(folder: &Folder, firmware: &str, params: &str) -> Image {
    folder.write("spec", format!("extension_params: [{params}]"));
    folder.json(
        0,
        &format!("sign {firmware} -m spec -k ecdsa.pem -k slh.pem --deterministic -o fw.img"),
    );
    Image::from_bytes(folder.read("fw.img")).unwrap()
}

fn payload(image: &Image, slot: usize) -> usize {
    image.manifest().extensions[slot].offset as usize + 8
}

#[test]
fn a_raw_extension_takes_a_file_and_an_alignment() {
    let folder = Folder::new();
    folder.write("payload", [1, 2, 3, 4]);
    let raw = |rest| format!("{{ raw: {{ name: 1, identifier: 77, signed: true, {rest} }} }}");
    let image = signed(&folder, "fw.bin", &raw(r#"file: "payload", alignment: 256"#));
    assert_eq!(payload(&image, 14), 1280);
    assert_eq!(words(&image, 1268, 4), [u32::MAX, 77, 1, 0x0403_0201]);
    for (rest, part) in [
        (r#"file: "payload", value: [1]"#, "not both"),
        (r#"file: "ecdsa.pem""#, "private key"),
        ("value: [], alignment: 12", "power of two"),
    ] {
        folder.write("spec", format!("extension_params: [{}]", raw(rest)));
        folder.refuses("sign fw.bin -m spec -k ecdsa.pem -o new.img", part);
    }
}

#[test]
fn an_owner_transfer_blob_stays_on_a_page_of_flash() {
    let folder = Folder::new();
    folder.write("owner", [7; 2048]);
    folder.write("signature", [9; 100]);
    let blob =
        r#"{ owner_transfer_blob: { owner_block: "owner", detached_signature: "signature" } }"#;
    let expected = [&[7; 2048][..], &[9; 100], &[0xff; 8092]].concat();
    let first = signed(&folder, "fw.bin", blob);
    assert_eq!(signed(&folder, "fw.img", ""), first);
    let longer = signed(&folder, "fw.img", "{ secver_write: { secver_write: true } }");
    for image in [&first, &longer] {
        let start = payload(image, 5);
        assert_eq!((start % 2048, &image.bytes()[start..]), (0, &expected[..]));
        assert!(start > image.manifest().signed_region_end as usize);
    }
    assert_eq!(folder.json(0, "inspect fw.img")["extensions"][3]["kind"], "owner_transfer");
    folder.assert_boots("fw.img", "prod.hjson");

    folder.write("owner", [7; 2047]);
    folder.write("spec", format!("extension_params: [{blob}]"));
    folder.refuses("sign fw.bin -m spec -k ecdsa.pem -o new.img", "this has 2047");
}
