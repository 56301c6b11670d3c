//! `journal.jsonl`: a line for each finished batch. It is the only record of what has been run.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use cairn_base::{Error, Result};
use serde::{Deserialize, Serialize};

use super::Shard;
use super::plan::Plan;
use super::tally::Tally;

/// Far above the longest line that a ROM of 32 KiB can give.
const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    /// The plan's fingerprint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<String>,
    pub batch: usize,
    pub tally: Tally,
}

/// The sum of some entries.
pub(super) struct Ledger {
    pub fingerprint: Option<String>,
    /// For each batch, its part and its size until it is done.
    waiting: Vec<Option<(usize, u64)>>,
    /// One for each part.
    pub tallies: Vec<Tally>,
}

impl Ledger {
    pub fn new(plan: &Plan) -> Self {
        let waiting =
            plan.batches().map(|batch| Some((batch.part, batch.choices.end - batch.choices.start)));
        let tallies = vec![Tally::default(); plan.parts.len()];
        Self { fingerprint: plan.fingerprint(), waiting: waiting.collect(), tallies }
    }

    pub fn is_done(&self, batch: usize) -> bool {
        self.waiting[batch].is_none()
    }

    /// `shard` is the one in whose journal the entry is.
    pub fn add(&mut self, entry: &Entry, shard: Shard) -> Result<()> {
        let stranger = |what| {
            let advice = "Remove the journal, and its faults will be run again.";
            Err(Error::new(format!("it is from another {what}\n{advice}")))
        };
        if entry.campaign != self.fingerprint {
            return stranger("campaign");
        }
        if !shard.owns(entry.batch) {
            return stranger("shard");
        }
        match self.waiting.get_mut(entry.batch).and_then(Option::take) {
            Some((part, size)) if entry.tally.adds_up_to(size) => {
                self.tallies[part].add(&entry.tally);
                Ok(())
            }
            Some((_, size)) => Err(Error::new(format!(
                "its counts do not add up to the {size} faults of batch {}\nRemove that line, and its faults will be run again.",
                entry.batch
            ))),
            None => Err(Error::new(format!(
                "batch {} is repeated, or is not this campaign's",
                entry.batch
            ))),
        }
    }
}

fn failure(path: &Path, error: io::Error) -> Error {
    Error::new(error).in_file(path)
}

/// Returns how many bytes hold whole lines. A kill may have cut the last one short.
pub(super) fn read(path: &Path, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<u64> {
    let mut reader = BufReader::new(File::open(path).map_err(|error| failure(path, error))?);
    let (mut line, mut whole) = (Vec::new(), 0);
    for number in 1.. {
        line.clear();
        let length = (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        let length = length.map_err(|error| failure(path, error))? as u64;
        if !line.ends_with(b"\n") && length < MAX_LINE_BYTES {
            break;
        }
        let entry = serde_json::from_slice(&line).map_err(|_| {
            Error::new("it is damaged\nRemove that line, and its faults will be run again.")
        });
        entry
            .and_then(&mut visit)
            .map_err(|error| error.within(format!("line {number}")).in_file(path))?;
        whole += length;
    }
    Ok(whole)
}

pub(super) fn write_entry(mut writer: impl Write, entry: &Entry) -> io::Result<()> {
    let mut line = serde_json::to_vec(entry)?;
    line.push(b'\n');
    writer.write_all(&line)
}

/// Open for appending, by this process alone.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    pub fn lock(path: PathBuf) -> Result<Self> {
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(|error| failure(&path, error))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { path, file }),
            Err(std::fs::TryLockError::WouldBlock) => {
                Err(Error::new("another cairn-fault is running this campaign").in_file(&path))
            }
            Err(error) => Err(failure(&path, error.into())),
        }
    }

    /// Adds what is there to `ledger`, and drops a torn last line.
    pub fn resume(&self, ledger: &mut Ledger, shard: Shard) -> Result<()> {
        let whole = read(&self.path, |entry| ledger.add(&entry, shard))?;
        self.file.set_len(whole).map_err(|error| failure(&self.path, error))
    }

    pub fn append(&self, entry: &Entry) -> Result<()> {
        let whole = self.file.metadata().map_err(|error| failure(&self.path, error))?.len();
        write_entry(&self.file, entry).map_err(|error| {
            // Else a later line, for which the disk has room again, would follow a torn one.
            let _ = self.file.set_len(whole);
            failure(&self.path, error)
        })
    }
}
