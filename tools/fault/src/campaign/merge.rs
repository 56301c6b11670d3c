//! Puts shards together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cairn_base::{Error, Result};
use cairn_formats::user_files::Output;

use super::definition::Definition;
use super::folder::Folder;
use super::journal::{self, Journal, Ledger, State};
use super::{Results, Shard};

/// `output` becomes the same as if the whole campaign had been run there. It lists the faults if
/// every shard did.
pub fn merge(shards: &[PathBuf], output: &Path) -> Result<Results> {
    merge_shards(shards, output, false)
}

/// The same, but a shard that did not list its faults is an error.
pub fn merge_listing(shards: &[PathBuf], output: &Path) -> Result<Results> {
    merge_shards(shards, output, true)
}

fn merge_shards(shards: &[PathBuf], output: &Path, needs_rows: bool) -> Result<Results> {
    let first = shards.first().ok_or_else(|| Error::new("there is no shard to merge"))?;
    let Definition { shard: Shard { count, .. }, origin, plan } = Folder(first).definition()?;
    let system = Folder(first).system(&plan)?;

    let (mut ledger, mut seen) = (Ledger::new(&plan), BTreeMap::new());
    for path in shards {
        let refuse = |problem: String| Err(Error::new(problem).in_file(path));
        let Definition { plan: theirs, shard, .. } = Folder(path).definition()?;
        if let Some(what) = theirs.difference(&plan) {
            return refuse(format!("it has {what}, unlike {}", first.display()));
        }
        if shard.count != count {
            return refuse(format!(
                "it is shard {shard}, and {} is one of {count}",
                first.display()
            ));
        }
        if let Some(earlier) = seen.insert(shard.index, path) {
            return refuse(format!("shard {shard} is repeated: {} is that too", earlier.display()));
        }
        Folder(path).read_journal(&mut ledger, shard)?;
        if needs_rows && ledger.least(shard) != State::Listed {
            return refuse(format!(
                "shard {shard} has not listed its faults\nRun it again with --csv."
            ));
        }
    }
    if let Some(index) = (1..=count).find(|index| !seen.contains_key(index)) {
        let given = seen.len();
        return Err(Error::new(format!(
            "shard {index}/{count} is missing: only {given} were given"
        )));
    }

    let (folder, definition) = (Folder(output), Definition { shard: Shard::WHOLE, origin, plan });
    folder.check(&definition)?;
    let _lock = Journal::lock(folder.journal())?;
    folder.define(&system, &definition)?;
    let mut merged = Output::new(&folder.journal(), &[])?;
    for path in seen.values() {
        journal::read(&Folder(path).journal(), |entry, _| {
            journal::write_entry(&mut merged, &entry).map_err(Error::new)
        })?;
    }
    merged.keep()?;
    let lists_faults = ledger.least(Shard::WHOLE) == State::Listed;
    folder.publish(&system, &definition, ledger.tallies, lists_faults)
}
