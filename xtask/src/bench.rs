//! `cargo xtask bench`: runs the suites in `benches/`, and judges their figures against the targets.

mod chart;
mod docs;
mod gate;
mod markdown;
mod number;
mod output;
mod plan;
#[allow(dead_code, unreachable_pub, reason = "the harness uses the rest, and exports some")]
#[path = "../../benches/harness/src/protocol.rs"]
mod protocol;
mod report;
mod suite;
mod table;
mod target;

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use self::docs::Docs;
use self::output::{Progress, save};
use self::plan::Plan;
use self::protocol::{Effort, Job, Task, data_folder};
use self::report::{Conditions, Report};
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
    #[arg(long, value_name = "REV", conflicts_with_all = ["native", "update_docs"])]
    against: Option<String>,
    /// Write the figures into docs/benchmarks.md and docs/charts, keeping those of other crates and flags
    #[arg(long, conflicts_with = "filter")]
    update_docs: bool,
}

impl Args {
    /// The command that repeats the timings of one crate.
    fn command(&self, krate: &str) -> String {
        let flags = [(self.quick, " --quick"), (self.native, " --native")].map(|(on, flag)| if on { flag } else { "" });
        let filter = self.filter.as_ref().map_or(String::new(), |text| format!(" --filter {text:?}"));
        format!("cargo xtask bench {krate}{}{filter}", flags.concat())
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let root = crate::workspace::root()?;
    let plans = plan::choose(&root.join("benches"), args.krate.as_deref(), args.filter.as_deref())?;
    if let Some(folder) = data_folder() {
        ensure!(folder.is_dir(), "COLLECTIONS_DATA is {folder:?}, which is not a folder");
    }
    match &args.against {
        Some(revision) => gate::run(&root, revision, plans),
        None => compare_with_peers(&root, &args, &plans),
    }
}

fn compare_with_peers(root: &Path, args: &Args, plans: &[Plan]) -> Result<()> {
    let docs = args.update_docs.then(|| Docs::open(root, plans, args.native)).transpose()?;
    if data_folder().is_none() {
        eprintln!("note: COLLECTIONS_DATA is not set, so the rows on real data will be skipped");
    }
    let builder = Builder::for_timing(&root.join("benches"), args.native)?;
    builder.build(plans)?;

    let effort = if args.quick { Effort::Quick } else { Effort::Full };
    let mut progress = Progress::new(plans.iter().flat_map(Plan::chosen).count());
    let (mut reports, mut page) = (Vec::new(), String::new());
    for plan in plans {
        let binary = builder.binary(plan);
        let conditions = Conditions::here(args.command(&plan.krate), builder.compiler()?);
        let report = Report::new(plan, conditions, |row| {
            progress.start(plan, row);
            Job { row: row.to_owned(), task: Task::Time(effort) }.run_in(Command::new(&binary))
        })?;
        let section = format!("## {}\n\n{}\n", plan.krate, markdown::report(&report));
        print!("\n{section}");
        page += &section;
        if let Some(docs) = &docs {
            docs.update(&report)?;
        }
        reports.push(report);
    }
    save(root, if args.native { "native" } else { "report" }, &reports, &page)
}
