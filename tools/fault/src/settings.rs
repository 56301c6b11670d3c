//! Everything but the ROM and the scenarios that decides a campaign's results.

use cairn_base::{Error, Result};
use cairn_model::{Guard, Guards};
use serde::{Deserialize, Serialize};

use crate::Model;
use crate::format::Format;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// A kind of fault; may be repeated [default: all that the engine has]
    #[arg(long = "model", value_name = "MODEL", ignore_case = true)]
    pub models: Vec<Model>,
    #[arg(long, default_value = "iss", ignore_case = true)]
    pub engine: Engine,
    /// Try this many faults for each scenario and model [default: every skip; of the others,
    /// on iss, every fault at each instruction's first and last run in each phase and 10000 more,
    /// and on rtl 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub sample: Option<u64>,
    /// Try every fault in the boot and decision code, and every flip-flop of the gate in each
    /// phase. The sample is then taken from the rest
    #[arg(long)]
    pub exhaustive: bool,
    /// Chooses the sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Inject only while this function or one of its callees runs; may be repeated
    #[arg(long = "function", value_name = "NAME")]
    pub functions: Vec<String>,
    /// Flip only flip-flops with this in their name, or one as NAME:BIT; may be repeated
    #[arg(long = "flip-flop", value_name = "NAME", help_heading = "For --engine rtl")]
    pub flip_flops: Vec<String>,
    /// Use the Ibex that has no shadow core
    #[arg(long, help_heading = "For --engine rtl")]
    pub no_lockstep: bool,
    /// Take a check out of the chip, as a control; may be repeated
    #[arg(long = "tie-off", value_name = "CHECK")]
    pub tie_offs: Vec<TieOff>,
}

/// A check in the chip whose wire the bench can hold at "all is well".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TieOff {
    /// The bignum engine's two sequencers agree (rtl only)
    BignumSequencers,
    /// The bignum engine's checks of its operands and results (rtl only)
    BignumRequirements,
    /// The gate's two copies of the code range agree (rtl only)
    GateRangeCopy,
    /// The gate's range was fetched by both hashes (rtl only)
    GateWitness,
    /// The gate's check of the second word (rtl only)
    GateWords,
    /// The alert from the check bits of the buses and memories (rtl only)
    CheckBits,
    /// The gate's need of both verdicts
    GateVerdicts,
    /// The gate's first fetch is at the entry point
    GateEntryPoint,
    /// The image controller's check of each WOTS+ digit
    WotsDigits,
    /// The image controller reads the SLH-DSA key from flash again (iss only)
    StoreReadback,
    /// No hash of a chain but the first takes its operand (rtl only)
    HashOperandOnce,
    /// The core cannot read flash or the bignum engine's integers
    Firewall,
    /// A word of the image is never stored, or used as an address
    MonitorTaint,
    /// Each return goes to its call, with that call's sp
    MonitorShadowStack,
    /// sp stays in the stack
    MonitorStackBounds,
    /// The only indirect jump is the hand-off
    MonitorIndirectJump,
    /// ePMP and the window do not change once they are read back
    MonitorMappingSeal,
}

impl TieOff {
    /// The same check in the device model, if that has it.
    fn guard(self) -> Option<Guard> {
        match self {
            Self::GateVerdicts => Some(Guard::Verdicts),
            Self::GateEntryPoint => Some(Guard::EntryPoint),
            Self::WotsDigits => Some(Guard::WotsDigits),
            Self::StoreReadback => Some(Guard::StoreReadback),
            Self::Firewall => Some(Guard::Firewall),
            Self::MonitorTaint => Some(Guard::Taint),
            Self::MonitorShadowStack => Some(Guard::ShadowStack),
            Self::MonitorStackBounds => Some(Guard::StackBounds),
            Self::MonitorIndirectJump => Some(Guard::IndirectJump),
            Self::MonitorMappingSeal => Some(Guard::MappingSeal),
            _ => None,
        }
    }
}

impl Settings {
    /// With the defaults filled in, so that two ways to ask for one campaign are equal.
    pub(crate) fn completed(mut self, format: Format) -> Result<Self> {
        let needs_rtl = [
            (self.models.contains(&Model::Engine), "--model engine"),
            (!self.flip_flops.is_empty(), "--flip-flop"),
            (self.models.contains(&Model::Wire), "--model wire"),
            (self.tie_offs.iter().any(|check| check.guard().is_none()), "--tie-off"),
        ];
        let on_rtl = self.engine == Engine::Rtl;
        if let Some((_, flag)) = needs_rtl.iter().find(|(given, _)| *given && !on_rtl) {
            return Err(Error::new(format!("{flag} needs the RTL\nAdd --engine rtl.")));
        }
        if on_rtl && self.tie_offs.contains(&TieOff::StoreReadback) {
            return Err(Error::new("the RTL has no wire for store-readback\nUse --engine iss."));
        }
        if self.models.is_empty() {
            self.models = vec![Model::Skip, Model::Instruction, Model::Register, Model::Bus];
            self.models.push(Model::Memory);
            self.models.extend([Model::Wire, Model::Engine].into_iter().filter(|_| on_rtl));
            self.models.retain(|&model| format.has_model(model));
        }
        self.models.sort();
        self.models.dedup();
        self.no_lockstep |= !on_rtl;
        Ok(self)
    }

    /// Whether the default sample applies. One that is even in time would miss a fault that is one
    /// bit of one instruction.
    pub(crate) fn takes_first_and_last_runs(&self, model: Model) -> bool {
        let is_sampled = !matches!(model, Model::Skip | Model::Engine);
        self.engine == Engine::Iss && self.sample.is_none() && is_sampled
    }

    pub(crate) fn guards(&self) -> Guards {
        self.tie_offs.iter().filter_map(|check| check.guard()).fold(Guards::ALL, Guards::without)
    }

    /// `None` is every fault.
    pub(crate) fn sample_of(&self, model: Model) -> Option<u64> {
        let default = if self.engine == Engine::Rtl { 100 } else { 10_000 };
        self.sample.or((model != Model::Skip).then_some(default))
    }
}
