//! One of N equal shares of a campaign.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Written I/N. Shard 0 is shard N, so a job array may count from either 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(super) index: u16,
    pub(super) count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub(super) fn owns(self, batch: usize) -> bool {
        batch % usize::from(self.count) + 1 == usize::from(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(0), Ok(count @ 1..))) => Ok(Self { index: count, count }),
            Some((Ok(index), Ok(count @ 1..))) if index <= count => Ok(Self { index, count }),
            _ => Err("a shard is I/N, with I at most N, and N from 1 to 65535"),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
