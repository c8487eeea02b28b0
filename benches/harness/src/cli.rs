//! A suite's own command line, for tuning. Targets and reports are the business of `cargo xtask bench`.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;

use crate::protocol::{Effort, Job, Measured, OURS, Outcome, Task, geometric_mean, is_ours, median_ratio};
use crate::suite::Suite;

/// Times rows of this suite, and prints every contender beside ours.
#[derive(Parser)]
struct Args {
    /// Run the rows whose names contain any of these [default: all]
    filters: Vec<String>,
    /// Print the rows' names and stop
    #[arg(long)]
    list: bool,
    /// Time as long as a full run does, and not as `--quick` does
    #[arg(long)]
    full: bool,
    /// Time as briefly as the rows of a sweep are timed
    #[arg(long, conflicts_with = "full")]
    brief: bool,
    /// Run only this contender, in a loop, for a profiler
    #[arg(long, value_name = "CONTENDER", conflicts_with_all = ["full", "brief"])]
    spin: Option<String>,
    /// How long to spin on each row
    #[arg(long, default_value_t = 3, requires = "spin")]
    seconds: u64,
}

/// The `main` of a suite. `register` adds its rows.
pub fn main(register: impl FnOnce(&mut Suite)) -> ExitCode {
    let mut suite = Suite::default();
    register(&mut suite);
    if let Err(error) = run(suite) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(suite: Suite) -> Result<()> {
    let Some(job) = Job::assigned()? else { return tune(&suite, Args::parse()) };
    let row = job.row.clone();
    println!("\n{}", serde_json::to_string(&suite.run(job).context(row)?)?);
    Ok(())
}

fn tune(suite: &Suite, args: Args) -> Result<()> {
    // Not as each row is added, since every row's process would pay for that.
    let mut names = BTreeSet::new();
    if let Some(name) = suite.names().find(|&name| !names.insert(name)) {
        bail!("two rows are named {name}");
    }
    let chosen = |row: &&str| args.filters.is_empty() || args.filters.iter().any(|filter| row.contains(filter));
    let rows = Vec::from_iter(suite.names().filter(chosen));
    ensure!(!rows.is_empty() || args.filters.is_empty(), "no row matches; --list prints them all");
    if args.list {
        rows.iter().for_each(|row| println!("{row}"));
        return Ok(());
    }

    let task = match args.spin {
        Some(contender) => Task::Spin { contender, duration: Duration::from_secs(args.seconds) },
        None if args.brief => Task::Time(Effort::Brief),
        None => Task::Time(if args.full { Effort::Full } else { Effort::Quick }),
    };
    let mut ratios = BTreeMap::<String, Vec<f64>>::new();
    for &row in &rows {
        match (Job { row: row.to_owned(), task: task.clone() }).run_in(Command::new(env::current_exe()?))? {
            Outcome::Skipped(reason) => println!("{row}: skipped, {reason}"),
            Outcome::Measured(measured) => {
                for (name, ratio) in print_row(row, &measured) {
                    ratios.entry(name.to_owned()).or_default().push(ratio);
                }
            }
        }
    }
    if rows.len() > 1 && !ratios.is_empty() {
        println!("geometric means of time / ours");
        for (name, ratios) in ratios {
            println!("  {name:<28} {:>6.2}x over {} rows", geometric_mean(&ratios), ratios.len());
        }
    }
    Ok(())
}

/// Prints a line for each contender, and returns their times over ours, with the fastest peer's once more.
fn print_row<'a>(row: &str, measured: &'a Measured) -> Vec<(&'a str, f64)> {
    let ours = measured.our_rounds().unwrap_or_default();
    match median_ratio(&measured.control, ours) {
        Some(control) => println!("{row}  ({} rounds, control {control:.2}x)", ours.len()),
        None => println!("{row}"),
    }
    let mut ratios = Vec::new();
    for figures in &measured.contenders {
        let ns = measured.ns(figures).map_or(String::new(), |ns| format!("{ns:.3} ns"));
        let ratio = measured.time_over_ours(figures).filter(|_| figures.name != OURS);
        ratios.extend(ratio.map(|ratio| (figures.name.as_str(), ratio)));
        let ratio = ratio.map_or(String::new(), |ratio| format!("{ratio:.2}x ours"));
        let (held, peak) = (figures.bytes.held, figures.bytes.peak);
        println!("  {:<28} {ns:>16} {ratio:>13} {held:>12} B held {peak:>12} B peak", figures.name);
    }
    let fastest = ratios.iter().filter(|(name, _)| !is_ours(name)).map(|&(_, ratio)| ratio).reduce(f64::min);
    ratios.extend(fastest.map(|ratio| ("(the fastest of each row)", ratio)));
    ratios
}
