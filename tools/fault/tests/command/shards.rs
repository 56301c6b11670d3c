use crate::support::*;

fn three_shards() -> Folder {
    let folder = Folder::new();
    for index in 1..=3 {
        folder.results(&format!("{SMALL} --shard {index}/3 -o s{index}"));
    }
    folder
}

#[test]
fn merged_shards_equal_the_whole() {
    let folder = three_shards();
    folder.results(&format!("{SMALL} -o whole"));
    assert_eq!(folder.results("merge s3 s1 s2 -o merged")["total"], 1200);
    folder.assert_same_results("whole", "merged");

    let text = folder.text(&format!("{SMALL} -o merged"));
    assert!(text.contains("Ran 0 of them"), "{text}");
    folder.results(&format!("{SMALL} --shard 0/3 -o s0"));
    folder.assert_same_results("s0", "s3");
}

#[test]
fn merge_refuses_what_is_not_one_whole_campaign() {
    let folder = three_shards();
    folder.write("other.elf", [&folder.read("s1/rom.elf")[..], b"\0"].concat());
    folder.results(&format!("{SMALL} --shard 3/3 --rom other.elf -o rom"));
    folder.results(&format!("{SMALL} --shard 3/3 --seed 9 -o seed"));
    folder.results(&format!("{SMALL} --shard 3/4 -o quarter"));
    folder.results(&format!("{SMALL} --shard 3/3 -o short"));
    let journal = folder.read("short/journal.jsonl");
    folder.write("short/journal.jsonl", &journal[..journal.len() - 1]);

    for (shards, cause) in [
        ("s1 s3", "shard 2/3 is missing"),
        ("s1 s2 s2 s3", "shard 2/3 is repeated"),
        ("s1 s2 rom", "another ROM"),
        ("s1 s2 seed", "other settings"),
        ("s1 s2 quarter", "it is shard 3/4"),
        ("s1 s2 short", "not finished"),
        ("s1 s2 nowhere", "nowhere/campaign.json"),
    ] {
        folder.refuses(&format!("merge {shards} -o merged"), cause);
        assert!(!folder.path("merged").exists());
    }
    folder.refuses("merge s1 s2 s3 -o s1", "another shard");
}
