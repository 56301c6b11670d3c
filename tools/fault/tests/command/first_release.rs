//! The first release's ROM, and the campaigns that it stored.

use serde_json::Value;

use crate::support::*;

const STORED: &str = "run --rom first-rom.elf --scenario stripped-slh-dsa --function plan_forget";

const SHARDS: [[&[u8]; 2]; 2] = [
    [
        include_bytes!("../stored/shard-1/campaign.json"),
        include_bytes!("../stored/shard-1/journal.jsonl"),
    ],
    [
        include_bytes!("../stored/shard-2/campaign.json"),
        include_bytes!("../stored/shard-2/journal.jsonl"),
    ],
];

fn with_rom() -> Folder {
    let folder = Folder::new();
    folder.write("first-rom.elf", include_bytes!("../stored/first-rom.elf"));
    folder
}

fn with_shards() -> Folder {
    let folder = with_rom();
    for (name, [definition, journal]) in ["s1", "s2"].into_iter().zip(SHARDS) {
        std::fs::create_dir(folder.path(name)).unwrap();
        folder.write(&format!("{name}/campaign.json"), definition);
        folder.write(&format!("{name}/journal.jsonl"), journal);
        folder.write(&format!("{name}/rom.elf"), folder.read("first-rom.elf"));
    }
    folder
}

#[test]
fn stored_shards_merge_and_replay_to_their_old_outcomes() {
    let folder = with_shards();
    let mut results = folder.json(0, "merge s1 s2 -o all");
    results.as_object_mut().unwrap().shift_remove("steered").unwrap();
    for part in results["parts"].as_array_mut().unwrap() {
        part.as_object_mut().unwrap().shift_remove("steered").unwrap();
    }
    let stored: Value = serde_json::from_slice(include_bytes!("../stored/results.json")).unwrap();
    assert_eq!(results, stored);
    assert!(details(&stored).any(|it| it["kind"] == "caught" && it["detail"] == "trap"));
    details(&stored).for_each(|detail| folder.assert_replays("all", detail));
}

#[test]
fn a_stored_shard_resumes_under_its_old_rules() {
    let (folder, [definition, journal]) = (with_shards(), SHARDS[1]);
    folder.write("s2/journal.jsonl", &journal[..journal.len() / 8]);
    folder.expect(0, &format!("{STORED} --threads 1 --shard 2/2 -o s2"));
    assert!(folder.read("s2/journal.jsonl") == journal);
    assert!(folder.read("s2/campaign.json") == definition);

    folder.results(&format!("{STORED} --model skip --shard 2/2 -o new"));
    folder.refuses("merge s1 new -o all", "another format");
}

#[test]
fn results_name_the_raw_image_and_its_compiler() {
    let folder = with_rom();
    folder.results(&format!("{STORED} --model skip -o out"));
    for file in ["campaign.json", "results.json", "report.html"] {
        let text = String::from_utf8(folder.read(&format!("out/{file}"))).unwrap();
        for fact in [
            "77b63b560ada0fee864a95d7d3fbadd00702939bdc30a2380f96c38be73efdf2",
            "b383c2a1201e6cccbb40ba6bae84932efd6ce0ee22da392a3cd978a3a8800dfb",
            "GCC: (12.2.0-14+deb12u1+11+b2) 12.2.0",
        ] {
            assert!(text.contains(fact), "{file}: {fact}");
        }
    }
}

#[test]
fn a_steered_run_fails_the_campaign_and_replay_says_how() {
    let folder = with_rom();
    let narrow = "--scenario genuine --function epmp_differs --model instruction";
    let results = folder.json(1, &format!("run --rom first-rom.elf {narrow} -o out"));
    assert_eq!(results["fault_free"]["genuine"]["kind"], "booted");
    assert_eq!(results["steered"], results["outcomes"]["steered"]);
    assert_eq!(results["parts"][0]["region"], "first-and-last");
    let places = results["parts"][0]["steered"].as_array().unwrap();
    assert!(places.iter().any(|it| it["place"] == "0x9c14 in epmp_differs"));
    assert!(String::from_utf8(folder.read("out/report.html")).unwrap().contains("0x9c14 in"));

    let replay = folder.json(1, "replay out 0:45416:instruction:12");
    assert_eq!(replay["steered"]["how"], "taint reached the program counter");
    assert!(replay["steered"]["instruction"].as_str().unwrap().starts_with("00009c82"));
}

#[test]
fn a_bypass_with_no_fault_fails_even_a_shard_with_no_faults() {
    let folder = with_rom();
    let run = "run --rom first-rom.elf --scenario moved-slot --model skip --function plan_forget --sample 1";
    folder.expect(1, &format!("{run} --shard 1/2 -o s1"));
    assert_eq!(folder.json(1, &format!("{run} --shard 2/2 -o s2"))["total"], 0);
    let results = folder.json(1, "merge s1 s2 -o all");
    assert_eq!(results["fault_free"]["moved-slot"]["detail"], "in a slot that it may not run from");

    // With no stack pointer, this boot starts nothing.
    let run = "run --rom first-rom.elf --scenario moved-slot --model skip --sample 1";
    folder.expect(1, &format!("{run} -o early"));
    assert_eq!(folder.json(1, "replay early 0:0:skip")["outcome"]["kind"], "crash");
}
