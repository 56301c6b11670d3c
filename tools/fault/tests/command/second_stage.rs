use cairn_fault::SecondStage;

use crate::support::*;

const RUN: &str = "run --scenario owner-rolled-back --model skip --function plan_make";

/// It says that every version is at least the minimum.
fn careless_stage() -> Vec<u8> {
    const RETURN_TRUE: [u8; 4] = [0x05, 0x45, 0x82, 0x80];
    let stage = SecondStage::shipped();
    let mut elf = stage.elf().to_vec();
    let code = elf.windows(256).position(|bytes| bytes == &stage.code()[..256]).unwrap();
    for function in ["manifest_version_is_at_least", "recheck_manifest"] {
        let (address, _) = stage.symbols().iter().find(|&(_, name)| name == function).unwrap();
        elf[code + (address - SecondStage::ENTRY) as usize..][..4].copy_from_slice(&RETURN_TRUE);
    }
    elf
}

#[test]
fn faults_strike_both_stages_and_replay_names_the_seconds_source() {
    let folder = Folder::new();
    let results = folder.json(0, &format!("{RUN} -o out"));
    assert_eq!(results["second_stage"]["code_sha256"].as_str().unwrap().len(), 64);
    let report = String::from_utf8(folder.read("out/report.html")).unwrap();
    assert!(report.contains(">plan_make<") && report.contains(">plan_make (second stage)<"));
    details(&results).for_each(|detail| folder.assert_replays("out", detail));

    let last = "run --scenario owner-rolled-back --model skip --function epmp_move_stage -o last";
    let results = folder.json(0, last);
    let example = details(&results).next().unwrap()["example"].as_str().unwrap();
    let replay = folder.json(0, &format!("replay last {example}"));
    let instruction = replay["instruction"].as_str().unwrap();
    assert!(instruction.contains("(second stage)  rom/drivers/epmp.c:"), "{instruction}");
}

#[test]
fn another_stage_is_tried_and_kept_with_its_campaign() {
    let folder = Folder::new();
    folder.write("careless.elf", careless_stage());
    let results = folder.json(1, &format!("{RUN} --sample 9 --second-stage careless.elf -o out"));
    assert_eq!(results["fault_free"]["owner-rolled-back"]["kind"], "bypass");
    folder.assert_replays("out", details(&results).find(|it| it["kind"] == "bypass").unwrap());
    folder.refuses(&format!("{RUN} --sample 9 -o out"), "another second stage");

    folder.write("out/second-stage.elf", SecondStage::shipped().elf());
    folder.refuses("replay out 0:0:skip", "not the second stage that the campaign ran");
}

#[test]
fn a_stage_that_cannot_be_followed_is_refused() {
    let folder = Folder::new();
    folder.write("first-rom.elf", include_bytes!("../stored/first-rom.elf"));
    folder.refuses(&format!("{RUN} --rom first-rom.elf -o out"), "needs a ROM with layer 2");
    folder.refuses(&format!("{RUN} --second-stage first-rom.elf -o out"), "not a second stage");

    let stage = SecondStage::from_elf(careless_stage()).unwrap();
    let payload = stage.payload(&[0; _], 0x1_0000);
    let image = cairn_forge::Image::new(&payload, cairn_forge::Classical::Rsa, None)
        .with(|manifest| manifest.address_translation = rom_sys::bindings::kHardenedTrue);
    let folder = folder.with_files(&cairn_forge::Device::hybrid(), image);
    folder.write("own.hjson", "device: device.otp\nflash: a.img\nacceptable: [\"a.img\"]");
    folder.refuses("run --scenario own.hjson -o out", "--second-stage");
}
