//! How a campaign was asked for. It decides no result, so shards need not agree on it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Settings;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Input {
    pub name: String,
    pub sha256: String,
}

impl Input {
    pub fn of(name: &Path, bytes: &[u8]) -> Self {
        Self { name: name.to_string_lossy().into(), sha256: hex::encode(Sha256::digest(bytes)) }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub version: String,
    /// With every default spelt out, and without the threads, the shard and the folder.
    pub command: String,
    /// A target's files.
    pub inputs: Vec<Input>,
}

impl Origin {
    /// `options` are those that chose the ROM and the scenarios, or the target.
    pub fn new(options: &[String], settings: &Settings, inputs: &[Input]) -> Self {
        let words = [&["cairn-fault".into(), "run".into()], options, &settings.options()].concat();
        let quoted = |word: &String| {
            let (option, value) = word.split_at(word.find('=').map_or(0, |at| at + 1));
            format!("{option}{}", shlex::try_quote(value).unwrap_or("?".into()))
        };
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            command: words.iter().map(quoted).collect::<Vec<_>>().join(" "),
            inputs: inputs.into(),
        }
    }
}
