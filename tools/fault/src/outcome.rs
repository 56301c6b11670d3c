//! What one run came to.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// No image started, and no check failed that does not fail without the fault.
    Refused,
    /// A countermeasure noticed the fault.
    Caught,
    /// The core trapped. That is no countermeasure: other bytes might not have trapped.
    Crash,
    /// The core raised a major alert, or trapped within a trap.
    Alert,
    /// The ROM neither started an image nor halted.
    Hang,
    /// An acceptable image started.
    Booted,
    /// The attacker's bytes reached the program counter or `sp`, or were loaded or used as an
    /// address where no fault-free scenario does that. Other bytes might have made a bypass.
    Steered,
    Bypass,
}

impl Kind {
    pub const ALL: [Self; 8] = [
        Self::Refused,
        Self::Caught,
        Self::Crash,
        Self::Alert,
        Self::Hang,
        Self::Booted,
        Self::Steered,
        Self::Bypass,
    ];

    /// Whether one such run fails a campaign.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Steered | Self::Bypass)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    pub kind: Kind,
    /// Which countermeasure, or which sort of bypass. It may be empty.
    pub detail: String,
}

impl Outcome {
    pub(crate) fn new(kind: Kind, detail: &str) -> Self {
        Self { kind, detail: detail.into() }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.detail.as_str() {
            "" => write!(f, "{}", self.kind),
            detail => write!(f, "{}: {detail}", self.kind),
        }
    }
}
