//! `report.html`: one file, with no script. Maud escapes every name in it.

mod map;
mod number;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::campaign::plan::Plan;
use crate::{Engine, Kind, Results, Shard};
use number::number;

fn meaning(kind: Kind) -> &'static str {
    match kind {
        Kind::Refused => "no image started",
        Kind::Caught => "a countermeasure noticed",
        Kind::Crash => "the core trapped",
        Kind::Alert => "the core raised an alert",
        Kind::Hang => "the boot never ended",
        Kind::Booted => "an acceptable image started",
        Kind::Steered => "the attacker's bytes took hold",
        Kind::Bypass => "the attacker won",
    }
}

fn summary(plan: &Plan, results: &Results) -> Markup {
    let settings = &plan.settings;
    let only = [&settings.functions[..], &settings.flip_flops].concat();
    html! {
        p #verdict .failed[results.failed()] {
            (results.verdict())
            @if results.shard != Shard::WHOLE { " (shard " (results.shard) " alone)" }
        }
        dl {
            dt { "Engine" }
            dd {
                @if settings.engine == Engine::Rtl { "rtl" } @else { "iss" }
                @if settings.no_lockstep { ", without lockstep" } @else { ", with lockstep" }
            }
            dt { "ROM (SHA-256)" } dd { code { (plan.rom_sha256) } }
            @if let Some(hash) = &plan.rom_image_sha256 { dt { "Its raw image (SHA-256)" } dd { code { (hash) } } }
            @if let Some(compiler) = &plan.rom_compiler { dt { "Its compiler" } dd { (compiler) } }
            @if let Some(stage) = &plan.second_stage { dt { "Second stage's code (SHA-256)" } dd { code { (stage.code_sha256) } } }
            dt { "Seed" } dd { (settings.seed) }
            @if !only.is_empty() { dt { "Only in" } dd { (only.join(", ")) } }
            @if !settings.tie_offs.is_empty() { dt { "Checks removed" } dd { (format!("{:?}", settings.tie_offs)) } }
        }
        ul .legend {
            @for (&kind, &count) in &results.outcomes {
                li .(kind) { b { (number(count)) } " " (kind) small { (meaning(kind)) } }
            }
        }
    }
}

pub(crate) fn page(plan: &Plan, results: &Results) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Cairn fault campaign" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { "Cairn fault campaign" }
                (summary(plan, results))
                @if results.bypasses != 0 {
                    h2 { "Bypasses" }
                    p { "One row for each instruction. " code { "cairn-fault replay DIR ID" } " shows a fault." }
                    (tables::findings("bypasses", results, |part| &part.bypasses))
                }
                @if results.steered != 0 {
                    h2 { "Steered runs" }
                    p { "One row for each instruction that a fault struck. " code { "cairn-fault replay DIR ID" } " shows where and how the run was steered." }
                    (tables::findings("steered", results, |part| &part.steered))
                }
                h2 { "Outcomes over the boot" }
                p { "Time runs from reset, in instructions. Each column shows the share of each outcome, and a mark above it shows a bypass or a steered run." }
                @for (number, boot) in plan.boots.iter().enumerate() { (map::of_boot(number, boot, results)) }
                h2 { "Fault spaces" }
                (tables::spaces(results))
                h2 { "Outcomes in detail" }
                (tables::details(results))
                h2 { "By function" }
                (tables::functions(results))
            }
        }
    };
    page.into_string()
}
