//! Puts shards together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cairn_base::{Error, Result};
use cairn_formats::user_files::Output;

use super::folder::Folder;
use super::journal::{self, Journal, Ledger};
use super::{Results, Shard};

/// `output` becomes the same as if the whole campaign had been run there.
pub fn merge(shards: &[PathBuf], output: &Path) -> Result<Results> {
    let first = shards.first().ok_or_else(|| Error::new("there is no shard to merge"))?;
    let (plan, Shard { count, .. }) = Folder(first).plan()?;
    let program = Folder(first).program(&plan)?;

    let (mut ledger, mut seen) = (Ledger::new(&plan), BTreeMap::new());
    for path in shards {
        let refuse = |problem: String| Err(Error::new(problem).in_file(path));
        let (theirs, shard) = Folder(path).plan()?;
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
        journal::read(&Folder(path).journal(), |entry| ledger.add(&entry, shard))?;
        if plan.batches().any(|batch| shard.owns(batch.number) && !ledger.is_done(batch.number)) {
            return refuse(format!(
                "shard {shard} is not finished\nRun it again, and it will resume."
            ));
        }
    }
    if let Some(index) = (1..=count).find(|index| !seen.contains_key(index)) {
        let given = seen.len();
        return Err(Error::new(format!(
            "shard {index}/{count} is missing: only {given} were given"
        )));
    }

    let folder = Folder(output);
    folder.check(&plan, Shard::WHOLE)?;
    let _lock = Journal::lock(folder.journal())?;
    folder.define(&program, &plan, Shard::WHOLE)?;
    let mut merged = Output::new(&folder.journal(), &[])?;
    for path in seen.values() {
        journal::read(&Folder(path).journal(), |entry| {
            journal::write_entry(&mut merged, &entry).map_err(Error::new)
        })?;
    }
    merged.keep()?;
    let results = Results::new(&plan, Shard::WHOLE, ledger.tallies);
    folder.publish(&plan, &results).map(|()| results)
}
