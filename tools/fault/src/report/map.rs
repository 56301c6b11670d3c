//! The outcomes of each scenario, over the time of its boot.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use cairn_base::Result;
use cairn_sim::Phase;
use maud::{Markup, html};
use rayon::prelude::*;

use super::number::number;
use crate::campaign::plan::Plan;
use crate::campaign::tally::Counts;
use crate::system::System;
use crate::{Kind, Model, Results};

const MARK_HEIGHT: i64 = 6;
const BAR_HEIGHT: i64 = 30;
/// `style.css` has a rule for each.
const ZOOMS: [u32; 4] = [1, 4, 16, 64];

/// The counts of each column.
type Row = Vec<Counts>;

fn in_words(counts: &Counts) -> String {
    let kinds = Kind::ALL.into_iter().rev().filter(|&kind| counts.of(kind) != 0);
    let each: Vec<_> = kinds.map(|kind| format!("{} {kind}", number(counts.of(kind)))).collect();
    if each.is_empty() { "no fault tried".into() } else { each.join(", ") }
}

/// The area of this kind and all the milder ones. Milder ones are then drawn over it.
fn outline(row: &Row, kind: Kind) -> String {
    let height = |counts: &Counts| {
        let up_to: u64 =
            Kind::ALL.into_iter().filter(|&it| it <= kind).map(|it| counts.of(it)).sum();
        (BAR_HEIGHT as f64 * up_to as f64 / counts.total().max(1) as f64).round() as i64
    };
    let heights: Vec<i64> = row.iter().map(height).collect();
    let (mut path, mut last) = (format!("M0 {}", MARK_HEIGHT + BAR_HEIGHT), 0);
    for level in heights.chunk_by(|a, b| a == b) {
        let rise = std::mem::replace(&mut last, level[0]) - level[0];
        write!(path, "v{rise}h{}", level.len()).expect("a string takes anything");
    }
    format!("{path}v{last}z")
}

fn chart(model: Model, row: &Row) -> Markup {
    let occurs = |kind: &Kind| row.iter().any(|counts| counts.of(*kind) != 0);
    let worst = |counts: &Counts| {
        [Kind::Bypass, Kind::Steered].into_iter().find(|&kind| counts.of(kind) != 0)
    };
    html! {
        svg viewBox=(format!("0 0 {} {}", row.len(), MARK_HEIGHT + BAR_HEIGHT)) preserveAspectRatio="none" role="img" aria-label={ "Outcomes of " (model) " faults" } {
            @for kind in Kind::ALL.into_iter().rev().filter(occurs) { path .(kind) d=(outline(row, kind)) {} }
            // A bypass comes last, so that its wider mark lies on top.
            @for kind in [Kind::Steered, Kind::Bypass] {
                @for (x, counts) in row.iter().enumerate().filter(|(_, it)| worst(it) == Some(kind)) {
                    rect .(kind) x=(x) y="1" width="1" height=(MARK_HEIGHT - 3) { title { (in_words(counts)) } }
                }
            }
        }
    }
}

/// Each label has a box of its own, and shows only once the zoom has made that wide enough.
fn band<'a>(name: &str, labels: impl Iterator<Item = (usize, &'a str, String)>) -> Markup {
    html! {
        span .row { (name) }
        div .band {
            @for (width, label, more) in labels {
                span style={ "flex-grow:" (width) } title={ (label) (more) } { b { (label) } }
            }
        }
    }
}

fn of_boot(system: &System, plan: &Plan, ordinal: usize, results: &Results) -> Result<Markup> {
    let (boot, subject) = (&plan.boots[ordinal], plan.on_iss(system, ordinal)?);
    let (steps, most) = (subject.steps(), plan.format.columns());
    // A short boot has fewer instructions than a tally has columns.
    let width = most.min(steps.len()).max(1);
    let start_of = |column: usize| (column * steps.len()).div_ceil(width);

    let mut rows: BTreeMap<Model, Row> = BTreeMap::new();
    for part in results.parts.iter().filter(|part| part.scenario == boot.scenario.name()) {
        let row = rows.entry(part.model).or_insert_with(|| vec![Counts::default(); width]);
        for (&column, counts) in part.tally.columns.range(..most) {
            row[(column * width).div_ceil(most).min(width - 1)].add(counts);
        }
    }

    // A column belongs to the function at its middle.
    let middle = |column| steps.get((start_of(column) + start_of(column + 1)) / 2);
    let function = |column| middle(column).map_or("", |step| system.function_at(step.pc));
    let functions: Vec<(usize, &str)> = (0..width).map(|it| (it, function(it))).collect();
    let functions = functions.chunk_by(|a, b| a.1 == b.1).map(|stretch| {
        let columns: Range<usize> = stretch[0].0..stretch[0].0 + stretch.len();
        let mut counts = Counts::default();
        rows.values().flat_map(|row| &row[columns.clone()]).for_each(|it| counts.add(it));
        let times = format!("{} to {}", start_of(columns.start), start_of(columns.end).max(1) - 1);
        (stretch.len(), stretch[0].1, format!(", {times}: {}", in_words(&counts)))
    });
    let phases = boot.phases.iter().map(|(code, steps)| {
        (steps.len(), Phase::name_of((*code).into()), format!(", from {}", steps.start))
    });
    Ok(html! {
        section .map {
            h3 {
                span .name { (boot.scenario.name()) }
                small { "scenario " (ordinal) "; " (number(boot.steps as u64)) " instructions; with no fault: " (boot.fault_free) }
            }
            div .scroll tabindex="0" { div .rows {
                @for (&model, row) in &rows { span .row { (model) } (chart(model, row)) }
                (band("function", functions))
                @if plan.target.is_none() { (band("phase", phases)) }
            } }
        }
    })
}

pub(super) fn of_boots(system: &System, plan: &Plan, results: &Results) -> Result<Markup> {
    let maps = (0..plan.boots.len()).into_par_iter().map(|it| of_boot(system, plan, it, results));
    let maps: Vec<Markup> = maps.collect::<Result<_>>()?;
    Ok(html! {
        div #maps {
            fieldset #zoom {
                "Zoom"
                @for zoom in ZOOMS {
                    label { input type="radio" name="zoom" id={ "zoom-" (zoom) } checked[zoom == 1]; (zoom) "×" }
                }
            }
            @for map in maps { (map) }
        }
    })
}
