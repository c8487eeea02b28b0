//! The summaries of sweeps: groups with rows for every call, named `CALL/KEYS/ENTRIES` or `CALL/ENTRIES`.

use super::number::{significant, times};
use super::protocol::{OURS, geometric_mean};
use super::report::{GroupReport, Report, Row};
use super::table::Table;

/// A row is listed by itself if it takes more than this many times its peer's time.
const SLOW: f64 = 2.0;

/// A row that takes more than this many times its peer's time, plus these nanoseconds, needs a cause in the manual.
const LIMIT: (f64, f64) = (3.0, 100.0);

pub(super) const SLOW_TITLE: &str = "Calls that take over twice std's time";

/// How many rows of the sweeps have a peer, and how many of those are slow.
pub(super) fn counts(report: &Report) -> (usize, usize) {
    (compared(report).count(), compared(report).filter(|&(.., speedup)| is_slow(speedup)).count())
}

/// The slow rows of all sweeps, with the slowest first. `None` if no row of a sweep has a peer.
pub(super) fn slow_rows(report: &Report) -> Option<String> {
    let (all @ 1.., slow) = counts(report) else { return None };
    let mut rows = Vec::from_iter(compared(report).filter(|&(.., speedup)| is_slow(speedup)));
    rows.sort_by(|a, b| a.2.total_cmp(&b.2));
    let (factor, slack) = LIMIT;
    let limit = format!("Over {factor}x plus {slack} ns");
    let mut table = Table::new(&["Row"], &["ours", "std", "Speed-up", "Noise"], &[&limit]);
    for (group, row, speedup) in rows {
        let ours = our_ns(row)?;
        let peer = ours * speedup;
        let over = if ours > peer * factor + slack { "yes" } else { "" };
        let cells = [significant(ours), significant(peer), times(speedup), super::figures::noise(row), over.to_owned()];
        table.push([&[group.path(row)], &cells[..]].concat());
    }
    let table = if slow == 0 { String::new() } else { format!("\n{}", table.render()) };
    Some(format!("Of the {all} rows of the sweep that have a twin in std, {slow} take over twice its time.\n{table}"))
}

/// A line for each call: its speed-ups if it has a twin, and otherwise how its time grows.
pub(super) fn by_call(group: &GroupReport) -> String {
    let numbers = ["Rows", "Mean speed-up", "Lowest", "Highest", "Small", "Large", "Growth"];
    let mut table = Table::new(&["Call"], &numbers, &["Lowest at", "Entries"]);
    let rows = Vec::from_iter(group.rows.iter().filter(|row| row.skipped.is_none()));
    for rows in rows.chunk_by(|a, b| call_and_case(a).0 == call_and_case(b).0) {
        let mut speedups = Vec::from_iter(rows.iter().filter_map(|row| Some((row.speedup?, call_and_case(row).1))));
        speedups.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut cells = vec![String::new(); 10];
        cells[0] = call_and_case(rows[0]).0.to_owned();
        let (small, large) = (rows[0], rows[rows.len() - 1]);
        if let (Some(lowest), Some(highest)) = (speedups.first(), speedups.last()) {
            let mean = geometric_mean(&Vec::from_iter(speedups.iter().map(|&(speedup, _)| speedup)));
            cells[1] = speedups.len().to_string();
            cells[2..5].clone_from_slice(&[mean, lowest.0, highest.0].map(times));
            cells[8] = lowest.1.to_owned();
        } else if let Some((before, after)) = our_ns(small).zip(our_ns(large)) {
            cells[5..8].clone_from_slice(&[significant(before), significant(after), times(after / before)]);
            cells[9] = format!("{}, {}", call_and_case(small).1, call_and_case(large).1);
        }
        table.push(cells);
    }
    table.render()
}

fn compared(report: &Report) -> impl Iterator<Item = (&GroupReport, &Row, f64)> {
    let sweeps = report.groups.iter().filter(|group| group.sweep);
    sweeps.flat_map(|group| group.rows.iter().filter_map(move |row| Some((group, row, row.speedup?))))
}

fn is_slow(speedup: f64) -> bool {
    speedup < 1.0 / SLOW
}

fn our_ns(row: &Row) -> Option<f64> {
    row.contender(OURS)?.ns
}

fn call_and_case(row: &Row) -> (&str, &str) {
    row.name.split_once('/').unwrap_or((&row.name, ""))
}
