//! What the plots have in common.

use cairn_base::{Error, Result};
use plotters::coord::Shift;
use plotters::prelude::*;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

const WIDTH: u32 = 820;
pub const TITLE: (&str, u32) = ("sans-serif", 19);
pub const TEXT: (&str, u32) = ("sans-serif", 15);

/// Okabe and Ito's, which colour-blind readers can tell apart.
pub const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
];
pub const GREY: RGBColor = RGBColor(205, 205, 205);

pub fn draw(name: &str, height: u32, plot: impl FnOnce(&Area) -> Drawn) -> Result<Vec<u8>> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    let drawn = area.fill(&WHITE).and_then(|()| plot(&area)).and_then(|()| area.present());
    drawn.map_err(|error| Error::new(format!("cannot draw {name}: {error}")))?;
    drop(area);
    Ok(svg.into_bytes())
}
