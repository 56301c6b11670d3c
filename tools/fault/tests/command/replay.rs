use crate::support::*;

/// A replay takes no short cut, so this also checks the campaign's early stops.
#[test]
fn each_example_replays_to_its_outcome() {
    let folder = Folder::new();
    let results = folder.results("run --scenario twin --sample 300 -o out");
    assert!(details(&results).count() > 30);
    let examples = details(&results).step_by(cairn_sweep::either(7, 1));
    examples.for_each(|detail| folder.assert_replays("out", detail));
}

#[test]
fn it_gives_the_source_line_a_trace_and_a_waveform() {
    let folder = Folder::new();
    folder.results("run --scenario rolled-back --model skip --function plan_forget -o out");
    let results: serde_json::Value =
        serde_json::from_slice(&folder.read("out/results.json")).unwrap();
    let id = results["parts"][0]["details"][0]["example"].as_str().unwrap();
    let replay = folder.json(0, &format!("replay out {id} --trace trace.txt --waveform wave.fst"));

    let instruction = replay["instruction"].as_str().unwrap();
    assert!(instruction.contains("plan_forget  rom/boot/plan.c:"), "{instruction}");
    let trace = String::from_utf8(folder.read("trace.txt")).unwrap();
    assert!(trace.lines().next().unwrap().ends_with(instruction));
    assert!(trace.lines().last().unwrap().contains("rom_shutdown"));
    assert_eq!(replay["waveform_outcome"], replay["outcome"]);
    // An FST file starts with a header block of 329 bytes.
    assert_eq!(folder.read("wave.fst")[..9], [0, 0, 0, 0, 0, 0, 0, 1, 0x49]);

    folder.refuses(&format!("replay out {id} --trace out/journal.jsonl"), "one of the inputs");
    for id in
        ["x", "9:1:skip", "0:1:skip", "0:99999999999:skip", "0:18446744073709551615:engine:x:0"]
    {
        folder.refuses(&format!("replay out {id}"), "has no fault");
    }
}
