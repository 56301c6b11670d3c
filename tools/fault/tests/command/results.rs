use std::process::Stdio;

use crate::support::*;

#[test]
fn outcomes_add_up_to_the_sample() {
    let folder = Folder::new();
    let results = folder.results(&format!("{SMALL} -o out"));
    let outcomes = results["outcomes"].as_object().unwrap();
    assert_eq!(
        outcomes.keys().collect::<Vec<_>>(),
        ["refused", "caught", "crash", "alert", "hang", "booted", "steered", "bypass"]
    );
    assert_eq!(outcomes.values().map(|count| count.as_u64().unwrap()).sum::<u64>(), 1200);
    assert_eq!((&results["total"], &results["bypasses"]), (&1200.into(), &0.into()));
    assert_eq!(
        results,
        serde_json::from_slice::<serde_json::Value>(&folder.read("out/results.json")).unwrap()
    );
}

#[test]
fn a_sample_larger_than_the_space_tries_each_fault_once() {
    let results = Folder::new()
        .results("run --scenario rolled-back --model skip --sample 18446744073709551615 -o out");
    assert_eq!(results["total"], results["parts"][0]["space"]);
}

#[test]
fn the_seed_decides_the_results_and_the_threads_do_not() {
    let folder = Folder::new();
    let first = folder.results(&format!("{SMALL} --threads 1 -o one"));
    folder.results(&format!("{SMALL} --threads 5 -o five"));
    folder.assert_same_results("one", "five");
    assert_ne!(first["parts"], folder.results(&format!("{SMALL} --seed 1 -o other"))["parts"]);
}

