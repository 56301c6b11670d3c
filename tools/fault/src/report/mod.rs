//! `report.html`: one file, with no script. Maud escapes every name in it.

mod findings;
mod map;
mod method;
mod number;
mod tables;

use cairn_base::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::campaign::definition::Definition;
use crate::system::System;
use crate::{Kind, Results, Shard};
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

fn headline(results: &Results) -> Markup {
    html! {
        header {
            p #verdict .failed[results.failed()] {
                (results.verdict())
                @if results.shard != Shard::WHOLE { " (shard " (results.shard) " alone)" }
            }
            p #share { "Tried: " (results.share_tried()) "." }
        }
        ul .legend {
            @for (&kind, &count) in &results.outcomes {
                li .(kind) { b { (number(count)) } " " (kind) small { (meaning(kind)) } }
            }
        }
    }
}

pub(crate) fn page(system: &System, definition: &Definition, results: &Results) -> Result<String> {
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
                (headline(results))
                (findings::section(results, Kind::Bypass, "Bypasses"))
                h2 { "Models" }
                (tables::models(results))
                h2 { "Assumptions" }
                (method::assumptions(&definition.plan))
                h2 { "Command and inputs" }
                (method::inputs(definition))
                (findings::section(results, Kind::Steered, "Steered runs"))
                h2 { "Outcomes over the boot" }
                p { "Time runs from reset, in instructions. Each column shows the share of each outcome, and a mark above it shows a bypass or a steered run. A pair counts where its first fault struck. Point at a function for its counts." }
                (map::of_boots(system, &definition.plan, results)?)
                h2 { "Fault spaces" }
                (tables::spaces(results))
                h2 { "Outcomes in detail" }
                (tables::details(results))
                h2 { "By function" }
                (tables::functions(results))
            }
        }
    };
    Ok(page.into_string())
}
