//! The results as SVG plots.

use cairn_base::Result;
use plotters::prelude::*;

use super::measure::Results;
use super::tables::{boot_series, count, series_name, short_name};
use crate::svg::{self, Area, COLOURS, Drawn, GREY, TEXT, TITLE};

struct Bar<'a> {
    name: &'a str,
    cycles: u64,
    hash_busy: u64,
    published: Option<u64>,
}

fn thousands(cycles: &u64) -> String {
    count(cycles / 1000)
}

/// A bar is cut off at `limit`, and its label says how long it is.
fn bars(area: &Area, title: &str, bars: &[Bar], limit: u64) -> Drawn {
    let rows = bars.len() as f64;
    let mut chart = ChartBuilder::on(area)
        .caption(title, TITLE)
        .margin(14)
        .margin_right(30)
        .x_label_area_size(44)
        .y_label_area_size(170)
        .build_cartesian_2d(0..limit, -0.5..rows - 0.5)?;
    let name = |row: &f64| {
        let bar = bars
            .get((rows - 1.0 - row).round() as usize)
            .filter(|_| (row - row.round()).abs() < 0.01);
        bar.map(|bar| bar.name.to_owned()).unwrap_or_default()
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().max_light_lines(1).label_style(TEXT).y_labels(bars.len() + 1);
    mesh.y_label_formatter(&name)
        .x_label_formatter(&thousands)
        .x_desc("Thousands of cycles")
        .draw()?;

    type Length = fn(&Bar) -> Option<u64>;
    let layers: [(&str, RGBColor, f64, Length); 3] = [
        ("SLotH, as published", GREY, 0.42, |bar| bar.published),
        ("Hash core idle", COLOURS[1], 0.28, |bar| Some(bar.cycles)),
        ("Hash core busy", COLOURS[0], 0.28, |bar| Some(bar.hash_busy)),
    ];
    let placed = || bars.iter().enumerate().map(|(index, bar)| (rows - 1.0 - index as f64, bar));
    for (label, colour, half, length) in layers {
        let boxes: Vec<_> = placed()
            .filter_map(|(y, bar)| Some([(0, y - half), (length(bar)?.min(limit), y + half)]))
            .map(|corners| Rectangle::new(corners, colour.filled()))
            .collect();
        if !boxes.is_empty() {
            let key = move |(x, y)| Rectangle::new([(x, y - 5), (x + 14, y + 5)], colour.filled());
            chart.draw_series(boxes)?.label(label).legend(key);
        }
    }
    chart.draw_series(placed().map(|(y, bar)| {
        let (text, offset) = match bar.cycles > limit {
            true => (format!("{}, off the scale", count(bar.cycles)), -170),
            false => (count(bar.cycles), 5),
        };
        EmptyElement::at((bar.cycles.min(limit), y)) + Text::new(text, (offset, -5), TEXT)
    }))?;
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(TEXT);
    legend.background_style(WHITE).border_style(GREY).draw()
}

fn sets(area: &Area, results: &Results) -> Drawn {
    let rows: Vec<_> = (results.sets.iter())
        .map(|cost| Bar {
            name: short_name(cost.set),
            cycles: cost.mean_cycles,
            hash_busy: cost.mean_hash_busy,
            published: cost.sloth_published_cycles,
        })
        .collect();
    let longest = rows.iter().map(|bar| bar.published.unwrap_or(0).max(bar.cycles * 3 / 2)).max();
    bars(area, "Mean time to verify a signature", &rows, longest.unwrap_or(1) * 21 / 20)
}

fn ways(area: &Area, results: &Results) -> Drawn {
    let rows: Vec<_> = (results.movement.iter())
        .map(|way| Bar {
            name: way.way,
            cycles: way.cycles,
            hash_busy: way.hash_busy,
            published: None,
        })
        .collect();
    // Software would leave the others too short to compare.
    let longest = rows.iter().skip(1).map(|bar| bar.cycles).max().unwrap_or(1);
    bars(area, "One SHA2-128s verification, four ways", &rows, longest * 3 / 2)
}

fn boots(area: &Area, results: &Results) -> Drawn {
    let largest = results.boot.iter().map(|boot| u64::from(boot.firmware_kib)).max().unwrap_or(1);
    let slowest = results.boot.iter().map(|boot| boot.cycles).max().unwrap_or(1);
    let mut chart = ChartBuilder::on(area)
        .caption("Reset to entry, with ECDSA and SHA2-128s", TITLE)
        .margin(14)
        .margin_right(30)
        .x_label_area_size(44)
        .y_label_area_size(70)
        .build_cartesian_2d(0..largest, 0..slowest * 21 / 20)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(1).label_style(TEXT).y_label_formatter(&thousands);
    mesh.x_desc("KiB of firmware").y_desc("Thousands of cycles").draw()?;

    for (series, colour) in boot_series(results).zip(COLOURS.iter().cycle()) {
        let points = series.iter().map(|boot| (boot.firmware_kib.into(), boot.cycles));
        let line = LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3);
        let key = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2));
        chart.draw_series(line)?.label(series_name(&series[0])).legend(key);
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperLeft).label_font(TEXT);
    legend.background_style(WHITE).border_style(GREY).draw()
}

/// A file for each part that was measured.
pub fn draw(results: &Results) -> Result<Vec<(&'static str, Vec<u8>)>> {
    type Plot = fn(&Area, &Results) -> Drawn;
    let plots: [(_, _, usize, Plot); 3] = [
        ("sets.svg", results.sets.len(), 170 + 26 * results.sets.len(), sets),
        ("boot.svg", results.boot.len(), 440, boots),
        ("movement.svg", results.movement.len(), 280, ways),
    ];
    let mut files = Vec::new();
    for (name, _, height, plot) in plots.into_iter().filter(|&(_, rows, ..)| rows > 0) {
        files.push((name, svg::draw(name, height as u32, |area| plot(area, results))?));
    }
    Ok(files)
}
