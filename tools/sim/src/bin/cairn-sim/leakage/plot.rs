//! The t-test's result over time, as an SVG plot.

use cairn_base::Result;
use cairn_sign_bench::leakage::Outcome;
use plotters::prelude::*;

use crate::svg::{self, Area, COLOURS, Drawn, GREY, TEXT, TITLE};

/// A larger |t| is drawn at this, so that the threshold stays in sight.
const CEILING: f64 = 100.0;
/// A leak in the first cycles must not hide behind the axis.
const MARGIN_CYCLES: i32 = 8;

fn chart(area: &Area, outcome: &Outcome, title: &str) -> Drawn {
    let cycles = || outcome.t.chunks(outcome.probes.len());
    let largest =
        |probes: &[f64]| probes.iter().fold(0.0, |most, t| t.abs().max(most)).min(CEILING);
    let top = 1.5 * largest(&outcome.t).max(outcome.threshold);
    let mut chart = ChartBuilder::on(area)
        .caption(title, TITLE)
        .margin(14)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d(-MARGIN_CYCLES..cycles().len() as i32, 0.0..top)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(1).label_style(TEXT).y_desc("|t|, up to 100");
    mesh.x_desc("Cycle: the PRF, then fifteen steps of its chain").draw()?;

    let lines: [(_, _, Vec<f64>); 3] = [
        (
            "The largest of any 64 flip-flops",
            COLOURS[0],
            cycles().map(|it| largest(&it[1..])).collect(),
        ),
        ("The whole engine", COLOURS[1], cycles().map(|it| largest(&it[..1])).collect()),
        ("Threshold", COLOURS[4], vec![outcome.threshold; cycles().len()]),
    ];
    for (label, colour, values) in lines {
        let key = move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2));
        let line = LineSeries::new((0..).zip(values), colour);
        chart.draw_series(line)?.label(label).legend(key);
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).label_font(TEXT);
    legend.background_style(WHITE).border_style(GREY).draw()
}

pub fn draw(outcome: &Outcome, title: &str) -> Result<Vec<u8>> {
    svg::draw("leakage.svg", 420, |area| chart(area, outcome, title))
}
