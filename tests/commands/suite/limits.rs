//! Numbers that are too large, on a command line or in a stored file.

use serde_json::Value;

use crate::arguments::{PLACE, every_place};
use crate::desk::{CAMPAIGN, Desk};

#[test]
fn every_threads_flag_states_its_limit() {
    let desk = Desk::new();
    let mut lines = every_place(&desk);
    lines.retain(|line| line.ends_with("--threads=@"));
    assert!(lines.len() >= 4, "{lines:?}");
    lines.iter().for_each(|line| desk.refuses(&line.replace(PLACE, "2000"), "1..=256"));
}

/// The JSON pointer of each number in `value`.
fn numbers(value: &Value, pointer: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![pointer.into()],
        Value::Object(fields) => (fields.iter())
            .flat_map(|(name, field)| {
                numbers(field, &format!("{pointer}/{}", name.replace('/', "~1")))
            })
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_stored_count_that_could_overflow_is_refused() {
    let desk = Desk::new();
    desk.run(&format!("{CAMPAIGN} -o campaign"));
    let journal = desk.text("campaign/journal.jsonl");
    let (first, rest) = journal.split_once('\n').unwrap();
    let entry: Value = serde_json::from_str(first).unwrap();
    let mut counts = numbers(&entry["tally"], "/tally");
    counts.retain(|pointer| !pointer.ends_with("first_choice"));
    assert!(counts.len() >= 3, "{entry}");
    for pointer in counts {
        let mut entry = entry.clone();
        *entry.pointer_mut(&pointer).unwrap() = u64::MAX.into();
        desk.write("campaign/journal.jsonl", format!("{entry}\n{rest}"));
        for line in ["cairn-fault merge campaign -o merged", &format!("{CAMPAIGN} -o campaign")] {
            desk.refuses(line, "line 1: its counts do not add up");
        }
    }

    let mut definition: Value = serde_json::from_str(&desk.text("campaign/campaign.json")).unwrap();
    for field in ["space", "chosen"] {
        definition["plan"]["parts"][0][field] = u64::MAX.into();
    }
    desk.write("campaign/campaign.json", definition.to_string());
    desk.refuses("cairn-fault merge campaign -o merged", "the limit on its engine");
}
