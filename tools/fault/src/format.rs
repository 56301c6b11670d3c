//! The format of a campaign's folder. A stored campaign keeps the rules that it was made under, so
//! this lists all that the earlier formats do otherwise.

use serde::{Deserialize, Serialize};

use crate::{BUILT_IN, Kind, Model, Program, Scenario};

const FIRST_BUILT_IN_SCENARIOS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) enum Format {
    First = 1,
    Second = 2,
    Third = 3,
}

impl Format {
    pub const LATEST: Self = Self::Third;

    pub fn tracks_taint(self) -> bool {
        self != Self::First
    }

    pub fn samples_first_and_last_runs(self) -> bool {
        self != Self::First
    }

    /// Whether the plan names the ROM's image and compiler, and each line of the journal its plan.
    pub fn records_origins(self) -> bool {
        self != Self::First
    }

    /// Whether the folder has its command, and the results their space and their findings.
    pub fn records_command(self) -> bool {
        self == Self::Third
    }

    /// On the RTL: room for two small images of the slowest set to be verified, where the run with no
    /// fault refuses both at once.
    pub fn spare_cycles(self) -> u64 {
        if self == Self::First { 400_000 } else { 1_600_000 }
    }

    pub fn has_model(self, model: Model) -> bool {
        model.rules().since <= self.into()
    }

    /// The width of the map of a boot.
    pub fn columns(self) -> usize {
        if self == Self::Third { 800 } else { 200 }
    }

    pub fn has_kind(self, kind: Kind) -> bool {
        self != Self::First || !matches!(kind, Kind::Crash | Kind::Steered)
    }

    pub fn kind_of_a_trap(self) -> Kind {
        if self == Self::First { Kind::Caught } else { Kind::Crash }
    }

    /// Every built-in scenario means every one that there was in this format, and that the ROM can run.
    pub fn scenarios(self, mut given: Vec<Scenario>, program: &Program) -> Vec<Scenario> {
        let are_all = given.iter().map(Scenario::name).eq(BUILT_IN.iter().map(|it| it.name));
        if self == Self::First && are_all {
            given.truncate(FIRST_BUILT_IN_SCENARIOS);
        }
        if are_all && program.second_stage().is_none() {
            given.retain(|scenario| !scenario.has_second_stage());
        }
        given
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self::First),
            2 => Ok(Self::Second),
            3 => Ok(Self::Third),
            _ => Err(format!("it has format {number}, and this tool reads formats 1 to 3")),
        }
    }
}

impl From<Format> for u32 {
    fn from(format: Format) -> Self {
        format as Self
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::BuiltIn;

    /// A stored campaign resumes only if its scenarios are made again byte for byte.
    #[test]
    fn the_default_scenarios_of_format_1_are_those_of_the_first_release() {
        let all = BUILT_IN.par_iter().map(BuiltIn::scenario).collect();
        let json = serde_json::to_vec(&Format::First.scenarios(all, &Program::shipped())).unwrap();
        assert_eq!(
            hex::encode(Sha256::digest(json)),
            "7530ab0f4748f142381f823755fdfbbdbff0a161d3c143ee206aebcc63be92b5"
        );
    }
}
