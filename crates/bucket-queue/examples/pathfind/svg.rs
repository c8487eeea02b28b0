//! Draws a map and a route on it.

use std::fmt::{self, Display};

use super::grid::{Cell, Grid, Terrain};

/// The pixels along the picture's longer side.
const SIZE: f64 = 1024.0;

/// Displays as an SVG file, in which a cell is one unit.
#[derive(Debug)]
pub(crate) struct Picture<'a> {
    pub(crate) grid: &'a Grid,
    /// From start to goal. It may be empty.
    pub(crate) route: &'a [Cell],
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.grid.width(), self.grid.height());
        let pixel = f64::from(width.max(height)) / SIZE;
        let [across, down] = [width, height].map(|cells| (f64::from(cells) / pixel).ceil());
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}">"#)?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#f6f4ee"/>"##)?;
        self.area(f, Terrain::Water, "#a9cfe8")?;
        self.area(f, Terrain::Wall, "#7b8494")?;
        self.route(f, pixel)?;
        writeln!(f, "</svg>")
    }
}

impl Picture<'_> {
    /// One path, with a rectangle for each run of `terrain` in a row.
    fn area(&self, f: &mut fmt::Formatter<'_>, terrain: Terrain, colour: &str) -> fmt::Result {
        write!(f, r#"<path fill="{colour}" shape-rendering="crispEdges" d=""#)?;
        for y in 0..self.grid.height() {
            let row = Vec::from_iter((0..self.grid.width()).map(|x| self.grid.terrain(Cell { x, y })));
            let mut x = 0;
            for run in row.chunk_by(Terrain::eq) {
                if run[0] == terrain {
                    write!(f, "M{x} {y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
            writeln!(f)?;
        }
        writeln!(f, r#""/>"#)
    }

    /// A line through the middle of each cell, from a ring at the start to a dot at the goal.
    fn route(&self, f: &mut fmt::Formatter<'_>, pixel: f64) -> fmt::Result {
        const COLOUR: &str = "#d7263d";
        let Some((start, goal)) = self.route.first().zip(self.route.last()) else { return Ok(()) };
        writeln!(f, r#"<g transform="translate(.5 .5)" stroke="{COLOUR}" stroke-width="{}">"#, 4.0 * pixel)?;
        write!(f, r#"<polyline fill="none" stroke-linejoin="round" points=""#)?;
        for Cell { x, y } in self.route {
            write!(f, "{x},{y} ")?;
        }
        writeln!(f, r#""/>"#)?;
        for (name, Cell { x, y }, fill) in [("start", start, "#fff"), ("goal", goal, COLOUR)] {
            write!(f, r#"<circle cx="{x}" cy="{y}" r="{}" fill="{fill}">"#, 9.0 * pixel)?;
            writeln!(f, "<title>{name} ({x}, {y})</title></circle>")?;
        }
        writeln!(f, "</g>")
    }
}
