//! Counts the signatures of a key that has a cap.
//!
//! The file is rewritten in place, under a lock, by one write that is far smaller than a sector. So
//! a kill leaves the old count or the new one, and a full disk does not stop it.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use cairn_base::{Error, ErrorKind, Result, bail, files};
use cairn_formats::counter::{decode, encode};
use cairn_schemes::SecondKey;

use crate::stored_key::StoredKey;

const EXTENSION: &str = "count";

/// For a new key. Returns the counter's path.
pub(crate) fn start(key: StoredKey) -> Result<PathBuf> {
    let path = key.beside(EXTENSION)?;
    files::create(&path, &encode(key.public.bytes, 0), 0o666).map(|()| path)
}

/// When this returns, one more signature is on the disk as made.
pub(crate) fn spend_one(key: StoredKey) -> Result<()> {
    let Some(cap) = key.public.scheme.signature_cap() else { return Ok(()) };
    let path = key.beside(EXTENSION)?;
    if !path.exists() {
        match start(key) {
            Ok(_) => (key.warn)(&format!(
                "{} is new, and counts this key's signatures from zero\nIf the key has signed before, put the true count in it.",
                path.display()
            )),
            // Another signer came first.
            Err(_) if path.exists() => {}
            Err(error) => return Err(error),
        }
    }
    let left = cap - increment(&path, key.public, cap).map_err(|error| error.in_file(&path))?;
    if left <= cap / 10 {
        (key.warn)(&format!(
            "this key has {left} of its {cap} signatures left\nMove to another key."
        ));
    }
    Ok(())
}

fn increment(path: &Path, key: SecondKey, cap: u64) -> Result<u64> {
    let failed =
        |error| Error::from_source(ErrorKind::Counter, error).within("cannot count the signature");
    let file = File::options().read(true).write(true).open(path).map_err(failed)?;
    file.lock().map_err(failed)?;
    let mut old = Vec::new();
    (&file).take(files::MAX_TEXT_BYTES).read_to_end(&mut old).map_err(failed)?;

    let signatures = decode(key.bytes, &old)?;
    if signatures >= cap {
        let set = key.scheme.name();
        bail!(Counter, "the key has made all {cap} signatures that {set} allows\nMake a new key.");
    }
    // Padded, in case an editor left the file longer.
    let mut new = encode(key.bytes, signatures + 1).into_bytes();
    new.resize(new.len().max(old.len()), b' ');
    file.write_all_at(&new, 0).and_then(|()| file.sync_all()).map_err(failed)?;
    File::open(files::folder_of(path)).and_then(|folder| folder.sync_all()).map_err(failed)?;
    Ok(signatures + 1)
}
