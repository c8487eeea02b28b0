//! The results in words.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use super::scenario::Problem;
use super::solve::{Reach, Results};

/// No more rows of one kind than this are listed one by one.
const LISTED: usize = 5;

pub(crate) fn scenario(out: &mut impl Write, path: &Path, results: &Results) -> io::Result<()> {
    let Results { matched, skipped, wrong, longest } = results;
    let (path, solved) = (path.display(), matched + wrong.len());
    let counts = format!("{} wrong, {} skipped", wrong.len(), skipped.len());
    writeln!(out, "{path}: {matched} of {solved} lengths match the published ones, {counts}")?;
    if let Some(route) = longest {
        writeln!(out, "longest route: {:.2}, {}, on line {}", route.length, ends(&route.problem), route.problem.line)?;
    }

    let row = |problem: &Problem| format!("{path}:{}: {}", problem.line, ends(problem));
    list(out, "skipped", skipped.iter().map(|problem| format!("{} starts or ends on a wall", row(problem))))?;
    let found = |length: &Option<f64>| length.map_or("has no route".to_owned(), |length| format!("is {length:.3}"));
    let wrong = wrong.iter().map(|(p, length)| format!("{} {}, but {} is published", row(p), found(length), p.length));
    list(out, "wrong", wrong)
}

pub(crate) fn graph(out: &mut impl Write, path: &Path, reach: &Reach) -> io::Result<()> {
    writeln!(out, "{}: Dijkstra from node {}", path.display(), reach.start_id)?;
    writeln!(out, "nodes reached: {}", reach.nodes)?;
    writeln!(out, "farthest: {} (node {})", reach.farthest_distance, reach.farthest_id)?;
    writeln!(out, "sum of distances: {}", reach.sum_of_distances)
}

fn ends(Problem { start, goal, .. }: &Problem) -> String {
    format!("from ({}, {}) to ({}, {})", start.x, start.y, goal.x, goal.y)
}

fn list(out: &mut impl Write, kind: &str, mut rows: impl ExactSizeIterator<Item = impl Display>) -> io::Result<()> {
    for row in rows.by_ref().take(LISTED) {
        writeln!(out, "{kind}: {row}")?;
    }
    match rows.len() {
        0 => Ok(()),
        more => writeln!(out, "{kind}: {more} more"),
    }
}
