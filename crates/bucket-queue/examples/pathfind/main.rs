//! Shortest paths on real maps and road networks, with a `BucketQueue` as the frontier.
//!
//! ```sh
//! cargo run --release --example pathfind -- arena.map --svg arena.svg
//! cargo run --release --example pathfind -- USA-road-d.NY.gr.gz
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

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::graph::Graph;
use crate::grid::Grid;
use crate::input::has_extension;
use crate::progress::spinning;

/// Solves a Moving AI scenario with A*, and compares each length with the published one. Given a DIMACS graph, it
/// runs Dijkstra's algorithm from the lowest id. A file whose name ends in .gz is unpacked.
#[derive(Debug, Parser)]
#[command(name = "pathfind", after_help = "Exits with 1 if a length is wrong, and with 2 if it could not do the job.")]
struct Args {
    /// A Moving AI map, or a DIMACS graph whose name ends in .gr or .gr.gz
    map: PathBuf,
    /// The map's scenario file [default: MAP.scen, or else MAP.scen.gz]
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
    if has_extension(&unpacked(&args.map), "gr") {
        ensure!(args.scen.is_none(), "{} is a graph, and only a map has a scenario file", args.map.display());
        ensure!(args.svg.is_none(), "{} is a graph, which has no coordinates for --svg to draw", args.map.display());
        run_graph(&args.map, out)
    } else {
        run_map(args, out)
    }
}

/// The name that a file has once it is unpacked.
fn unpacked(path: &Path) -> PathBuf {
    if has_extension(path, "gz") { path.with_extension("") } else { path.to_owned() }
}

/// The scenario beside `map`: MAP.scen, or else MAP.scen.gz.
fn default_scenario(map: &Path) -> PathBuf {
    let [plain, packed] = [".scen", ".scen.gz"].map(|ending| {
        let mut name = unpacked(map).into_os_string();
        name.push(ending);
        PathBuf::from(name)
    });
    if !plain.exists() && packed.exists() { packed } else { plain }
}

fn run_graph(path: &Path, out: &mut impl Write) -> Result<Verdict> {
    let graph = spinning("reading the graph", || input::read(path, Graph::parse))?;
    let reach = spinning("searching", || solve::graph(&graph));
    report::graph(out, path, &reach)?;
    Ok(Verdict::Right)
}

fn run_map(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let scen = args.scen.clone().unwrap_or_else(|| default_scenario(&args.map));
    let grid = spinning("reading the map", || input::read(&args.map, Grid::parse))?;
    let problems = input::read(&scen, |text| scenario::parse(text, &grid))?;
    ensure!(
        !problems.iter().all(|problem| problem.touches_wall(&grid)),
        "every problem in {} starts or ends on a wall of {}, so it may be the scenario of another map",
        scen.display(),
        args.map.display(),
    );
    if let Some(svg) = &args.svg {
        check_output(svg, [&args.map, &scen])?;
    }

    let results = solve::scenario(&grid, progress::problems(problems.len()).wrap_iter(problems.into_iter()));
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
