//! Shortest paths on real maps and road networks, with a `BucketQueue` as the frontier.
//!
//! ```sh
//! cargo run --release --example pathfind -- arena.map --svg arena.svg
//! cargo run --release --example pathfind -- USA-road-d.NY.gr
//! ```
//!
//! The queue is set up in `solve.rs` and used in `search.rs`. The rest reads files and shows results.

mod graph;
mod grid;
mod input;
mod progress;
mod report;
mod scenario;
mod search;
mod solve;
mod svg;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::graph::Graph;
use crate::grid::Grid;
use crate::progress::while_showing;

/// Solves a Moving AI scenario with A*, and compares each length with the published one. Given a DIMACS graph, it
/// runs Dijkstra's algorithm from the lowest id.
#[derive(Debug, Parser)]
#[command(name = "pathfind", after_help = "Exits with 1 if a length is wrong, and with 2 if it could not do the job.")]
struct Args {
    /// A Moving AI map, or a DIMACS graph whose name ends in .gr
    map: PathBuf,
    /// The map's scenario file [default: MAP.scen]
    scen: Option<PathBuf>,
    /// Draws the map with its longest route
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Right,
    Wrong,
}

fn main() -> ExitCode {
    match run(&Args::parse(), &mut stdout()) {
        Ok(Verdict::Right) => ExitCode::SUCCESS,
        Ok(Verdict::Wrong) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    if args.map.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gr")) {
        ensure!(args.scen.is_none(), "{} is a graph, and only a map has a scenario file", args.map.display());
        ensure!(args.svg.is_none(), "{} is a graph, which has no coordinates for --svg to draw", args.map.display());
        run_graph(&args.map, out)
    } else {
        run_map(args, out)
    }
}

fn run_graph(path: &Path, out: &mut impl Write) -> Result<Verdict> {
    let graph = while_showing(|| "reading the graph".to_owned(), || input::read(path, Graph::parse))?;
    let reach = while_showing(|| format!("searching {} arcs", graph.arc_count()), || solve::graph(&graph));
    report::graph(out, path, &reach)?;
    Ok(Verdict::Right)
}

fn run_map(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let scen = args.scen.clone().unwrap_or_else(|| {
        let mut name = args.map.clone().into_os_string();
        name.push(".scen");
        name.into()
    });
    let grid = while_showing(|| "reading the map".to_owned(), || input::read(&args.map, Grid::parse))?;
    let problems = input::read(&scen, |text| scenario::parse(text, &grid))?;
    if let Some(svg) = &args.svg {
        check_output(svg, [&args.map, &scen])?;
    }

    let started = AtomicUsize::new(0);
    let counted = problems.iter().copied().inspect(|_| _ = started.fetch_add(1, Relaxed));
    let status = || format!("solving problem {} of {}", started.load(Relaxed), problems.len());
    let results = while_showing(status, || solve::scenario(&grid, counted));
    report::scenario(out, &scen, &results)?;

    if let Some(svg) = &args.svg {
        let route = results.longest.as_ref().map_or(&[][..], |route| &route.cells);
        fs::write(svg, svg::Picture { grid: &grid, route }.to_string()).with_context(|| cannot_write(svg))?;
        writeln!(out, "picture: {}", svg.display())?;
    }
    Ok(if results.wrong.is_empty() { Verdict::Right } else { Verdict::Wrong })
}

/// Finds out before a long run that `output` cannot be written, or would replace an input.
fn check_output(output: &Path, inputs: [&Path; 2]) -> Result<()> {
    let is_input = |real: PathBuf| inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real));
    ensure!(!output.canonicalize().is_ok_and(is_input), "--svg would overwrite the input {}", output.display());
    fs::File::options().append(true).create(true).open(output).with_context(|| cannot_write(output))?;
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
