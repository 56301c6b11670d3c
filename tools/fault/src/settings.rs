//! Everything but the ROM and the scenarios that decides a campaign's results.

use cairn_base::{Error, Result, bail};
use cairn_formats::hjson::name_of;
use cairn_model::{Guard, Guards};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::{Engine, Model};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// A kind of fault; may be repeated [default: all that the engine has]
    #[arg(long = "model", value_name = "MODEL", ignore_case = true)]
    pub models: Vec<Model>,
    #[arg(long, default_value = "iss", ignore_case = true)]
    pub engine: Engine,
    /// How many faults of one model strike in each boot: 1 or 2 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=2))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faults: Option<u8>,
    /// Try this many faults, or pairs, for each scenario and model [default: every skip; of the others,
    /// on iss, every fault at each instruction's first and last run in each phase and 10000 more,
    /// and on rtl 100. Pairs and targets have smaller defaults]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub sample: Option<u64>,
    /// Try every fault in the boot and decision code, and every flip-flop of the gate in each
    /// phase. The sample is then taken from the rest. On a target, try every fault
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
        let runs_here = |model: &Model| model.rules().engines.contains(&self.engine);
        let on_rtl = self.engine == Engine::Rtl;
        let other_engines = [
            self.models.iter().find(|it| !runs_here(it)).map(|model| format!("--model {model}")),
            (!on_rtl && !self.flip_flops.is_empty()).then(|| "--flip-flop".into()),
            (!on_rtl && self.tie_offs.iter().any(|check| check.guard().is_none()))
                .then(|| "--tie-off".into()),
            (on_rtl && self.has_pairs()).then(|| "--faults 2".into()),
        ];
        match other_engines.into_iter().flatten().next() {
            Some(flag) if on_rtl => bail!(Usage, "{flag} needs the iss\nUse --engine iss."),
            Some(flag) => bail!(Other, "{flag} needs the RTL\nAdd --engine rtl."),
            None => {}
        }
        if on_rtl && self.tie_offs.contains(&TieOff::StoreReadback) {
            return Err(Error::new("the RTL has no wire for store-readback\nUse --engine iss."));
        }
        if self.faults.is_some_and(|faults| !(1..=2).contains(&faults)) {
            bail!(Usage, "a boot may have 1 fault or 2");
        }
        if self.models.is_empty() {
            let all = Model::value_variants().iter().copied();
            self.models =
                all.filter(|model| runs_here(model) && format.has_model(*model)).collect();
        }
        self.models.sort();
        self.models.dedup();
        self.faults.take_if(|faults| *faults == 1);
        self.no_lockstep |= !on_rtl;
        Ok(self)
    }

    pub(crate) fn has_pairs(&self) -> bool {
        self.faults == Some(2)
    }

    pub(crate) fn guards(&self) -> Guards {
        self.tie_offs.iter().filter_map(|check| check.guard()).fold(Guards::ALL, Guards::without)
    }

    /// For each scenario and model, of the regions that are not taken whole.
    pub(crate) fn sample_size(&self) -> u64 {
        self.sample.unwrap_or(match self.engine {
            Engine::Rtl => 100,
            Engine::Iss if self.has_pairs() => 1_000,
            Engine::Iss => 10_000,
        })
    }

    /// What asks `cairn-fault run` for these settings.
    pub(crate) fn options(&self) -> Vec<String> {
        let each = |option: &str, values: Vec<String>| -> Vec<String> {
            values.iter().map(|value| format!("--{option}={value}")).collect()
        };
        let flag = |option: &str, is_set: bool| {
            is_set.then(|| format!("--{option}")).into_iter().collect()
        };
        [
            each("engine", vec![name_of(&self.engine)]),
            flag("no-lockstep", self.no_lockstep && self.engine == Engine::Rtl),
            each("model", self.models.iter().map(name_of).collect()),
            each("faults", self.faults.iter().map(u8::to_string).collect()),
            each("sample", self.sample.iter().map(u64::to_string).collect()),
            flag("exhaustive", self.exhaustive),
            each("seed", vec![self.seed.to_string()]),
            each("function", self.functions.clone()),
            each("flip-flop", self.flip_flops.clone()),
            each("tie-off", self.tie_offs.iter().map(name_of).collect()),
        ]
        .concat()
    }
}
