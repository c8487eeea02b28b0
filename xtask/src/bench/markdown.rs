//! Reports as Markdown.

use super::number::{grouped, significant};
use super::protocol::OURS;
use super::report::{Conditions, Contender, GroupReport, Report, Row};
use super::table::Table;
use super::target::{Check, Verdict};

/// A suite's conditions, its count of verdicts, and a section for each group.
pub(super) fn report(report: &Report) -> String {
    let Conditions { command, processor, compiler } = &report.conditions;
    let count = |verdict| report.checks().filter(|check| check.verdict == verdict).count();
    let mut page = format!(
        "`{command}` on {processor}, {compiler}.\n\n\
         Targets: {} met, {} missed, {} inconclusive. Rows: {} run, {} skipped.\n\
         Times are nanoseconds an operation. Speed-up is the fastest peer's time over ours.\n",
        count(Verdict::Met),
        count(Verdict::Missed),
        count(Verdict::Inconclusive),
        report.rows().filter(|row| row.skipped.is_none()).count(),
        report.rows().filter(|row| row.skipped.is_some()).count(),
    );
    for group in &report.groups {
        page += &format!("\n### {} (`{}`)\n\n", group.title, group.name);
        if !group.about.is_empty() {
            page += &format!("{}\n\n", group.about.trim());
        }
        let timed = group.rows.iter().any(|row| row.rounds > 0);
        page += &if timed { results(group, "Row", nanoseconds) } else { results(group, "Bytes", bytes_held) }.render();
        if timed && group.weighed {
            page += &format!("\n{}", weights(group).render());
        }
    }
    page
}

fn nanoseconds(contender: &Contender) -> Option<String> {
    contender.ns.map(significant)
}

fn bytes_held(contender: &Contender) -> Option<String> {
    Some(grouped(contender.bytes.held))
}

/// The row's name, then a cell for each of `names`.
fn figures(row: &Row, names: &[&str], unit: fn(&Contender) -> Option<String>) -> Vec<String> {
    let cells = names.iter().map(|name| row.contender(name).and_then(unit).unwrap_or_default());
    [row.name.clone()].into_iter().chain(cells).collect()
}

fn results(group: &GroupReport, heading: &str, unit: fn(&Contender) -> Option<String>) -> Table {
    let names = group.contenders();
    let mut table =
        Table::new(&[heading], &[&names[..], &["Speed-up", "Noise", "Our bytes"]].concat(), &["Target", "Result"]);
    let blank = |first: &str| [vec![first.to_owned()], vec![String::new(); names.len() + 3]].concat();
    for row in &group.rows {
        let mut cells = figures(row, &names, unit);
        cells.extend([
            row.speedup.map_or(String::new(), |speedup| format!("{}x", significant(speedup))),
            row.control_spread.map_or(String::new(), |spread| format!("{:.0}%", (spread - 1.0) * 100.0)),
            row.contender(OURS).filter(|_| row.rounds > 0).and_then(bytes_held).unwrap_or_default(),
        ]);
        let mut checks = row.checks.iter().map(check);
        let unjudged = row.skipped.as_ref().map_or("reported".to_owned(), |reason| format!("skipped: {reason}"));
        table.push([cells, checks.next().unwrap_or_else(|| vec![String::new(), unjudged])].concat());
        checks.for_each(|check| table.push([blank(""), check].concat()));
    }
    group.means.iter().for_each(|mean| table.push([blank("geometric mean"), check(mean)].concat()));
    table
}

fn weights(group: &GroupReport) -> Table {
    let names = group.contenders();
    let mut table = Table::new(&["Bytes held"], &names, &[]);
    let run = group.rows.iter().filter(|row| row.skipped.is_none());
    run.for_each(|row| table.push(figures(row, &names, bytes_held)));
    table
}

fn check(check: &Check) -> Vec<String> {
    let verdict = match check.verdict {
        Verdict::Met => "met",
        Verdict::Missed => "MISSED",
        Verdict::Inconclusive => "inconclusive",
    };
    vec![check.target.clone(), format!("{verdict}: {}", check.measured)]
}
