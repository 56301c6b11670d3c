//! The report's tables.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::number::number;
use crate::campaign::results::share;
use crate::campaign::tally::Counts;
use crate::{Kind, Model, Results};

/// The first `text_columns` are aligned left. Each of `kinds` has a column after the `headings`.
fn table(id: &str, headings: &[&str], text_columns: usize, kinds: &[Kind], rows: Markup) -> Markup {
    html! {
        div .scroll {
            table id=(id) {
                thead { tr {
                    @for (index, heading) in headings.iter().enumerate() { th .n[index >= text_columns] { (heading) } }
                    @for kind in kinds { th .n { (kind) } }
                } }
                tbody { (rows) }
            }
        }
    }
}

fn kinds(results: &Results) -> Vec<Kind> {
    results.outcomes.keys().copied().collect()
}

fn cells(results: &Results, counts: &Counts) -> Markup {
    html! {
        @for kind in kinds(results) {
            td .n .failed[kind.is_failure() && counts.of(kind) != 0] { (number(counts.of(kind))) }
        }
    }
}

pub(super) fn models(results: &Results) -> Markup {
    let mut sums: BTreeMap<Model, (u128, u64, Counts)> = BTreeMap::new();
    for part in &results.parts {
        let (space, pruned, counts) = sums.entry(part.model).or_default();
        (*space, *pruned) = (*space + u128::from(part.space), *pruned + part.pruned);
        counts.add(&part.outcomes);
    }
    let failures = [Kind::Steered, Kind::Bypass];
    let rows = html! {
        @for (model, (space, pruned, counts)) in sums {
            tr {
                td .word { code { (model) } }
                td {
                    (model.rules().summary) "."
                    @if pruned != 0 { " " (number(pruned)) " of the pairs needed no run: the first fault had changed nothing that the second one's run reads." }
                }
                td .n { (number(space)) } td .n { (number(counts.total())) } td .n { (share(counts.total(), space)) }
                @for kind in failures { td .n .failed[counts.of(kind) != 0] { (number(counts.of(kind))) } }
            }
        }
    };
    table("models", &["model", "fault", "space", "tried", "share"], 2, &failures, rows)
}

pub(super) fn spaces(results: &Results) -> Markup {
    let rows = html! {
        @for part in &results.parts {
            tr {
                td { (part.scenario) } td { (part.model) } td { (part.region.title()) }
                td .n { (number(part.space)) } td .n { (number(part.tried)) } td .n { (share(part.tried, part.space.into())) }
                (cells(results, &part.outcomes))
            }
        }
    };
    table(
        "spaces",
        &["scenario", "model", "region", "space", "tried", "share"],
        3,
        &kinds(results),
        rows,
    )
}

pub(super) fn details(results: &Results) -> Markup {
    let mut sums = BTreeMap::new();
    for detail in results.parts.iter().flat_map(|part| &part.details) {
        let key = (detail.outcome.kind, &detail.outcome.detail);
        sums.entry(key).or_insert((0, &detail.example)).0 += detail.count;
    }
    let rows = html! {
        @for ((kind, detail), (count, example)) in sums {
            tr { td { (kind) } td { (detail) } td { code { (example) } } td .n { (number(count)) } }
        }
    };
    table("details", &["outcome", "countermeasure or cause", "first id", "faults"], 3, &[], rows)
}

pub(super) fn functions(results: &Results) -> Markup {
    let mut sums: BTreeMap<&str, Counts> = BTreeMap::new();
    for (name, counts) in results.parts.iter().flat_map(|part| &part.tally.functions) {
        sums.entry(name).or_default().add(counts);
    }
    let mut sums: Vec<_> = sums.into_iter().collect();
    sums.sort_by_key(|(_, counts)| {
        std::cmp::Reverse((counts.of(Kind::Bypass), counts.of(Kind::Steered), counts.total()))
    });
    let rows = html! {
        @for (name, counts) in &sums {
            tr {
                td { code { (name) } }
                td { div .bar { @for kind in kinds(results) { span .(kind) style={ "flex-grow:" (counts.of(kind)) } {} } } }
                td .n { (number(counts.total())) }
                (cells(results, counts))
            }
        }
    };
    table("functions", &["function", "outcomes", "faults"], 2, &kinds(results), rows)
}
