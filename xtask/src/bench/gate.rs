//! `--against REV`: compares our instructions and bytes with those of a commit. Both are exact, so noise plays no part.

mod callgrind;
mod stage;

use std::path::Path;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use self::callgrind::{Cost, Counted};
use self::stage::{Binaries, Stage};
use super::number::grouped;
use super::output::{Progress, save};
use super::plan::{self, Plan};
use super::table::Table;
use crate::git::Git;

/// The growth that fails, in per cent. docs/benchmarks.md gives the reason.
const THRESHOLD: u64 = 3;

/// The trailer by which a commit accepts the regressions of the rows that it names.
const TRAILER: &str = "Bench-Accept";

#[derive(Serialize)]
struct Comparison {
    row: String,
    contender: String,
    before: Option<Cost>,
    after: Option<Cost>,
    status: Status,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Passed,
    Regressed,
    Accepted,
    New,
    Skipped(String),
}

pub(super) fn run(root: &Path, revision: &str, mut plans: Vec<Plan>) -> Result<()> {
    let git = Git::open(root)?;
    let commit = resolve(&git, revision)?;
    for plan in &mut plans {
        let ungated = plan.groups.iter().filter(|group| !group.gate);
        let ungated = Vec::from_iter(ungated.flat_map(|group| group.rows.iter().map(|row| group.path(row))));
        plan.narrow(|path| !ungated.iter().any(|row| row == path));
    }
    plans.retain(Plan::has_work);
    ensure!(!plans.is_empty(), "--against compares none of these rows: their groups have `gate = false`");
    callgrind::ensure_installed()?;
    let trailers = format!("--format=%(trailers:key={TRAILER},valueonly)");
    let accepted = git.run(&["log", &trailers, &format!("{commit}..HEAD")])?;
    let accepted = Vec::from_iter(accepted.lines().map(str::trim).filter(|text| !text.is_empty()));

    let binaries = Stage::new(root, &git)?.build(&commit, &plans)?;
    for (plan, binaries) in plans.iter_mut().zip(&binaries) {
        plan.learn_sweeps(&binaries.rows_after);
    }
    let mut progress = Progress::new(plan::count_chosen(&plans)?);
    let mut comparisons = Vec::new();
    for (plan, binaries) in plans.iter().zip(&binaries) {
        for (group, row) in plan.chosen() {
            let path = group.path(row);
            progress.start(plan, &path);
            let id = plan.id(&path);
            comparisons.extend(compare(binaries, &path, &id, accepted.iter().any(|text| id.contains(text)))?);
        }
    }

    let page = page(&commit, &comparisons);
    print!("\n{page}");
    save(root, "against", &comparisons, &page)?;
    if let Some(first) = comparisons.iter().find(|comparison| comparison.status == Status::Regressed) {
        bail!(
            "instructions or bytes grew by more than {THRESHOLD}%; to accept that for a row, end a commit message \
             with a trailer such as `{TRAILER}: {}`",
            first.row
        );
    }
    Ok(())
}

fn resolve(git: &Git, revision: &str) -> Result<String> {
    git.run(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]).or_else(|_| {
        let names = git.run(&["for-each-ref", "--sort=-creatordate", "--count=12", "--format=%(refname:short)"])?;
        bail!("unknown revision {revision:?}; choose a commit, HEAD, or one of {}", names.replace('\n', ", "))
    })
}

/// Counts one row on both sides at once, and compares each of our contenders.
fn compare(binaries: &Binaries, path: &str, id: &str, accepted: bool) -> Result<Vec<Comparison>> {
    let (before, after) = thread::scope(|scope| {
        let before = scope.spawn(|| binaries.before(path).map(|binary| callgrind::count(binary, path)));
        let after = callgrind::count(&binaries.after, path);
        (before.join().expect("counting does not panic"), after)
    });
    let comparison =
        |contender, before, after, status| Comparison { row: id.to_owned(), contender, before, after, status };
    let after = match after.context("the working tree cannot be counted")? {
        Counted::Costs(costs) => costs,
        Counted::Skipped(reason) => return Ok(vec![comparison(String::new(), None, None, Status::Skipped(reason))]),
    };
    let before = match before {
        Some(Ok(Counted::Costs(costs))) => costs,
        // The change under test may be the very one that mends the row.
        Some(Err(error)) => {
            eprintln!("note: {id} is new, because on the older code {error:#}");
            Vec::new()
        }
        Some(Ok(Counted::Skipped(_))) | None => Vec::new(),
    };
    let comparisons = after.into_iter().map(|(name, after)| {
        let before = before.iter().find(|(other, _)| *other == name).map(|&(_, cost)| cost);
        comparison(name, before, Some(after), status(before, after, accepted))
    });
    Ok(comparisons.collect())
}

fn status(before: Option<Cost>, after: Cost, accepted: bool) -> Status {
    let Some(before) = before else { return Status::New };
    let grew = before.figures().into_iter().zip(after.figures()).any(|(old, new)| new * 100 > old * (100 + THRESHOLD));
    match (grew, accepted) {
        (false, _) => Status::Passed,
        (true, false) => Status::Regressed,
        (true, true) => Status::Accepted,
    }
}

fn page(commit: &str, comparisons: &[Comparison]) -> String {
    let numbers = ["Instructions", "Change", "Bytes allocated", "Change", "Peak bytes", "Change"];
    let mut table = Table::new(&["Row", "Contender"], &numbers, &["Result"]);
    for Comparison { row, contender, before, after, status } in comparisons {
        let mut cells = vec![row.clone(), contender.clone()];
        for figure in 0..3 {
            let [old, new] = [before, after].map(|cost| cost.map(|cost| cost.figures()[figure]));
            cells.extend([new.map(grouped), old.zip(new).map(change)].map(Option::unwrap_or_default));
        }
        cells.push(match status {
            Status::Passed => "passed".to_owned(),
            Status::Regressed => "REGRESSED".to_owned(),
            Status::Accepted => "accepted".to_owned(),
            Status::New => "new".to_owned(),
            Status::Skipped(reason) => format!("skipped: {reason}"),
        });
        table.push(cells);
    }
    let count = |status| comparisons.iter().filter(|comparison| comparison.status == status).count();
    let [passed, regressed, accepted, new] =
        [Status::Passed, Status::Regressed, Status::Accepted, Status::New].map(count);
    format!(
        "## The working tree against {commit:.12}\n\n{}\n\
         {passed} passed, {regressed} regressed, {accepted} accepted, {new} new. Growth of up to {THRESHOLD}% passes.\n",
        table.render()
    )
}

fn change((old, new): (u64, u64)) -> String {
    match old {
        _ if old == new => "same".to_owned(),
        0 => "from 0".to_owned(),
        _ => format!("{:+.2}%", (new as f64 / old as f64 - 1.0) * 100.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_figure_that_grows_past_the_threshold_is_a_regression() {
        let before = Cost { instructions: 1000, allocated: 100, peak: 0 };
        for (after, expected) in [
            (before, Status::Passed),
            (Cost { instructions: 1030, allocated: 1, ..before }, Status::Passed),
            (Cost { instructions: 1031, allocated: 1, ..before }, Status::Regressed),
            (Cost { instructions: 1, allocated: 104, ..before }, Status::Regressed),
            (Cost { peak: 1, ..before }, Status::Regressed),
        ] {
            assert_eq!(status(Some(before), after, false), expected, "{after:?}");
        }
    }
}
