//! `campaign.json`.

use serde::{Deserialize, Serialize};

use super::Shard;
use super::plan::Plan;
use crate::origin::Origin;

#[derive(Serialize, Deserialize)]
pub(crate) struct Definition {
    pub shard: Shard,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    pub plan: Plan,
}
