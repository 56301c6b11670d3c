//! Counts the signatures of a key that has a cap.
//!
//! The file is rewritten in place, under a lock, by one write that is far smaller than a sector. So
//! a kill leaves the old count or the new one, and a full disk does not stop it.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::path::Path;

use serde::Deserialize;
use slh_dsa::VerifyingKey;

use crate::error::bail;
use crate::{Error, Result, cli, files};

pub(crate) const START: &str = "{\"cairn_counter\": ";
const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    cairn_counter: u32,
    public_key: String,
    signatures: u64,
}

fn record(key: &VerifyingKey, signatures: u64) -> String {
    let key = hex::encode(key.as_bytes());
    format!("{START}{VERSION}, \"public_key\": \"{key}\", \"signatures\": {signatures}}}\n")
}

/// For a new key.
pub(crate) fn start(key_file: &Path, key: &VerifyingKey) -> Result<()> {
    files::create(&files::beside_key(key_file, key, "count")?, &record(key, 0), 0o666)
}

/// When this returns, one more signature is on the disk as made.
pub(crate) fn spend_one(key_file: &Path, key: &VerifyingKey) -> Result<()> {
    let Some(cap) = key.set().signature_cap() else { return Ok(()) };
    let path = files::beside_key(key_file, key, "count")?;
    if !path.exists() {
        match start(key_file, key) {
            Ok(()) => cli::warn(&format!(
                "{} is new, and counts this key's signatures from zero\nIf the key has signed before, put the true count in it.",
                path.display()
            )),
            // Another signer came first.
            Err(_) if path.exists() => {}
            Err(error) => return Err(error),
        }
    }
    let left = cap - increment(&path, key, cap).map_err(|error| error.in_file(&path))?;
    if left <= cap / 10 {
        cli::warn(&format!(
            "this key has {left} of its {cap} signatures left\nMove to another key."
        ));
    }
    Ok(())
}

fn increment(path: &Path, key: &VerifyingKey, cap: u64) -> Result<u64> {
    let failed = |error| Error::new(format_args!("cannot count the signature: {error}"));
    let file = File::options().read(true).write(true).open(path).map_err(failed)?;
    file.lock().map_err(failed)?;
    let mut old = Vec::new();
    (&file).take(files::MAX_TEXT_BYTES).read_to_end(&mut old).map_err(failed)?;

    let Ok(Record { cairn_counter, public_key, signatures }) =
        serde_json::from_str(&files::text(&old).unwrap_or_default())
    else {
        bail!(
            "the counter is damaged, so the key cannot sign\nRestore it, with a count that is not too low."
        );
    };
    if cairn_counter != VERSION {
        bail!("the counter has version {cairn_counter}, and this tool reads version {VERSION}");
    }
    if !public_key.eq_ignore_ascii_case(&hex::encode(key.as_bytes())) {
        bail!("the counter is another key's");
    }
    if signatures >= cap {
        bail!("the key has made all {cap} signatures that {} allows\nMake a new key.", key.set());
    }
    // Padded, in case an editor left the file longer.
    let mut new = record(key, signatures + 1).into_bytes();
    new.resize(new.len().max(old.len()), b' ');
    file.write_all_at(&new, 0).and_then(|()| file.sync_all()).map_err(failed)?;
    File::open(files::folder_of(path)).and_then(|folder| folder.sync_all()).map_err(failed)?;
    Ok(signatures + 1)
}
