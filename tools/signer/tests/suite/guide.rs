//! Runs the commands of docs/releasing.md, and checks what it promises of a release.

use cairn::Image;

use crate::firmware::hex;
use crate::support::{CODE, Folder, path_or_skip};

#[test]
fn the_guides_commands_do_what_it_says() {
    let (folder, Some(_)) = (Folder::new(), path_or_skip("OPENSSL")) else { return };
    let guide = std::fs::read_to_string("../../docs/releasing.md").unwrap();
    let blocks = guide.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let script = blocks.collect::<String>().replace("# refused", "&& exit 9 || test $? = 1");
    folder.write("firmware.hex", hex(0x9000_0400, CODE));
    folder.shell(&format!("mkdir empty; mv firmware.hex empty; cd empty\n{script}"));
    assert!(folder.path("empty/v3.img").exists());
}

#[test]
fn the_same_inputs_give_the_same_image() {
    let mut folder = Folder::new();
    folder.set("SOURCE_DATE_EPOCH", "5000000000");
    let sign = |options: &str| {
        folder.json(0, &format!("sign fw.bin -k ecdsa.pem -k slh.pem {options} -o fw.img"));
        Image::from_bytes(folder.read("fw.img")).unwrap()
    };
    let image = sign("--deterministic");
    assert_eq!(image.manifest().timestamp, [705_032_704, 1]);
    assert!(image == sign("--deterministic") && image != sign(""));
    folder.set("SOURCE_DATE_EPOCH", "yesterday");
    folder.refuses("sign fw.bin -k ecdsa.pem -o new.img", "SOURCE_DATE_EPOCH");
}
