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
    let results = folder.json(0, "run --model skip --sample 1 -o out");
    assert_eq!(results["total"], listed);
    for (name, outcome) in results["fault_free"].as_object().unwrap() {
        let boots = name.starts_with("genuine") || name == "twin";
        assert_eq!(outcome["kind"], if boots { "booted" } else { "refused" }, "{name}");
    }
}

#[test]
fn the_oracle_goes_by_what_is_acceptable_and_not_by_the_rom() {
    let folder = genuine();
    folder.write("patched.img", Image::hybrid().flipped(1100, 1).signed().bytes());
    for (acceptable, status, kind) in [("a.img", 0, "booted"), ("patched.img", 1, "bypass")] {
        folder.write(
            "own.hjson",
            format!("device: device.otp\nslot_b: a.img\nacceptable: [\"{acceptable}\"]"),
        );
        assert_eq!(
            folder.json(status, &format!("{RUN} -o {kind}"))["fault_free"]["own"]["kind"],
            kind
        );
    }
    let message = String::from_utf8(folder.expect(1, &format!("{RUN} -o bypass")).stderr).unwrap();
    assert!(message.contains("list it as `acceptable`"), "{message}");
}

#[test]
fn a_file_saved_on_windows_means_the_same() {
    let folder = genuine();
    folder.write(
        "own.hjson",
        r#"{"device": "device.otp", "slot_a": "a.img", "acceptable": ["a.img"]}"#,
    );
    folder.expect(0, &format!("{RUN} -o clean"));
    folder.write(
        "own.hjson",
        "\u{feff}# ours\r\n\r\ndevice: device.otp \r\nslot_a: a.img\r\nacceptable: [\"a.img\",]",
    );
    folder.expect(0, &format!("{RUN} -o saved"));
    folder.assert_same_results("clean", "saved");
}

#[test]
fn a_wrong_file_names_its_cause() {
    let folder = genuine();
    folder.write("huge.img", vec![0; 0x80001]);
    for (text, cause) in [
        ("device: device.otp", "slot_a"),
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
