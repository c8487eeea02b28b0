//! `cargo xtask bench`: runs the suites in `benches/`, and judges their figures against the targets.
//!
//! Modules call one way. `docs`, `markdown` and `gate` write pages, the first two from a `report`. A report is made
//! from a `plan` and its `target`s, and from the figures that a `suite` gave and `saved` keeps.

mod docs;
mod figures;
mod gate;
mod markdown;
mod number;
mod output;
mod plan;
#[allow(dead_code, unreachable_pub, reason = "the harness uses the rest, and exports some")]
#[path = "../../benches/harness/src/protocol.rs"]
mod protocol;
mod report;
mod saved;
mod suite;
mod sweep;
mod table;
mod target;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::docs::Docs;
use self::output::{Progress, save};
use self::plan::Plan;
use self::protocol::{Effort, Task, data_folder};
use self::report::{Conditions, Report};
use self::saved::Saved;
use self::suite::Builder;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Run only this crate's suite
    #[arg(value_name = "CRATE")]
    krate: Option<String>,
    /// Run only the rows whose CRATE/GROUP/ROW contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Time every row, but for fewer and shorter rounds
    #[arg(long)]
    quick: bool,
    /// Build every contender for this processor, which admits the peers that need AVX2
    #[arg(long)]
    native: bool,
    /// Fail if the working tree takes more instructions or bytes than this commit (needs valgrind)
    #[arg(long, value_name = "REV", conflicts_with_all = ["native", "saved", "update_docs"])]
    against: Option<String>,
    /// Only check every row's checksums, on a build that is quicker to make. No figures are reported
    #[arg(long, conflicts_with_all = ["quick", "native", "against", "saved", "update_docs"])]
    check: bool,
    /// Time nothing, and take each row's figures from its last run with the same --quick and --native
    #[arg(long)]
    saved: bool,
    /// Write the figures into docs/benchmarks, docs/charts and the README, keeping those of other crates and flags
    #[arg(long, conflicts_with = "filter")]
    update_docs: bool,
}

impl Args {
    /// The flags that change a row's figures.
    fn flags(&self) -> String {
        [(self.quick, " --quick"), (self.native, " --native")].map(|(on, flag)| if on { flag } else { "" }).concat()
    }

    /// The command that repeats the timings of one crate.
    fn command(&self, krate: &str) -> String {
        let filter = self.filter.as_ref().map_or(String::new(), |text| format!(" --filter {text:?}"));
        format!("cargo xtask bench {krate}{}{filter}", self.flags())
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let root = crate::workspace::root()?;
    let mut plans = plan::choose(&root.join("benches"), args.krate.as_deref(), args.filter.as_deref())?;
    if let Some(folder) = data_folder() {
        ensure!(folder.is_dir(), "COLLECTIONS_DATA is {folder:?}, which is not a folder");
    }
    match &args.against {
        Some(revision) => {
            // Counting every row of the sweeps would take an hour.
            if args.filter.is_none() {
                plans.iter_mut().for_each(Plan::leave_out_sweeps);
            }
            gate::run(&root, revision, plans)
        }
        None if args.check => check(&root, &args, &mut plans),
        None => compare_with_peers(&root, &args, plans),
    }
}

fn check(root: &Path, args: &Args, plans: &mut [Plan]) -> Result<()> {
    let builder = build(root, args, plans)?;
    let mut progress = Progress::new(plan::count_chosen(plans)?);
    for plan in &*plans {
        // Making the report finds a target that names no contender of its row.
        let report = Report::new(plan, String::new(), Conditions::here(builder.compiler()?), |row| {
            progress.start(plan, row);
            builder.run(plan, row, Task::Check)
        })?;
        let skipped = report.rows().filter(|row| row.skipped.is_some()).count();
        println!("{}: {} rows checked, {skipped} skipped", plan.krate, report.rows().count() - skipped);
    }
    Ok(())
}

fn compare_with_peers(root: &Path, args: &Args, mut plans: Vec<Plan>) -> Result<()> {
    let docs = args.update_docs.then(|| Docs::open(root, &plans, args.native)).transpose()?;
    if let Some(docs) = &docs {
        docs.keep_published_rows(&mut plans);
    }
    if plans.is_empty() {
        return Ok(());
    }
    let builder = (!args.saved).then(|| build(root, args, &mut plans)).transpose()?;
    if args.saved {
        for plan in &mut plans {
            plan.learn_sweeps(&Saved::load(root, &plan.krate, &args.flags())?.rows());
        }
    }

    let mut progress = Progress::new(plan::count_chosen(&plans)?);
    let (mut reports, mut page) = (Vec::new(), String::new());
    for plan in &plans {
        let report = match &builder {
            Some(builder) => time(root, args, plan, builder, &mut progress)?,
            None => {
                let saved = Saved::load(root, &plan.krate, &args.flags())?;
                Report::new(plan, args.command(&plan.krate), saved.conditions(), |row| Ok(saved.outcome(row)))?
            }
        };
        let section = format!("## {}\n\n{}\n", plan.krate, markdown::report(&report));
        print!("\n{section}");
        page += &section;
        if let Some(docs) = &docs {
            docs.update(&report).context("the figures are kept: once this is mended, add --saved to the command")?;
        }
        reports.push(report);
    }
    save(root, if args.native { "native" } else { "report" }, &reports, &page)
}

fn build(root: &Path, args: &Args, plans: &mut [Plan]) -> Result<Builder> {
    if data_folder().is_none() {
        eprintln!("note: COLLECTIONS_DATA is not set, so the rows on real data will be skipped");
    }
    let benches = root.join("benches");
    let builder =
        if args.check { Builder::for_checking(&benches) } else { Builder::for_timing(&benches, args.native) }?;
    builder.build(plans)?;
    for plan in plans {
        plan.learn_sweeps(&builder.rows(plan)?);
    }
    Ok(builder)
}

fn time(root: &Path, args: &Args, plan: &Plan, builder: &Builder, progress: &mut Progress) -> Result<Report> {
    let effort = if args.quick { Effort::Quick } else { Effort::Full };
    let saved = Saved::resume(root, &plan.krate, &args.flags(), Conditions::here(builder.compiler()?))?;
    Report::new(plan, args.command(&plan.krate), saved.conditions(), |row| {
        progress.start(plan, row);
        let outcome = builder.run(plan, row, Task::Time(if plan.is_sweep(row) { Effort::Brief } else { effort }))?;
        saved.record(row, &outcome)?;
        Ok(outcome)
    })
}
