//! One chart for a suite: a bar for each peer in each group, and a dot for each row, so that no loss is averaged away.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::number::significant;
use super::protocol::{OURS, geometric_mean, is_ours};
use super::report::{Contender, GroupReport, Report};

// The chart brings its own background, so its contrast is the same on a light page and on a dark one.
const PAPER: RGBColor = RGBColor(0xf6, 0xf8, 0xfa);
const INK: RGBColor = RGBColor(0x1f, 0x23, 0x28);
const FAINT_INK: RGBColor = RGBColor(0x59, 0x63, 0x6e);
const GRID: RGBColor = RGBColor(0xd1, 0xd9, 0xe0);
const AHEAD: RGBColor = RGBColor(0x6c, 0xb0, 0xf0);
const BEHIND: RGBColor = RGBColor(0xf0, 0xa0, 0x50);

const WIDTH: u32 = 820;
const LINE_HEIGHT: u32 = 19;
const HEADER: u32 = 88;
const FOOTER: u32 = 56;
const LEFT: u32 = 220;
const RIGHT: u32 = 92;
/// The axis stops at this power of two either way. A row beyond it is drawn at the edge.
const MOST_DOUBLINGS: f64 = 6.0;

enum Line {
    Heading(String),
    /// The peer's figure over ours, on each row.
    Peer {
        name: String,
        ratios: Vec<f64>,
    },
}

/// A line for each peer that `ratio(peer, ours)` has a figure for.
fn peers(group: &GroupReport, ratio: fn(&Contender, &Contender) -> Option<f64>) -> Vec<Line> {
    let lines = group.contenders().into_iter().filter(|name| !is_ours(name)).filter_map(|name| {
        let ratios = group.rows.iter().filter_map(|row| ratio(row.contender(name)?, row.contender(OURS)?));
        let ratios = Vec::from_iter(ratios.filter(|ratio| ratio.is_normal()));
        (!ratios.is_empty()).then(|| Line::Peer { name: name.to_owned(), ratios })
    });
    lines.collect()
}

fn lines(report: &Report) -> Vec<Line> {
    let mut lines = Vec::new();
    for group in &report.groups {
        let mut times = peers(group, |peer, _| peer.time_over_ours);
        // A lead over each peer's mean can hide that some peer or other keeps up on every row.
        let mut fastest = group.rows.iter().filter_map(|row| row.fastest_peer.as_ref());
        if fastest.next().is_some_and(|first| fastest.any(|other| other != first)) {
            let ratios = group.rows.iter().filter_map(|row| row.speedup).collect();
            times.push(Line::Peer { name: "the fastest on each row".to_owned(), ratios });
        }
        let bytes = peers(group, |peer, ours| Some(peer.bytes.held as f64 / ours.bytes.held as f64));
        for (what, section, wanted) in [("time", times, true), ("bytes", bytes, group.weighed)] {
            if wanted && !section.is_empty() {
                lines.push(Line::Heading(format!("{} ({what})", group.title)));
                lines.extend(section);
            }
        }
    }
    lines
}

fn position(ratio: f64) -> f64 {
    ratio.log2().clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS)
}

fn text(size: u32, style: FontStyle, colour: RGBColor, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", size, style).into_font().color(&colour).pos(Pos::new(anchor, VPos::Center))
}

/// The chart as SVG.
pub(super) fn draw(report: &Report) -> Result<String> {
    let lines = lines(report);
    let positions = lines.iter().flat_map(|line| match line {
        Line::Heading(_) => &[][..],
        Line::Peer { ratios, .. } => ratios,
    });
    let (low, high) = positions.map(|&ratio| position(ratio)).fold((-1f64, 1f64), |(lo, hi), x| (lo.min(x), hi.max(x)));
    let (low, high) = (low.floor(), high.ceil());
    let height = HEADER + LINE_HEIGHT * lines.len() as u32 + FOOTER;

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        page.fill(&PAPER)?;
        let caption = text(15, FontStyle::Normal, FAINT_INK, HPos::Left);
        let title = format!("{}: each peer's time or bytes, over ours", report.krate);
        page.draw_text(&title, &text(21, FontStyle::Bold, INK, HPos::Left), (16, 24))?;
        let key = "Right of 1x, ours is ahead. A bar is the geometric mean of a group, and a dot is one row.";
        page.draw_text(key, &caption, (16, 50))?;
        let conditions = format!("{}, {}", report.conditions.processor, report.conditions.compiler);
        page.draw_text(&conditions, &caption, (16, height as i32 - 16))?;

        let bottom = lines.len() as f64;
        let chart =
            ChartBuilder::on(&page.margin(HEADER, FOOTER, LEFT, RIGHT)).build_cartesian_2d(low..high, bottom..0.0)?;
        let plot = chart.plotting_area();
        for doubling in low as i32..=high as i32 {
            let x = f64::from(doubling);
            let label = if doubling < 0 { format!("1/{}", 1 << -doubling) } else { format!("{}x", 1 << doubling) };
            let label = if x.abs() < MOST_DOUBLINGS {
                label
            } else {
                format!("{}{label}", if x < 0.0 { "≤" } else { "≥" })
            };
            for y in [-0.4, bottom + 0.7] {
                let (column, _) = chart.backend_coord(&(x, 0.0));
                let row = HEADER as i32 + (y * f64::from(LINE_HEIGHT)) as i32;
                page.draw_text(&label, &text(15, FontStyle::Normal, INK, HPos::Center), (column, row))?;
            }
        }

        for (index, line) in lines.iter().enumerate() {
            let y = index as f64 + 0.5;
            let (_, row) = chart.backend_coord(&(0.0, y));
            let (name, ratios) = match line {
                Line::Peer { name, ratios } => (name, ratios),
                Line::Heading(title) => {
                    page.draw_text(title, &text(16, FontStyle::Bold, INK, HPos::Left), (16, row + 1))?;
                    continue;
                }
            };
            for x in (low as i32..=high as i32).map(f64::from) {
                plot.draw(&PathElement::new([(x, y - 0.5), (x, y + 0.5)], if x == 0.0 { INK } else { GRID }))?;
            }
            let mean = geometric_mean(ratios);
            let colour = if mean >= 1.0 { AHEAD } else { BEHIND };
            plot.draw(&Rectangle::new([(0.0, y - 0.35), (position(mean), y + 0.35)], colour.filled()))?;
            for &ratio in ratios {
                plot.draw(&Circle::new((position(ratio), y), 2, INK.mix(0.7).filled()))?;
            }
            let label = text(16, FontStyle::Normal, INK, HPos::Right);
            page.draw_text(name, &label, (LEFT as i32 - 12, row))?;
            page.draw_text(&format!("{}x", significant(mean)), &label, (WIDTH as i32 - 16, row))?;
        }
        page.present()?;
    }
    Ok(svg)
}
