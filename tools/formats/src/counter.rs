//! The file that counts the signatures of a key with a cap.

use cairn_base::{Result, bail, files};
use serde::Deserialize;

const START: &str = "{\"cairn_counter\": ";
const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    cairn_counter: u32,
    public_key: String,
    signatures: u64,
}

pub(crate) fn is_counter(bytes: &[u8]) -> bool {
    bytes.starts_with(START.as_bytes())
}

pub fn encode(public_key: &[u8], signatures: u64) -> String {
    let key = hex::encode(public_key);
    format!("{START}{VERSION}, \"public_key\": \"{key}\", \"signatures\": {signatures}}}\n")
}

/// How many signatures the file gives for this key.
pub fn decode(public_key: &[u8], bytes: &[u8]) -> Result<u64> {
    let Ok(record) = serde_json::from_str::<Record>(&files::text(bytes).unwrap_or_default()) else {
        bail!(
            Counter,
            "the counter is damaged, so the key cannot sign\nRestore it, with a count that is not too low."
        );
    };
    if record.cairn_counter != VERSION {
        let version = record.cairn_counter;
        bail!(Counter, "the counter has version {version}, and this tool reads version {VERSION}");
    }
    if !record.public_key.eq_ignore_ascii_case(&hex::encode(public_key)) {
        bail!(Counter, "the counter is another key's");
    }
    Ok(record.signatures)
}
