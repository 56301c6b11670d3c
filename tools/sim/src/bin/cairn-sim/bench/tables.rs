//! The results as tables, which read well on a terminal and are Markdown too.

use indicatif::HumanCount;

use super::measure::{BootTime, Results};

pub fn count(value: u64) -> String {
    HumanCount(value).to_string()
}

pub fn short_name(set: &str) -> &str {
    set.trim_start_matches("SLH-DSA-")
}

pub fn series_name(boot: &BootTime) -> String {
    format!("{}, wait {}", boot.domain, boot.flash_wait)
}

/// One for each domain and number of wait states, by size.
pub fn boot_series(results: &Results) -> impl Iterator<Item = &[BootTime]> {
    results.boot.chunk_by(|a, b| (a.domain, a.flash_wait) == (b.domain, b.flash_wait))
}

fn share(part: u64, whole: u64) -> String {
    format!("{:.0}%", 100.0 * part as f64 / whole as f64)
}

fn table(
    title: &str,
    heading: &[impl ToString],
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let mut rows: Vec<_> =
        [heading.iter().map(ToString::to_string).collect()].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..heading.len()).map(width).collect();
    let rule = |(column, &width)| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" };
    rows.insert(1, widths.iter().enumerate().map(rule).collect());

    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| match column {
                0 => format!("| {cell:<width$} "),
                _ => format!("| {cell:>width$} "),
            });
        cells.collect::<String>() + "|\n"
    };
    format!("{title}\n\n{}\n", rows.iter().map(line).collect::<String>())
}

fn sets(results: &Results) -> Option<String> {
    let title = format!(
        "Cycles to verify a 32-byte message, over {} signatures. SLotH's are as published.",
        results.sets.first()?.signatures
    );
    let heading = ["Set", "Mean", "Least", "Most", "Core busy", "Stack", "Signature", "SLotH"];
    let rows = results.sets.iter().map(|cost| {
        vec![
            short_name(cost.set).into(),
            count(cost.mean_cycles),
            count(cost.min_cycles),
            count(cost.max_cycles),
            share(cost.mean_hash_busy, cost.mean_cycles),
            count(cost.stack_bytes.into()),
            count(cost.signature_bytes as u64),
            cost.sloth_published_cycles.map(count).unwrap_or_default(),
        ]
    });
    Some(table(&title, &heading, rows))
}

fn boots(results: &Results) -> Option<String> {
    let sizes =
        boot_series(results).next()?.iter().map(|boot| format!("{} KiB", boot.firmware_kib));
    let heading: Vec<String> = ["Firmware".into()].into_iter().chain(sizes).collect();
    let rows = boot_series(results).map(|series| {
        let cycles = series.iter().map(|boot| count(boot.cycles));
        [series_name(&series[0])].into_iter().chain(cycles).collect()
    });
    Some(table("Cycles from reset to entry, with ECDSA and SHA2-128s.", &heading, rows))
}

fn ways(results: &Results) -> Option<String> {
    let queue = results.movement.last()?.cycles as f64;
    let rows = results.movement.iter().map(|way| {
        let ratio = format!("{:.2}", way.cycles as f64 / queue);
        vec![way.way.into(), count(way.cycles), share(way.hash_busy, way.cycles), ratio]
    });
    let heading = ["Way", "Cycles", "Core busy", "Over the queue's"];
    Some(table(
        "One SHA2-128s verification. Only the last way has countermeasures.",
        &heading,
        rows,
    ))
}

pub fn text(results: &Results) -> String {
    [sets, boots, ways].iter().filter_map(|part| part(results)).collect()
}
