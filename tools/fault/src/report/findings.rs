//! The findings, each with its instructions and registers.

use maud::{Markup, html};

use super::number::number;
use crate::listing::REGISTER_NAMES;
use crate::{Finding, Kind, Place, Results};

/// With more than this, each starts folded.
const MOST_OPEN: usize = 8;

fn place(place: &Place) -> Markup {
    let (context, struck) = &place.context;
    html! {
        div .place {
            pre .assembly {
                @for (index, (pc, assembly)) in context.iter().enumerate() {
                    @let line = format!("{pc:08x}  {assembly}\n");
                    @if index == *struck { mark { (line) } } @else { (line) }
                }
            }
            @if let Some(values) = &place.registers {
                pre .registers {
                    @for (number, (name, value)) in REGISTER_NAMES.iter().zip(values).enumerate() {
                        (format!("{name:>4} {value:08x}{}", if number % 4 == 3 { "\n" } else { "  " }))
                    }
                }
            }
        }
    }
}

fn finding(finding: &Finding, is_open: bool) -> Markup {
    let models: Vec<String> = finding.models.iter().map(ToString::to_string).collect();
    let scenarios: Vec<&str> = finding.scenarios.iter().map(String::as_str).collect();
    html! {
        details .finding open[is_open] {
            summary { code { (finding.title()) } small { (number(finding.faults)) " × " (models.join(", ")) } }
            p { "In " (scenarios.join(", ")) ". The instructions around " code { (finding.example) } " as they would have run, and the registers just before it:" }
            @for it in &finding.places { (place(it)) }
            ul {
                @for (name, (count, example)) in &finding.instructions {
                    li { (name) ": " (number(*count)) ", such as " code { (example) } }
                }
            }
        }
    }
}

pub(super) fn section(results: &Results, kind: Kind, title: &str) -> Markup {
    let findings: Vec<&Finding> = results.findings.iter().filter(|it| it.kind == kind).collect();
    html! {
        @if !findings.is_empty() {
            h2 { (title) }
            p { "By the source line that the fault struck. " code { "cairn-fault replay DIR ID" } " shows the rest of a run." }
            div id={ (kind) "-findings" } {
                @for it in &findings { (finding(it, findings.len() <= MOST_OPEN)) }
            }
        }
    }
}