#[test]
fn a_killed_campaign_resumes_with_nothing_lost_or_repeated() {
    let (folder, line) = (Folder::new(), "run --scenario genuine --model skip --sample 8000");
    folder.results(&format!("{line} -o whole"));
    let size = || std::fs::metadata(folder.path("cut/journal.jsonl")).map_or(0, |file| file.len());
    for _ in 0..3 {
        let before = size();
        let mut child = folder
            .command(&format!("{line} --threads 1 -o cut"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while size() <= before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    // As a kill in the middle of a write leaves it.
    let journal = folder.read("cut/journal.jsonl");
    folder.write("cut/journal.jsonl", &journal[..journal.len() - 20]);

    let text = folder.text(&format!("{line} -o cut"));
    assert!(!text.contains("Ran 8,000") && !text.contains("Ran 0"), "{text}");
    folder.assert_same_results("whole", "cut");
}

#[test]
fn a_folder_is_never_taken_from_another_campaign() {
    let folder = Folder::new();
    folder.results(&format!("{SMALL} -o out"));
    let journal = folder.read("out/journal.jsonl");
    folder.refuses(&format!("{SMALL} --seed 2 -o out"), "other settings");
    folder.refuses(&format!("{SMALL} --scenario twin -o out"), "other scenarios");
    folder.refuses(&format!("{SMALL} --shard 1/2 -o out"), "another shard");
    let held = std::fs::File::open(folder.path("out/journal.jsonl")).unwrap();
    held.lock().unwrap();
    folder.refuses(&format!("{SMALL} -o out"), "another cairn-fault is running");
    assert_eq!(journal, folder.read("out/journal.jsonl"));

    folder.write("rom.elf", "the user's own");
    folder.refuses(&format!("{SMALL} -o ."), "rom.elf");
    assert_eq!(folder.read("rom.elf"), b"the user's own");
}

#[test]
fn a_journal_counts_only_in_its_own_campaign() {
    let (folder, run) = (Folder::new(), "run --scenario rolled-back --model skip --sample 8");
    for options in ["--shard 1/2 -o s1", "--shard 2/2 -o s2", "--shard 2/2 --seed 1 -o other"] {
        folder.results(&format!("{run} {options}"));
    }
    std::fs::create_dir(folder.path("stale")).unwrap();
    folder.write("stale/journal.jsonl", folder.read("s1/journal.jsonl"));
    folder.refuses(&format!("{run} --shard 1/2 -o stale"), "journal.jsonl that is no campaign's");
    folder.refuses("merge s1 s2 -o stale", "journal.jsonl that is no campaign's");

    for (source, cause) in [("other", "from another campaign"), ("s1", "from another shard")] {
        folder.write("s2/journal.jsonl", folder.read(&format!("{source}/journal.jsonl")));
        folder.refuses(&format!("{run} --shard 2/2 -o s2"), cause);
        folder.refuses("merge s1 s2 -o all", cause);
    }
}

#[test]
fn the_default_sample_takes_first_and_last_runs_whole() {
    let folder = Folder::new();
    // Of each part: its region, its space and how much of it is chosen. The shard has no faults.
    let plan = |name: &str, options: &str| {
        folder.results(&format!(
            "run --scenario genuine --model instruction --shard 0/65535 -o {name}{options}"
        ));
        let definition: serde_json::Value =
            serde_json::from_slice(&folder.read(&format!("{name}/campaign.json"))).unwrap();
        let parts = definition["plan"]["parts"].as_array().unwrap();
        let numbers =
            |key: &str| parts.iter().map(|it| it[key].as_u64().unwrap()).collect::<Vec<_>>();
        (numbers("space"), numbers("chosen"))
    };
    let (whole, chosen) = plan("even", " --sample 10000");
    assert_eq!(chosen, [5000, 5000]);
    let (spaces, chosen) = plan("default", "");
    assert_eq!(chosen, [spaces[0], 5000, 5000]);
    assert_eq!(spaces.iter().sum::<u64>(), whole.iter().sum::<u64>());
    let (spaces, chosen) = plan("exhaustive", " --exhaustive");
    assert_eq!(chosen, [spaces[0], whole[0], 10_000]);
    assert_eq!(spaces[0] + spaces[2], whole[1]);
}

#[test]
fn a_folder_of_format_2_keeps_its_default_models() {
    let (folder, line) = (Folder::new(), "run --scenario rolled-back --sample 4 -o out");
    let old = "--model skip --model instruction --model register --model bus --model memory";
    folder.results(&format!("{line} {old}"));
    let definition = String::from_utf8(folder.read("out/campaign.json")).unwrap();
    folder.write("out/campaign.json", definition.replace("\"format\": 3", "\"format\": 2"));
    folder.write("out/journal.jsonl", "");
    let results = folder.results(line);
    assert_eq!((&results["format"], &results["total"]), (&2.into(), &20.into()));
}

#[test]
fn pairs_replay_and_do_not_depend_on_threads_or_shards() {
    let folder = Folder::new();
    let line = "run --scenario rolled-back --faults 2 --model skip --model load --sample 60 --csv";
    let results = folder.results(&format!("{line} --threads 1 -o one"));
    folder.results(&format!("{line} --shard 1/2 -o s1"));
    folder.results(&format!("{line} --shard 2/2 --threads 3 -o s2"));
    folder.results("merge s2 s1 -o all");
    folder.assert_same_results("one", "all");
    assert!(folder.read("one/faults.csv") == folder.read("all/faults.csv"));
    assert!(details(&results).count() > 8);
    details(&results).for_each(|detail| folder.assert_replays("one", detail));
    folder.refuses("replay one 0:9:skip+9:skip", "has no fault");
    folder.refuses("replay one 0:9:skip+20:skip --waveform w.fst", "cannot take this fault");
}

#[test]
fn a_damaged_campaign_is_named() {
    let (folder, line) = (Folder::new(), format!("{SMALL} -o out"));
    folder.results(&line);
    let journal = folder.read("out/journal.jsonl");
    folder.write("out/journal.jsonl", journal.repeat(2));
    folder.refuses(&line, "is repeated");
    folder.write("out/journal.jsonl", [b"{\n", &journal[..]].concat());
    folder.refuses(&line, "journal.jsonl: line 1: it is damaged");

    let definition = String::from_utf8(folder.read("out/campaign.json")).unwrap();
    folder.write("out/campaign.json", definition.replace("\"format\": 3", "\"format\": 4"));
    folder.refuses(&line, "format 4");
    folder.write("out/campaign.json", &definition[..1000]);
    folder.refuses(&line, "campaign.json: it is damaged");
}

#[test]
fn bad_usage_makes_no_folder() {
    let folder = Folder::new();
    folder.write("text.elf", "hello");
    for (options, cause) in [
        ("--model engine", "--engine rtl"),
        ("--model wire", "--engine rtl"),
        ("--model burst --engine rtl", "--engine iss"),
        ("--faults 2 --engine rtl", "--engine iss"),
        ("--faults 3", "--faults"),
        ("--target text.elf", "cannot be used with"),
        ("--model glitch", "possible values"),
        ("--sample 0", "--sample"),
        ("--shard 3/2", "I/N"),
        ("--shard 0/0", "I/N"),
        ("--scenario rolled_back", "cairn-fault list"),
        ("--scenario genuine", "given twice"),
        ("--function nothing", "no function named"),
        ("--function rom_shutdown", "no fault to try"),
        ("--rom text.elf", "text.elf"),
        ("--rom missing.elf", "missing.elf"),
    ] {
        folder.refuses(&format!("run --scenario genuine {options} -o out"), cause);
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn the_rtl_gives_results_of_the_same_shape_for_every_model() {
    let folder = Folder::new();
    let results = folder.results("run --engine rtl --scenario rolled-back --sample 8 -o out");
    let regions =
        results["parts"].as_array().unwrap().iter().map(|part| part["region"].as_str().unwrap());
    let engines = ["gate", "hash", "bignum", "bignum-store", "guards"];
    assert_eq!(regions.collect::<Vec<_>>(), [&["decision"; 6][..], &engines].concat());
    assert_eq!(results["total"], 56);
    // Lockstep sees every changed instruction but one that does the same, as a branch often does.
    let count = |kind| results["parts"][1]["outcomes"][kind].as_u64().unwrap_or(0);
    assert!(count("alert") > 4 && count("alert") + count("refused") == 8);
    // It sees no fault on the bus, which both cores share.
    assert_eq!(results["parts"][3]["outcomes"].get("alert"), None);
}
