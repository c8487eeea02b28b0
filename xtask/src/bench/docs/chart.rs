//! A crate's chart in the README: a bar for each case, from the line where ours and the peer are equal, and a
//! thin line from its lowest row to its highest.
//!
//! It names no processor, since not every bar is measured on the same one. The crate's page of figures does.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::headlines::Claim;
use super::standing::{Standing, best_peer, comparison, rounded};
use crate::bench::report::Report;

// The chart brings its own background, so its contrast is the same on a light page and on a dark one.
const PAPER: RGBColor = RGBColor(0xf6, 0xf8, 0xfa);
const INK: RGBColor = RGBColor(0x1f, 0x23, 0x28);
const FAINT_INK: RGBColor = RGBColor(0x59, 0x63, 0x6e);
const GRID: RGBColor = RGBColor(0xe1, 0xe6, 0xeb);
const AHEAD: RGBColor = RGBColor(0x2f, 0x81, 0xd6);
const LEVEL: RGBColor = RGBColor(0x8c, 0x95, 0x9f);
const BEHIND: RGBColor = RGBColor(0xe8, 0x82, 0x1e);

const LEGEND: &str =
    "The scale is logarithmic. A bar is a mean. Its line runs from the worst case to the best, or off the scale.";

// In pixels.
const WIDTH: i32 = 830;
const MARGIN: i32 = 14;
const TITLE: i32 = 36;
const HEADER: i32 = 66;
const LINE_HEIGHT: i32 = 26;
const FOOTER: i32 = 60;
const BARS_START: i32 = 310;
const BARS_END: i32 = 540;

/// The axis ends at this power of two either way. A longer bar or line is cut, and the label still has the mean.
const MOST_DOUBLINGS: f64 = 4.0;

fn doublings(ratio: f64) -> f64 {
    ratio.log2().clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS)
}

fn text(style: FontStyle, colour: RGBColor, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", 16, style).into_font().color(&colour).pos(Pos::new(anchor, VPos::Center))
}

/// The chart as SVG.
pub(super) fn draw(report: &Report, claims: &[Claim]) -> Result<String> {
    let lengths = || claims.iter().flat_map(|claim| [claim.lowest, claim.highest].map(doublings));
    let (low, high) = (lengths().fold(-1.0, f64::min).floor(), lengths().fold(1.0, f64::max).ceil());
    let x = |doublings: f64| BARS_START + ((doublings - low) / (high - low) * f64::from(BARS_END - BARS_START)) as i32;
    let bottom = HEADER + LINE_HEIGHT * claims.len() as i32;
    let plain = |colour, anchor| text(FontStyle::Normal, colour, anchor);
    let bold = |colour, anchor| text(FontStyle::Bold, colour, anchor);

    let title = format!("The speed and memory of {}, beside its peers", report.krate);
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH as u32, (bottom + FOOTER) as u32)).into_drawing_area();
        page.fill(&PAPER)?;
        page.draw_text(&title, &bold(INK, HPos::Left), (MARGIN, TITLE / 2 + 2))?;
        page.draw_text(LEGEND, &plain(FAINT_INK, HPos::Left), (MARGIN, bottom + FOOTER - 16))?;
        page.draw_text("← behind", &bold(BEHIND, HPos::Right), (x(0.0) - 8, (TITLE + HEADER) / 2 - 4))?;
        page.draw_text("ahead →", &bold(AHEAD, HPos::Left), (x(0.0) + 8, (TITLE + HEADER) / 2 - 4))?;

        for step in low as i32..=high as i32 {
            let (column, colour) = (x(f64::from(step)), if step == 0 { INK } else { GRID });
            page.draw(&PathElement::new([(column, HEADER - 4), (column, bottom + 4)], colour))?;
            // On a long axis, every label would crowd its neighbours.
            if high - low <= 5.0 || step % 2 == 0 {
                let label = format!("{}x", 2_f64.powi(step));
                page.draw_text(&label, &plain(FAINT_INK, HPos::Center), (column, bottom + 16))?;
            }
        }

        for (Claim { case, peer, mean, lowest, highest }, line) in claims.iter().zip(0..) {
            let y = HEADER + LINE_HEIGHT * line + LINE_HEIGHT / 2;
            let colour = match Standing::of(*mean) {
                Standing::Ahead => AHEAD,
                Standing::Level => LEVEL,
                Standing::Behind => BEHIND,
            };
            let (start, end) = (x(doublings(*mean).min(0.0)), x(doublings(*mean).max(0.0)));
            page.draw(&Rectangle::new([(start, y - 8), (end.max(start + 2), y + 8)], colour.filled()))?;
            page.draw(&PathElement::new([lowest, highest].map(|ratio| (x(doublings(*ratio)), y)), INK))?;
            // A line that is cut has no mark at that end.
            for end in [lowest, highest].map(|ratio| ratio.log2()).into_iter().filter(|end| end.abs() <= MOST_DOUBLINGS)
            {
                page.draw(&PathElement::new([(x(end), y - 4), (x(end), y + 4)], INK))?;
            }
            page.draw_text(&case.text, &plain(INK, HPos::Left), (MARGIN, y))?;
            page.draw_text(&rounded(*mean), &bold(INK, HPos::Right), (BARS_END + 50, y))?;
            let words = format!("{} {}", comparison(case.measure), peer.unwrap_or(best_peer(case.measure)));
            page.draw_text(&words, &plain(INK, HPos::Left), (BARS_END + 55, y))?;
        }
        page.present()?;
    }
    // For screen readers. plotters has no call for it.
    Ok(svg.replacen(">\n", &format!(">\n<title>{title}</title>\n"), 1))
}
