//! `journal.jsonl`: a line for each finished batch. It is the only record of what has been run.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use cairn_base::{Error, Result};
use serde::{Deserialize, Serialize};

use super::Shard;
use super::plan::Plan;
use super::tally::Tally;
use crate::Kind;

/// Far above the longest line that a batch of pairs can give, with its rows.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// No first fault has more second ones.
const MAX_SECONDS: u64 = 1 << 32;

/// One run: its id, the addresses that it struck, and its outcome.
pub(super) type Row = (String, Vec<u32>, Kind, String);

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    /// The plan's fingerprint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<String>,
    pub batch: usize,
    pub tally: Tally,
    /// For `faults.csv`. A batch that was first run without them has a second entry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<Row>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    Waiting,
    Counted,
    Listed,
}

/// The sum of some entries.
pub(super) struct Ledger {
    pub fingerprint: Option<String>,
    has_pairs: bool,
    /// For each batch, its part and its size too.
    batches: Vec<(State, usize, u64)>,
    /// One for each part.
    pub tallies: Vec<Tally>,
}

impl Ledger {
    pub fn new(plan: &Plan) -> Self {
        Self {
            fingerprint: plan.fingerprint(),
            has_pairs: plan.settings.has_pairs(),
            batches: plan.batches().map(|it| (State::Waiting, it.part, it.size())).collect(),
            tallies: vec![Tally::default(); plan.parts.len()],
        }
    }

    /// Of the batches that `shard` owns: the state of the one that is furthest behind.
    pub fn least(&self, shard: Shard) -> State {
        let own = self.batches.iter().enumerate().filter(|&(number, _)| shard.owns(number));
        own.map(|(_, &(state, ..))| state).min().unwrap_or(State::Listed)
    }

    pub fn state(&self, batch: usize) -> State {
        self.batches[batch].0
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
        let new = if entry.rows.is_some() { State::Listed } else { State::Counted };
        let adds_up = |size: u64| {
            let runs = if self.has_pairs { 0..=size * MAX_SECONDS } else { size..=size };
            let is_whole = |rows: &Vec<Row>| rows.len() as u64 == entry.tally.counts().total();
            entry.tally.adds_up_to(runs) && entry.rows.as_ref().is_none_or(is_whole)
        };
        match self.batches.get_mut(entry.batch).filter(|(state, ..)| *state < new) {
            Some((state, part, size)) if adds_up(*size) => {
                if std::mem::replace(state, new) == State::Waiting {
                    self.tallies[*part].add(&entry.tally);
                }
                Ok(())
            }
            Some((.., size)) => Err(Error::new(format!(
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
/// `visit` is also given the offset of each.
pub(super) fn read(path: &Path, mut visit: impl FnMut(Entry, u64) -> Result<()>) -> Result<u64> {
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
            .and_then(|entry| visit(entry, whole))
            .map_err(|error| error.within(format!("line {number}")).in_file(path))?;
        whole += length;
    }
    Ok(whole)
}

/// The entry that [`read`] has found at this offset.
pub(super) fn read_at(path: &Path, offset: u64) -> Result<Entry> {
    let line = || {
        let (mut file, mut line) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(offset))?;
        BufReader::new(file).take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
        Ok(serde_json::from_slice(&line)?)
    };
    line().map_err(|error| failure(path, error))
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
        let whole = read(&self.path, |entry, _| ledger.add(&entry, shard))?;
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
