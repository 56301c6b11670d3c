use cairn_forge::{Device, Image};

use crate::support::*;

const RUN: &str = "run --scenario own.hjson --model skip --sample 200";

fn genuine() -> Folder {
    Folder::new().with_files(&Device::hybrid(), Image::hybrid().signed())
}

#[test]
fn every_listed_scenario_runs_and_only_genuine_images_boot() {
    let folder = Folder::new();
    let listed = folder.json(0, "list")["scenarios"].as_array().unwrap().len();
    let results = folder.results("run --model skip --sample 1 -o out");
    assert_eq!(results["total"], listed);
    // A ROM that knows no binding starts `moved-slot`.
    let outcomes = results["fault_free"].as_object().unwrap();
    for (name, outcome) in outcomes.iter().filter(|(name, _)| *name != "moved-slot") {
        let boots = name.starts_with("genuine") || name == "twin";
        assert_eq!(outcome["kind"], if boots { "booted" } else { "refused" }, "{name}");
    }
}

#[test]
fn the_oracle_goes_by_what_is_acceptable_and_not_by_the_rom() {
    let folder = genuine();
    folder.write("patched.img", Image::hybrid().flipped(1100, 1).signed().bytes());
    folder.write("newer.img", Image::hybrid().with(|it| it.security_version = 1).signed().bytes());
    // The ROM refuses this one, though its message is that of a.img.
    folder.write("unsigned.img", Image::hybrid().bytes());
    for (acceptable, kind) in
        [("a", "booted"), ("unsigned", "booted"), ("newer", "bypass"), ("patched", "bypass")]
    {
        folder.write(
            "own.hjson",
            format!("device: device.otp\nslot_b: a.img\nacceptable: [\"{acceptable}.img\"]"),
        );
        let results = folder.results(&format!("{RUN} -o {acceptable}"));
        assert_eq!(results["fault_free"]["own"]["kind"], kind, "{acceptable}");
    }
    let message = String::from_utf8(folder.expect(1, &format!("{RUN} -o patched")).stderr).unwrap();
    assert!(message.contains("list it as `acceptable`"), "{message}");
}

#[test]
fn an_acceptable_image_may_be_one_that_the_rom_refuses() {
    let folder = Folder::new().with_files(&Device::hybrid(), Image::hybrid());
    folder.write("own.hjson", "device: device.otp\nslot_a: a.img\nacceptable: [\"a.img\"]");
    assert_eq!(folder.results(&format!("{RUN} -o out"))["fault_free"]["own"]["kind"], "refused");
}

#[test]
fn a_file_saved_on_windows_means_the_same() {
    let folder = genuine();
    folder.write(
        "own.hjson",
        r#"{"device": "device.otp", "slot_a": "a.img", "acceptable": ["a.img"]}"#,
    );
    folder.results(&format!("{RUN} -o clean"));
    folder.write(
        "own.hjson",
        "\u{feff}# ours\r\n\r\ndevice: device.otp \r\nslot_a: a.img\r\nacceptable: [\"a.img\",]",
    );
    folder.results(&format!("{RUN} -o saved"));
    folder.assert_same_results("clean", "saved");
}

#[test]
fn a_wrong_file_names_its_cause() {
    let folder = genuine();
    folder.write("huge.img", vec![0; 0x80001]);
    for (text, cause) in [
        ("device: device.otp", "slot_a"),
        ("device: device.otp\nslot_a: a.img\nflash: a.img", "either a whole `flash`"),
        ("slot_a: a.img", "device"),
        ("device: device.otp\nslota: a.img", "nearest known name is `slot_a`"),
        ("device: device.otp\nslot_a: a.img\nslot_a: a.img", "duplicate"),
        ("device: device.otp\nslot_a: none.img", "none.img"),
        ("device: device.otp\nslot_a: huge.img", "too large"),
        ("device: a.img\nslot_a: a.img", "a.img"),
        ("device: device.otp\nslot_a: a.img\nacceptable: [\"device.otp\"]", "acceptable image 1"),
    ] {
        folder.write("own.hjson", text);
        folder.refuses(&format!("{RUN} -o out"), cause);
    }
}
