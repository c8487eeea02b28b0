//! The command's own report: every figure, with its targets and their verdicts.

use super::figures::{self, Columns, KEY};
use super::report::{GroupReport, Measure, Report, Row};
use super::sweep;
use super::target::{Check, Verdict};

/// A suite's conditions, its count of verdicts, and a section for each group.
pub(super) fn report(report: &Report) -> String {
    let count = |verdict| report.checks().filter(|check| check.verdict == verdict).count();
    let mut page = format!(
        "{}\n\nTargets: {} met, {} missed, {} inconclusive. Rows: {} run, {} skipped.\n{KEY}\n",
        figures::origin(report),
        count(Verdict::Met),
        count(Verdict::Missed),
        count(Verdict::Inconclusive),
        report.rows().filter(|row| row.skipped.is_none()).count(),
        report.rows().filter(|row| row.skipped.is_some()).count(),
    );
    if let Some(rows) = sweep::slow_rows(report) {
        page += &format!("\n### {}\n\n{rows}", sweep::SLOW_TITLE);
    }
    for group in &report.groups {
        page += &format!("\n### {} (`{}`)\n\n{}", group.title, group.name, figures::introduction(group));
        if group.sweep {
            page += &format!("{}\n{}", sweep::by_call(group), figures::table(group, Measure::Time, false));
            continue;
        }
        page += &judged(group, if group.is_timed() { Measure::Time } else { Measure::Bytes });
        if group.is_timed() && group.weighed {
            page += &format!("\n{}", figures::table(group, Measure::Bytes, false));
        }
    }
    page
}

/// The group's figures, with a line for each target.
fn judged(group: &GroupReport, measure: Measure) -> String {
    let columns = Columns::new(group, measure, group.weighed);
    let mut table = columns.table(&["Target", "Result"]);
    let blank = |name: &str| columns.cells(&Row { name: name.to_owned(), ..Row::default() });
    for row in &group.rows {
        let mut checks = row.checks.iter().map(check);
        let unjudged = row.skipped.as_ref().map_or("reported".to_owned(), |reason| format!("skipped: {reason}"));
        table.push([columns.cells(row), checks.next().unwrap_or_else(|| vec![String::new(), unjudged])].concat());
        checks.for_each(|check| table.push([blank(""), check].concat()));
    }
    group.means.iter().for_each(|mean| table.push([blank("geometric mean"), check(mean)].concat()));
    table.render()
}

fn check(check: &Check) -> Vec<String> {
    let verdict = match check.verdict {
        Verdict::Met => "met",
        Verdict::Missed => "MISSED",
        Verdict::Inconclusive => "inconclusive",
    };
    vec![check.target.clone(), format!("{verdict}: {}", check.measured)]
}
