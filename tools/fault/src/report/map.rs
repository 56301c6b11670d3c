//! The outcomes of one scenario, over the time of its boot.

use std::collections::BTreeMap;

use cairn_sim::Phase;
use maud::{Markup, html};

use super::number::number;
use crate::campaign::plan::Boot;
use crate::campaign::tally::{COLUMNS, Counts};
use crate::{Kind, Model, Results};

const MARK_HEIGHT: f64 = 6.0;
const BAR_HEIGHT: f64 = 30.0;

fn column(x: usize, counts: &Counts) -> Markup {
    let kinds = Kind::ALL.into_iter().rev().filter(|&kind| counts.of(kind) != 0);
    let text: Vec<String> =
        kinds.clone().map(|kind| format!("{} {kind}", number(counts.of(kind)))).collect();
    let mark = kinds.clone().find(|kind| kind.is_failure());
    let bars = kinds.scan(MARK_HEIGHT, |y, kind| {
        let height = BAR_HEIGHT * counts.of(kind) as f64 / counts.total() as f64;
        Some((kind, std::mem::replace(y, *y + height), height))
    });
    html! {
        g {
            title { (text.join(", ")) }
            @if let Some(kind) = mark { rect .(kind) x=(x) width="1" height=(MARK_HEIGHT - 1.0) {} }
            @for (kind, y, height) in bars {
                rect .(kind) x=(x) y=(format!("{y:.2}")) width="1" height=(format!("{height:.2}")) {}
            }
        }
    }
}

pub(super) fn of_boot(ordinal: usize, boot: &Boot, results: &Results) -> Markup {
    let mut rows: BTreeMap<Model, BTreeMap<usize, Counts>> = BTreeMap::new();
    for part in results.parts.iter().filter(|part| part.scenario == boot.scenario.name()) {
        let row = rows.entry(part.model).or_default();
        part.tally.columns.iter().for_each(|(&x, counts)| row.entry(x).or_default().add(counts));
    }
    html! {
        section .map {
            h3 {
                span .name { (boot.scenario.name()) }
                small { "scenario " (ordinal) "; " (number(boot.steps as u64)) " instructions; with no fault: " (boot.fault_free) }
            }
            @for (model, columns) in &rows {
                span { (model) }
                svg viewBox=(format!("0 0 {COLUMNS} {}", MARK_HEIGHT + BAR_HEIGHT)) preserveAspectRatio="none" role="img" aria-label={ "Outcomes of " (model) " faults" } {
                    @for (&x, counts) in columns { (column(x, counts)) }
                }
            }
            span { "phase" }
            div .phases {
                @for (code, steps) in &boot.phases {
                    @let name = Phase::name_of((*code).into());
                    span style={ "flex-grow:" (steps.len()) } title=(name) { (name) }
                }
            }
        }
    }
}
