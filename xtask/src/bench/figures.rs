//! The tables of a group's figures, which the command's report and the manual share.

use super::number::{grouped, significant, times};
use super::protocol::OURS;
use super::report::{Contender, GroupReport, Measure, Report, Row};
use super::table::{Table, escape};

/// How to read the tables.
pub(super) const KEY: &str = "\
    Times are nanoseconds an operation. Speed-up is the fastest peer's time over ours, and compactness is the smallest \
    peer's bytes over ours. Above 1x, ours is ahead.";

/// The sentence that says how a report was made.
pub(super) fn origin(report: &Report) -> String {
    format!("`{}` on {}, {}.", report.command, report.conditions.processor, report.conditions.compiler)
}

/// What to know about a group before reading its tables, as a paragraph or nothing.
pub(super) fn introduction(group: &GroupReport) -> String {
    let mut text = group.about.trim().to_owned();
    let shown = Vec::from_iter(group.contenders().into_iter().filter(|name| group.reference.iter().any(|r| r == name)));
    if !shown.is_empty() {
        text += &format!(" Shown for reference, and left out of the ratios: {}.", escape(&shown.join(", ")));
    }
    if text.is_empty() { text } else { format!("{}\n\n", text.trim()) }
}

/// The columns of a group's times or of its bytes.
pub(super) struct Columns<'a> {
    contenders: Vec<&'a str>,
    measure: Measure,
    /// Whether a table of times has a column for our bytes.
    our_bytes: bool,
    counts: Option<&'a str>,
}

impl<'a> Columns<'a> {
    /// `bytes_follow` says that a table of the group's bytes comes next, which ours need not repeat.
    pub(super) fn new(group: &'a GroupReport, measure: Measure, bytes_follow: bool) -> Self {
        Self { contenders: group.contenders(), measure, our_bytes: !bytes_follow, counts: group.counts.as_deref() }
    }

    /// An empty table, with further columns of words at its end.
    pub(super) fn table(&self, after: &[&str]) -> Table {
        let (first, last) = match self.measure {
            Measure::Time => ("Row", &["Speed-up", "Noise", "Our bytes"][..]),
            Measure::Bytes => {
                self.counts.map_or(("Bytes held", &["Compactness"][..]), |what| (what, &["Peer over ours"]))
            }
        };
        Table::new(&[first], &[&self.contenders, last].concat(), after)
    }

    /// A line's cells, up to the further columns.
    pub(super) fn cells(&self, row: &Row) -> Vec<String> {
        let bytes = |contender: &Contender| grouped(contender.bytes.held);
        let mut cells = vec![Some(row.name.clone())];
        cells.extend(self.contenders.iter().map(|name| match self.measure {
            Measure::Time => row.contender(name)?.ns.map(significant),
            Measure::Bytes => row.contender(name).map(bytes),
        }));
        cells.push(row.best_peer(self.measure, None).and_then(|peer| row.lead(self.measure, peer)).map(times));
        if self.measure == Measure::Time {
            cells.push(Some(noise(row)));
            cells.push(row.contender(OURS).filter(|_| self.our_bytes).map(bytes));
        }
        cells.into_iter().map(Option::unwrap_or_default).collect()
    }
}

pub(super) fn noise(row: &Row) -> String {
    row.control_spread.map_or(String::new(), |spread| format!("{:.0}%", (spread - 1.0) * 100.0))
}

/// A table of the rows that ran.
pub(super) fn table(group: &GroupReport, measure: Measure, bytes_follow: bool) -> String {
    let columns = Columns::new(group, measure, bytes_follow);
    let mut table = columns.table(&[]);
    group.rows.iter().filter(|row| row.skipped.is_none()).for_each(|row| table.push(columns.cells(row)));
    table.render()
}
