//! The two simulators.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The ROM's binary over the device model, with no lockstep
    #[default]
    Iss,
    /// The Verilated SoC
    Rtl,
}
