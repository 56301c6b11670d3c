//! What a reader needs to weigh a campaign, and to run it again.

use maud::{Markup, html};
use sha2::{Digest, Sha256};

use crate::Engine;
use crate::campaign::definition::Definition;
use crate::campaign::plan::Plan;
use crate::pairs::{RUNAWAY_ENDS, RUNAWAY_RUNS, STEPS_OF_A_HANG};

pub(super) fn assumptions(plan: &Plan) -> Markup {
    let settings = &plan.settings;
    let only = [&settings.functions[..], &settings.flip_flops].concat();
    html! {
        ul #assumptions {
            li {
                @if settings.has_pairs() {
                    "Each boot has two faults of one model, the second after the first. Where every pair is tried, an instruction that runs more than "
                    (RUNAWAY_RUNS) " times after the first fault is struck only in its first and last " (RUNAWAY_ENDS) " runs; and if that fault makes the run hang, only the next " (STEPS_OF_A_HANG) " instructions are struck. The space of a sample of pairs is an estimate."
                } @else {
                    "Each boot has one fault."
                }
                " Any fault of a model is taken to be within the attacker's reach. The counts are not probabilities."
            }
            @if plan.target.is_some() {
                li { "The core is a plain RV32 hart in machine mode, with no pipeline, cache, interrupt or memory protection. Devices are stubs. A run is a bypass if it reaches an address that the target lists as accepted." }
                li { "The attacker's bytes are followed through all arithmetic, hashes included. A run is steered if they reach the program counter or sp, or are loaded or used as an address where the run with no fault does not do that." }
            } @else {
                li {
                    @match (settings.engine, settings.no_lockstep) {
                        (Engine::Iss, _) => "The instruction-set simulator runs the ROM over a model of the devices, with no lockstep and no check bits.",
                        (_, true) => "The RTL runs without lockstep. It does not follow the attacker's bytes, so it reports no steered run.",
                        (_, false) => "The RTL runs with lockstep. It does not follow the attacker's bytes, so it reports no steered run.",
                    }
                }
                li { "The attacker chooses all of flash before reset. The ROM and OTP are trusted, and the output of a hash is taken to be beyond the attacker's control." }
            }
            li { "A run that is cut off counts as a hang, whatever it would do later." }
            li { "Only these inputs and this binary were tried. Other bytes may take other paths. Side channels and the circuit's own behaviour under a glitch are not covered." }
            @if !only.is_empty() { li { "Faults strike only in " (only.join(", ")) "." } }
            @if !settings.tie_offs.is_empty() { li .failed { "Checks were taken out of the chip: " (format!("{:?}", settings.tie_offs)) } }
        }
    }
}

pub(super) fn inputs(Definition { origin, plan, .. }: &Definition) -> Markup {
    let hash = |bytes: &[u8]| html! { code { (hex::encode(Sha256::digest(bytes))) } };
    html! {
        dl #inputs {
            @if let Some(origin) = origin {
                dt { "Command" } dd { code #command { (origin.command) } }
                dt { "Version" } dd { "cairn-fault " (origin.version) ", format " (u32::from(plan.format)) }
            } @else {
                dt { "Settings" } dd { code { (plan.settings.options().join(" ")) } }
                dt { "Version" } dd { "Format " (u32::from(plan.format)) ", which records no command or version" }
            }
            dt { "ELF file (SHA-256)" } dd { code { (plan.rom_sha256) } }
            @if let Some(hash) = &plan.rom_image_sha256 { dt { "Its raw image" } dd { code { (hash) } } }
            @if let Some(compiler) = &plan.rom_compiler { dt { "Its compiler" } dd { (compiler) } }
            @if let Some(stage) = &plan.second_stage {
                dt { "Second stage's ELF file" } dd { code { (stage.sha256) } }
                dt { "Its code" } dd { code { (stage.code_sha256) } }
            }
            @for input in origin.iter().flat_map(|origin| &origin.inputs) {
                dt { (input.name) } dd { code { (input.sha256) } }
            }
        }
        @if plan.target.is_none() {
            details #scenarios {
                summary { "Each scenario's inputs (SHA-256)" }
                dl {
                    @for scenario in plan.boots.iter().map(|boot| &boot.scenario) {
                        dt { (scenario.name()) }
                        dd { @for (role, bytes) in scenario.inputs() { (hash(bytes)) " " (role) br; } }
                    }
                }
            }
        }
    }
}
